// The engine asks before every action. Stepping answers one question; running answers all that
// are not risky.

import { byId, fill, make } from "./dom.mjs";
import { controlsView, highlight, stageView } from "./stage.mjs";
import { Story } from "./story.mjs";
import {
  actionText,
  approvalView,
  decisionView,
  isRisky,
  outcomeView,
  totalsView,
  turnRow,
} from "./views.mjs";

const slowMotionMs = 700;
const form = /** @type {HTMLFormElement} */ (byId("task"));

let story = new Story();
/** @type {object[]} */
let trace = [];
let playing = false;
/** @type {number | undefined} the turn that the person has picked; else the latest is shown */
let picked;
/** @type {Record<string, any>} what each part of the page was last drawn from */
const drawn = {};
/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextStep;
/** The approval that was last answered, whose event may not have come yet. */
let answeredId = "";

const isRunning = () => story.turns.length > 0 && !story.outcome;
const openQuestion = () => (story.question?.approvalId === answeredId ? undefined : story.question);
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} path @param {object} [body] */
async function call(path, body) {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "X-Jevbridge-Token": location.hash.slice(1) },
    body: JSON.stringify(body),
  }).catch(() => Promise.reject(new Error("`jevbridge inspect` has stopped.")));
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** Runs `work`, and shows what goes wrong. @param {() => unknown} work */
async function attempt(work) {
  try {
    await work();
  } catch (error) {
    fill(byId("problem"), error instanceof Error ? error.message : String(error));
  }
}

function valuesFromForm() {
  const lines = field("values").value.split("\n");
  const pairs = lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const [, name, text] = /^\s*([^=]*[^=\s])\s*=\s*(.*)$/.exec(line) ?? [];
    if (!name) throw new Error(`Line ${index + 1} of the values must be written name=text.`);
    return [[name, text]];
  });
  return Object.fromEntries(pairs);
}

async function start() {
  if (!form.reportValidity() || form.ariaBusy) return;
  fill(byId("problem"));
  const task = { ...Object.fromEntries(new FormData(form)), values: valuesFromForm() };
  // A second click must not start the task twice.
  form.ariaBusy = "true";
  await call("start", task).catch((error) => {
    form.ariaBusy = null;
    throw error;
  });
}

/** @param {boolean} approved */
async function answer(approved) {
  const question = openQuestion();
  if (!question) return;
  answeredId = question.approvalId;
  picked = undefined;
  draw();
  await call("answer", { approvalId: answeredId, approved });
}

/** Lets one harmless action through. */
function proceed() {
  const question = openQuestion();
  return question && !isRisky(question) ? answer(true) : undefined;
}

/** @param {boolean} play */
function go(play) {
  playing = play;
  draw();
  return isRunning() ? undefined : start();
}

const toggle = () => go(!(playing && isRunning()));
const step = () => Promise.all([go(false), proceed()]);

/** @param {number} index */
function pick(index) {
  picked = index >= story.turns.length - 1 ? undefined : Math.max(0, index);
  draw();
}

