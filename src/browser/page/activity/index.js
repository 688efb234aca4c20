// Runs in the page's own world, where alone its timers can be seen. A page that tampers with it
// can only make us wait more or less; nothing that is observed or verified comes from here.

import { awaitsResult, isLoading, noteEffect, watchEffects } from "./effects.js";
import { untilQuiet } from "./quiet.js";
import { followReplies } from "./replies.js";
import { beginAction, noteInput } from "./tasks.js";
import { followTimers } from "./timers.js";

const NAME = Symbol.for("jevbridge.activity");
const OPENING_EVENTS = ["pointermove", "pointerdown", "keydown", "beforeinput", "dragenter"];
const FURTHER_EVENTS = [
  ...["pointerover", "mouseover", "mousemove", "mousedown", "pointerup", "mouseup", "click"],
  ...["dblclick", "contextmenu", "focus", "blur", "keyup", "input", "change", "submit"],
  ...["dragstart", "dragover", "drop"],
];

let acting = false;
let typed = false;
let downloads = 0;
/** @type {Event | undefined} */
let dragOver;

/** Input can overtake the call that announces it, so whichever comes first begins the action. */
function begin() {
  if (acting) return;
  acting = true;
  typed = false;
  downloads = 0;
  dragOver = undefined;
  beginAction();
  watchEffects();
  listen(); // `document.open` removes listeners.
}

/** @param {Event} event */
function onInput(event) {
  if (event.isTrusted && OPENING_EVENTS.includes(event.type)) begin();
  noteInput(event);
  if (event.type === "input") noteEffect();
  if (event.type === "keyup") typed = true;
  if (event.type === "dragover") dragOver = event;
}

/** @param {Event & {downloadRequest?: string | null}} event */
function onNavigate(event) {
  noteEffect();
  if (typeof event.downloadRequest === "string") downloads += 1;
}

function listen() {
  for (const type of [...OPENING_EVENTS, ...FURTHER_EVENTS]) {
    window.addEventListener(type, onInput, { capture: true, passive: true });
  }
  Reflect.get(window, "navigation")?.addEventListener("navigate", onNavigate);
}

/** In a sandbox without scripts, no listener or timer would ever call us back. */
function scriptsRun() {
  let heard = false;
  const probe = document.createTextNode("");
  probe.addEventListener("probe", () => (heard = true));
  probe.dispatchEvent(new Event("probe"));
  return heard;
}

/**
 * @param {number} allowedMs
 * @param {boolean} patient
 * @param {number} frames
 * @returns {Promise<{unfinished: boolean, downloads: number}>} Whether a new document still shows
 *   nothing, and how many downloads the action has asked for.
 */
async function quiet(allowedMs, patient, frames) {
  acting = false;
  if (scriptsRun()) await untilQuiet(allowedMs, patient, typed, frames);
  return { unfinished: isLoading() && awaitsResult(), downloads };
}

function acceptsDrop() {
  return dragOver?.defaultPrevented ?? false;
}

if (!(NAME in window)) {
  Object.defineProperty(window, NAME, { value: Object.freeze({ begin, quiet, acceptsDrop }) });
  followTimers();
  followReplies();
  listen();
}
