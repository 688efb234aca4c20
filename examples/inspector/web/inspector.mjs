// The run and its pace are the server's, so every tab shows the same.

import { byId, fill, make } from "../../../src/run/report/web/dom.mjs";
import { controlsView, highlight, stageView } from "./stage.mjs";
import { Story } from "../../../src/run/report/web/story.mjs";
import {
  actionText,
  approvalView,
  decisionView,
  isRisky,
  outcomeView,
  totalsView,
  turnRow,
} from "../../../src/run/report/web/views.mjs";

/** Approve waits this long, so that the second half of a double click cannot land on it. */
const readingMs = 1000;
const retryMs = 500;
const unreachable = "`jevbridge inspect` does not answer.";
const form = /** @type {HTMLFormElement} */ (byId("task"));
const slow = /** @type {HTMLInputElement} */ (byId("slow"));

let story = new Story();
/** @type {object[]} */
let trace = [];
let playing = false;
/** The form as the run that is shown had it. */
let started = "";
/** @type {number | undefined} the turn that the person has picked; else the latest is shown */
let picked;
/** @type {Record<string, any>} what each part of the page was last drawn from */
const drawn = {};
/** The approval that was last answered, whose event may not have come yet. */
let answeredId = "";
/** The approval that has been on the screen long enough to be read. */
let readId = "";

const formText = () => JSON.stringify([...new FormData(form)]);
const isRunning = () => story.turns.length > 0 && !story.outcome;
const isEdited = () => story.turns.length > 0 && formText() !== started;
const isTyping = () =>
  document.activeElement?.matches("textarea, select, input:not([type=checkbox])");
const openQuestion = () => (story.question?.approvalId === answeredId ? undefined : story.question);
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} path @param {object} [body] */
async function call(path, body) {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "X-Jevbridge-Token": location.hash.slice(1) },
    body: JSON.stringify(body),
  }).catch(() => Promise.reject(new Error(unreachable)));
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

