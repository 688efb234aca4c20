"use strict";

/** @typedef {{leaves: string, arrives: string, changes: number, fare: number}} Train */

/** @type {Train[]} */
const TIMETABLE = [
  { leaves: "07:10", arrives: "10:50", changes: 0, fare: 49 },
  { leaves: "08:05", arrives: "12:17", changes: 1, fare: 34 },
  { leaves: "09:33", arrives: "12:50", changes: 0, fare: 59 },
  { leaves: "13:05", arrives: "17:41", changes: 2, fare: 29 },
  { leaves: "15:33", arrives: "18:50", changes: 0, fare: 54 },
];
const FIRST_CLASS_SUPPLEMENT = 30;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} shown The one stage below the search form that is on view. */
function showStage(shown) {
  for (const id of ["results", "checkout", "ticket"]) element(id).hidden = id !== shown;
}

/**
 * @param {string} id
 * @param {(fields: FormData) => void} handle
 */
function onSubmit(id, handle) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  });
}

/**
 * @param {Train} train
 * @param {string} route
 * @param {number} supplement
 */
function rowFor(train, route, supplement) {
  const fare = `€${train.fare + supplement}.00`;
  const row = document.createElement("tr");
  for (const text of [train.leaves, train.arrives, String(train.changes || "none"), fare]) {
    row.insertCell().textContent = text;
  }
  const choose = row.insertCell().appendChild(document.createElement("button"));
  choose.textContent = "Choose";
  choose.addEventListener("click", () => {
    element("journey").textContent = `The ${train.leaves} ${route}`;
    element("total").textContent = `Total ${fare}`;
    showStage("checkout");
  });
  return row;
}

onSubmit("search", (fields) => {
  const direct = fields.has("direct");
  const trains = TIMETABLE.filter((train) => !direct || train.changes === 0);
  const route = `from ${fields.get("from")} to ${fields.get("to")}, ${fields.get("class")} class`;
  const supplement = fields.get("class") === "first" ? FIRST_CLASS_SUPPLEMENT : 0;
  element("found").textContent = `${trains.length} ${direct ? "direct " : ""}trains ${route}`;
  element("trains").replaceChildren(...trains.map((train) => rowFor(train, route, supplement)));
  showStage("results");
});

onSubmit("checkout", (fields) => {
  const journey = element("journey").textContent;
  element("receipt").textContent = `${journey}, for ${fields.get("passenger")}.`;
  showStage("ticket");
});
