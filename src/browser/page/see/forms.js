// Which controls are filled in and sent together.

import { isDialog, isRow } from "./roles.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./item.js").Item} Item */

/** With more controls than this, a container is the page rather than a form in it. */
const MAX_FORM_CONTROLS = 80;

/** @param {Control} control */
export function isButton({ role, item }) {
  return (role === "button" || role === "clickable") && item.end > item.start;
}

/** @param {Item} item */
function realFormOf(item) {
  const { element } = item;
  const owned = item.tag !== "form" && "form" in element && element.form;
  return owned instanceof HTMLFormElement
    ? owned
    : (item.closest((it) => it.tag === "form")?.element ?? null);
}

/**
 * A field outside any `<form>` belongs with the next button, in the least that holds them both.
 * @param {Control[]} loose
 * @returns {Item[]} The outermost such containers, in order.
 */
function containersOf(loose) {
  /** @type {Item[]} */
  const containers = [];
  /** @type {Control | null} */
  let button = null;
  for (let index = loose.length - 1; index >= 0; index--) {
    const control = loose[index];
    if (isButton(control)) button = control;
    if (!control.isField) continue;
    const { item } = control;
    const next = button?.item;
    const container = item.parent?.closest((it) => (next && it.holds(next)) || isDialog(it));
    if (!container || containers.at(-1)?.holds(container)) continue;
    // A row keeps its own fields and buttons to itself.
    if (
      next &&
      next.closest(
        (it) =>
          isRow(it) &&
          it.tag !== "tr" &&
          !it.holds(item) &&
          it.end - it.start > next.end - next.start,
      )
    )
      continue;
    const beyond = [loose[index - MAX_FORM_CONTROLS], loose[index + MAX_FORM_CONTROLS]];
    if (beyond.some((other) => other && container.holds(other.item))) continue;
    while (containers.length > 0 && container.holds(containers[containers.length - 1]))
      containers.pop();
    containers.push(container);
  }
  return containers.reverse();
}

/** @param {Control[]} controls */
export function giveForms(controls) {
  const members = controls.filter((control) => control.role !== "link" && !control.isRegion);
  if (document.forms.length > 0 || members.some((control) => control.isField)) {
    for (const control of members) control.form = realFormOf(control.item);
  }
  const loose = members.filter((control) => !control.form);
  const containers = containersOf(loose);
  let place = 0;
  for (const control of loose) {
    while (containers[place] && containers[place].last < control.item.order) place++;
    if (containers[place]?.holds(control.item)) control.form = containers[place].element;
  }
}
