// Runs in the page's own world, where alone its timers can be seen. A page that tampers with it
// can only make us wait more or less; nothing that is observed or verified comes from here.

import { BEGIN, CALM } from "../wiring/protocol.js";
import { hasAnimations } from "./animations.js";
import { followBackups } from "./backups.js";
import { placeholder } from "./busy.js";
import { now } from "./causes.js";
import { scriptsRun } from "./clock.js";
import { awaitsResult, isLoading, noteEdit, noteEffect, watchEffects } from "./effects.js";
import { guardFarewell, leave } from "./leaving.js";
import { shownWork, untilQuiet } from "./quiet.js";
import { followReplies } from "./replies.js";
import { followRequests } from "./requests.js";
import { beginAction, hasCausedWork, noteInput, pendingTasks } from "./tasks.js";
import { followTimers } from "./timers.js";

const NAME = Symbol.for("jevbridge.activity");
const INPUT_EVENTS = [
  ...["pointerover", "pointermove", "pointerdown", "pointerup", "wheel"],
  ...["mouseover", "mousemove", "mousedown", "mouseup", "click", "dblclick", "contextmenu"],
  ...["focus", "blur", "keydown", "keyup", "beforeinput", "input", "change", "submit"],
  ...["dragstart", "dragenter", "dragover", "drop"],
];

let downloads = 0;
/** @type {Event | undefined} */
let dragOver;

/** @param {number} action */
function begin(action) {
  downloads = 0;
  dragOver = undefined;
  beginAction(action);
  watchEffects();
  listen(); // `document.open` removes listeners.
}

/** @param {Event} event */
function onInput(event) {
  noteInput(event);
  if (event.type === "input") noteEffect();
  noteEdit(event);
  if (event.type === "dragover") dragOver = event;
}

/** @param {Event & {downloadRequest?: string | null}} event */
function onNavigate(event) {
  noteEffect();
  if (typeof event.downloadRequest === "string") downloads += 1;
}

function listen() {
  for (const type of INPUT_EVENTS) {
    window.addEventListener(type, onInput, { capture: true, passive: true });
  }
  Reflect.get(window, "navigation")?.addEventListener("navigate", onNavigate);
}

/**
 * @param {number} allowedMs
 * @param {boolean} patient
 * @param {number} frames
 * @returns Whether a new document still shows nothing, whether work outlasts the time allowed and
 *   shows as a placeholder, how many downloads the action has asked for, and how long a new
 *   document's one-off timers still run.
 */
async function quiet(allowedMs, patient, frames) {
  const outlasted = scriptsRun() && (await untilQuiet(allowedMs, patient, frames));
  const timers = isLoading() ? pendingTasks().filter((task) => task.chain <= allowedMs) : [];
  const startUpMs = Math.max(0, ...timers.map((task) => task.due - now()));
  const hollow = outlasted && placeholder(patient && isLoading()) !== undefined;
  return { unfinished: isLoading() && awaitsResult(), outlasted, hollow, downloads, startUpMs };
}

function isCalm() {
  return !hasCausedWork() && !hasAnimations() && downloads === 0 && !shownWork(false);
}

/**
 * @param {number} reachMs
 * @param {boolean} retrying
 * @param {boolean} closing
 * @param {boolean} pausing
 */
function leaveIfAble(reachMs, retrying, closing, pausing) {
  return scriptsRun() ? leave(reachMs, retrying, closing, pausing) : { sent: false, done: true };
}

function acceptsDrop() {
  return dragOver?.defaultPrevented ?? false;
}

if (!(NAME in window)) {
  Object.defineProperty(window, NAME, {
    value: Object.freeze({ quiet, acceptsDrop, leave: leaveIfAble }),
  });
  performance.addEventListener(BEGIN, (event) => begin(/** @type {UIEvent} */ (event).detail));
  performance.addEventListener(CALM, (event) => isCalm() && event.preventDefault());
  followTimers();
  followBackups();
  followReplies();
  followRequests();
  guardFarewell();
  listen();
}