/** @param {Record<string, any>} task */
function fillForm({ values = {}, ...rest }) {
  const pairs = Object.entries(values).map(([name, text]) => `${name}=${text}`);
  for (const [name, text] of Object.entries({ ...rest, values: pairs.join("\n") })) {
    if (field(name)) field(name).value = text;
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

/** @param {boolean} play */
const setPace = (play) => call("pace", { playing: play, slow: slow.checked });

function clear() {
  [story, trace, picked] = [new Story(), [], undefined];
  draw();
}

/** @param {boolean} play */
async function start(play) {
  if (!form.reportValidity() || form.ariaBusy) return;
  fill(byId("problem"));
  if (!isRunning()) clear();
  const task = { ...Object.fromEntries(new FormData(form)), values: valuesFromForm() };
  // A second click must not start the task twice.
  form.ariaBusy = "true";
  await call("start", { ...task, playing: play }).catch((error) => {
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

function toggle() {
  if (isRunning() && (playing || !isEdited())) return setPace(!playing);
  return start(true);
}

/** Pauses, or lets one harmless action through. One step too many does not start the task again. */
function step() {
  if (isRunning() && playing) return setPace(false);
  if (story.turns.length === 0 || isEdited()) return start(false);
  const question = openQuestion();
  return question && !isRisky(question) && answer(true);
}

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
  const state = isRunning() ? waiting || "Running" : story.outcome && "Finished";
  fill(byId("state"), state, isEdited() && ". The task has been edited, and will start afresh.");
  fill(byId("run"), playing && isRunning() ? "Pause" : "Run");
  fill(byId("stop"), story.outcome ? "Clear" : "Stop");
  byId("stop").toggleAttribute("disabled", story.turns.length === 0);
  byId("step").toggleAttribute("disabled", (risky || Boolean(story.outcome)) && !isEdited());
  for (const id of ["save-report", "save-trace"]) {
    byId(id).toggleAttribute("disabled", !story.task.runId);
  }
  if (drawn.log !== story.task.auditLogPath) fill(byId("log"), story.task.auditLogPath);
  drawn.log = story.task.auditLogPath;
}

function drawQuestion() {
  const question = openQuestion();
  const risky = Boolean(question && isRisky(question));
  const shown = story.question && isRisky(story.question) ? question : story.question;
  const box = byId("question");
  box.hidden = !isRunning();
  box.className = risky ? "risky" : "";
  fill(byId("asked"), shown ? `${risky ? "Approve" : "Next"}: ${actionText(shown)}` : "Working…");
  // Only a risky action has the button, so that no click meant for another can land on it.
  byId("approve").hidden = !risky;
  byId("approve").toggleAttribute("disabled", question?.approvalId !== readId);
  byId("decline").toggleAttribute("disabled", !question);
  if (drawn.question === question) return;
  drawn.question = question;
  fill(byId("stakes"), question && risky && approvalView(question));
  if (!question || !risky) return;
  if (!isTyping()) box.focus();
  setTimeout(() => {
    readId = question.approvalId;
    drawQuestion();
  }, readingMs);
}

/** The result of a task that has been edited since is not shown as a result. */
function drawOutcome() {
  const { outcome } = story;
  const edited = isEdited();
  if (drawn.outcome === outcome && drawn.edited === edited) return;
  Object.assign(drawn, { outcome, edited });
  if (!outcome || !edited) return fill(byId("outcome"), outcome && outcomeView(story));
  const failed = outcome.status !== "completed";
  return fill(byId("outcome"), failed && make("p.card", `Before your edit: ${outcome.reason}`));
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
  const row = /** @type {HTMLElement | undefined} */ (list.children[current]);
  // Only the list scrolls, so that the picture and the decision stay in view.
  if (row && drawn.row !== row) {
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
  }
  drawn.row = row;
}

/** @param {import("../../../src/run/report/web/story.mjs").Turn | undefined} turn */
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
  drawQuestion();
  drawTimeline(current);
  drawTurn(story.turns[current]);
  drawOutcome();
}

/** @param {Record<string, any>} event */
function hear({ form: task, ...event }) {
  if (event.type === "paced") {
    [playing, slow.checked] = [event.playing, event.slow];
    return;
  }
  if (event.type === "begun") {
    clear();
    fillForm(task);
    [started, form.ariaBusy] = [formText(), null];
  }
  trace.push(structuredClone(event));
  // The engine's advice is for a run that nobody watches.
  if (event.result?.next) {
    const unattended = /^.*?(--allow-risky|without review).*?\.(?= [A-Z]|$)/;
    const here = "If this action is wanted, press Run again and let it through.";
    event.result.next = event.result.next.replace(unattended, here);
  }
  story.add(event);
}

async function listen() {
  fillForm(await (await call("defaults")).json());
  for (let from = 0, failures = 0; ; ) {
    const news = await call(`events?from=${from}`)
      .then((response) => response.json())
      .catch(() => undefined);
    failures = news ? 0 : failures + 1;
    if (!news) {
      if (failures > 2) fill(byId("problem"), unreachable);
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      continue;
    }
    if (byId("problem").textContent === unreachable) fill(byId("problem"));
    from = news.next;
    news.events.forEach(hear);
    draw();
  }
}

/** @type {Record<string, (event: MouseEvent) => unknown>} */
const buttons = {
  run: toggle,
  step,
  slow: () => setPace(playing),
  stop: ({ detail }) => detail < 2 && (story.outcome ? clear() : call("cancel", {})),
  approve: ({ detail }) => detail < 2 && answer(true),
  decline: () => answer(false),
  "save-report": async () => save("html", await (await call("report")).blob()),
  "save-trace": () => save("json", new Blob([JSON.stringify(trace)])),
};
for (const [id, work] of Object.entries(buttons)) {
  byId(id).onclick = (event) => attempt(() => work(event));
}

/** @type {Record<string, () => unknown>} */
const keys = {
  r: toggle,
  s: step,
  ArrowLeft: () => pick((picked ?? story.turns.length - 1) - 1),
  ArrowRight: () => pick((picked ?? story.turns.length) + 1),
};
addEventListener("keydown", (event) => {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  const work = chord ? event.key === "Enter" && toggle : !isTyping() && keys[event.key];
  // A key that is held down must not start the task anew when it ends.
  if (!work || (event.repeat && !event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  attempt(work);
});
form.addEventListener("input", draw);
addEventListener("pointerover", highlight);
addEventListener("hashchange", () => location.reload());

draw();
attempt(listen);