/** @param {string} name @param {Blob} content */
function save(name, content) {
  const href = URL.createObjectURL(content);
  const download = `jevbridge-${story.task.runId}.${name}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function drawTransport() {
  const question = openQuestion();
  const risky = Boolean(question && isRisky(question));
  const waiting = risky ? "Waiting for your approval" : !playing && question && "Paused";
  fill(byId("state"), isRunning() ? waiting || "Running" : story.outcome && "Finished");
  fill(byId("run"), playing && isRunning() ? "Pause" : "Run");
  byId("stop").toggleAttribute("disabled", !isRunning());
  byId("step").toggleAttribute("disabled", risky);
  for (const id of ["save-report", "save-trace"]) {
    byId(id).toggleAttribute("disabled", !story.task.runId);
  }

  const shown = story.question && isRisky(story.question) ? question : story.question;
  const box = byId("question");
  box.hidden = !isRunning();
  box.className = risky ? "risky" : "";
  fill(byId("asked"), shown ? `${risky ? "Approve" : "Next"}: ${actionText(shown)}` : "Working…");
  fill(byId("stakes"), question && risky && approvalView(question));
  // Only a risky action has the button, so that no click meant for another can land on it.
  byId("approve").hidden = !risky;
  byId("decline").toggleAttribute("disabled", !question);
  if (risky && drawn.question !== question) box.focus();
  drawn.question = question;

  clearTimeout(nextStep);
  if (!playing || !question) return;
  const slow = /** @type {HTMLInputElement} */ (byId("slow")).checked;
  nextStep = setTimeout(() => attempt(proceed), slow ? slowMotionMs : 0);
}

/** @param {number} current */
function drawTimeline(current) {
  const list = byId("turns");
  // The buttons stay, so that the keyboard's focus does.
  while (list.children.length > story.turns.length) list.lastChild?.remove();
  story.turns.forEach((turn, index) => {
    const button = /** @type {HTMLElement} */ (
      list.children[index] ?? list.appendChild(make("button.turn"))
    );
    button.onclick = () => pick(index);
    button.ariaCurrent = String(index === current);
    fill(button, ...turnRow(turn, story, false));
  });
  fill(byId("totals"), totalsView(story, false));
}

/** @param {import("./story.mjs").Turn | undefined} turn */
function drawTurn(turn) {
  const page = picked === undefined ? story.page : turn?.page;
  const target = page === turn?.page ? (turn?.action?.actionId ?? turn?.approvals.at(-1)?.ref) : "";
  fill(byId("decision"), turn ? decisionView(turn) : make("p.hint", "Nothing has been decided."));
  const requests = turn?.models.map((each) => JSON.stringify(each.request, null, 2)).join("\n\n");
  fill(byId("request"), requests || "No model was asked in this turn.");
  if ("page" in drawn && drawn.page === page && drawn.target === target) return;
  Object.assign(drawn, { page, target });
  const invitation = make("p.empty", "Give a URL and a goal, then Step or Run.");
  fill(byId("stage"), page ? stageView(page, target) : invitation);
  fill(byId("address"), page?.url);
  fill(byId("controls"), controlsView(page, target));
  fill(byId("text"), page?.observation?.text);
}

function draw() {
  const current = picked ?? story.turns.length - 1;
  drawTransport();
  drawTimeline(current);
  drawTurn(story.turns[current]);
  if (drawn.outcome !== story.outcome) fill(byId("outcome"), story.outcome && outcomeView(story));
  drawn.outcome = story.outcome;
}

async function listen() {
  const { values = {}, ...rest } = await (await call("defaults")).json();
  const pairs = Object.entries(values).map(([name, text]) => `${name}=${text}`);
  for (const [name, text] of Object.entries({ ...rest, values: pairs.join("\n") })) {
    field(name).value = text;
  }
  for (let from = 0; ; ) {
    const { next, events } = await (await call(`events?from=${from}`)).json();
    from = next;
    for (const event of events) {
      if (event.type === "begun") {
        [story, trace, picked, form.ariaBusy] = [new Story(), [], undefined, null];
      }
      story.add(event);
      trace.push(event);
    }
    draw();
  }
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  run: toggle,
  step,
  slow: draw,
  stop: () => call("cancel", {}),
  approve: () => answer(true),
  decline: () => answer(false),
  "save-report": async () => save("html", await (await call("report")).blob()),
  "save-trace": () => save("json", new Blob([JSON.stringify(trace)])),
};
for (const [id, work] of Object.entries(buttons)) byId(id).onclick = () => attempt(work);

/** @type {Record<string, () => unknown>} */
const keys = {
  r: toggle,
  s: step,
  ArrowLeft: () => pick((picked ?? story.turns.length - 1) - 1),
  ArrowRight: () => pick((picked ?? story.turns.length) + 1),
};
addEventListener("keydown", (event) => {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  const typing = document.activeElement?.matches("textarea, select, input:not([type=checkbox])");
  const work = chord ? event.key === "Enter" && toggle : !typing && keys[event.key];
  // A key that is held down must not start the task anew when it ends.
  if (!work || (event.repeat && !event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  attempt(work);
});
addEventListener("pointerover", highlight);
addEventListener("hashchange", () => location.reload());

draw();
attempt(listen);
