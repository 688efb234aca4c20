// Lets a page finish as it would if a person stayed a while and then closed its tab, without the
// wait: its timers are run early, under a clock that is set forward for each.

import { carry, currentAction, now, OWN } from "./causes.js";
import { nextTurn, within } from "./clock.js";
import { intercept } from "./intercept.js";
import { countRequests, postsOf } from "./requests.js";
import { clockAhead, setClockAhead } from "./tasks.js";
import { pendingTimers } from "./timers.js";

/** A countdown ends within this many ticks; an animation need not. */
const MAX_RUNS = 12;
const MAX_TIMERS = 100;
const LINK_REACH_MS = 10_000;
/** A quicker interval has run since the last input, or saves nothing. */
const LEAST_AUTOSAVE_MS = 100;
/** For what the page's own interval posts, whose answer does not count. */
const AUTOSAVE_PATIENCE_MS = 500;
/** @type {[EventTarget, string][]} */
const FAREWELLS = [
  [window, "beforeunload"],
  [window, "pagehide"],
  [document, "visibilitychange"],
  [window, "unload"],
];

/** @type {Map<string, number>} How often each kind of timer was run early. */
const runs = new Map();
/** @type {Set<string>} The kinds that have sent a request: again, they would be polling. */
const senders = new Set();
let horizon = 0;
let ranAny = false;
/** Its timers have had their last run, and only the farewell is left. */
let drained = false;
let left = false;

/** Debouncers look at the clock when their timer runs, and wait on if it came too soon. */
function bendClock() {
  const ahead = (/** @type {() => number} */ read) => read() + Math.ceil(clockAhead());
  intercept(Date, "now", ahead);
  intercept(Performance.prototype, "now", ahead);
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (type, args, as) => Reflect.construct(type, args.length ? args : [type.now()], as),
  });
}

/** @param {import("./tasks.js").Task} timer */
function runEarly(timer) {
  if (clockAhead() === 0) bendClock();
  setClockAhead(Math.max(clockAhead(), timer.due - now(), 0) + 1);
  ranAny = true;
  timer.fire?.();
}

/** A page may save what has changed on a beat of its own. Each beat is struck once more. */
async function runIntervals() {
  const intervals = pendingTimers().filter(
    ({ cause, repeats, delay, due }) =>
      cause === OWN && repeats && delay >= LEAST_AUTOSAVE_MS && due <= horizon,
  );
  if (intervals.length === 0 || currentAction() === 0) return;
  const answers = await postsOf(() => {
    for (const timer of intervals) if (pendingTimers().includes(timer)) runEarly(timer);
    return nextTurn();
  });
  await within(AUTOSAVE_PATIENCE_MS, (wake) => Promise.all(answers).then(wake));
}

/**
 * A link is about to replace the page, and with it the saves that earlier actions have put off.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  if (!event.isTrusted || event.defaultPrevented || !link?.protocol.startsWith("http")) return;
  if (link.target || link.hasAttribute("download") || link.getAttribute("href")?.startsWith("#")) {
    return;
  }
  const end = now() + clockAhead() + LINK_REACH_MS;
  for (const timer of pendingTimers()) {
    const earlier = timer.cause > 0 && timer.cause < currentAction();
    if (earlier && !timer.repeats && timer.due <= end && pendingTimers().includes(timer)) {
      runEarly(timer);
    }
  }
}

/** @param {boolean} retrying */
function nextTimer(retrying) {
  const wanted = pendingTimers().filter(
    ({ cause, due, key }) =>
      cause > 0 &&
      due <= horizon &&
      (runs.get(key) ?? 0) < MAX_RUNS &&
      (retrying || !senders.has(key)),
  );
  return wanted.sort((one, other) => one.due - other.due)[0];
}

function sayFarewell() {
  Object.defineProperties(document, {
    visibilityState: { value: "hidden", configurable: true },
    hidden: { value: true, configurable: true },
  });
  carry(currentAction());
  for (const [target, type] of FAREWELLS) {
    const init = { bubbles: true, cancelable: true };
    const kind = type === "pagehide" ? PageTransitionEvent : Event;
    target.dispatchEvent(new kind(type, init));
  }
  left = true;
}

/** The real closing must not send it all a second time. Must precede the page's own listeners. */
export function guardFarewell() {
  window.addEventListener("click", onClick, { passive: true });
  for (const type of ["pagehide", "visibilitychange"]) {
    window.addEventListener(type, (event) => left && event.stopImmediatePropagation(), true);
  }
}

/**
 * Runs the timers in reach. False if it has stopped at one that sent a request.
 * @param {number} reachMs
 * @param {boolean} retrying
 */
async function runTimers(reachMs, retrying) {
  const before = countRequests();
  horizon ||= now() + clockAhead() + reachMs;
  for (let count = 0, timer; count < MAX_TIMERS && (timer = nextTimer(retrying)); count += 1) {
    runs.set(timer.key, (runs.get(timer.key) ?? 0) + 1);
    runEarly(timer);
    await nextTurn();
    if (countRequests() === before) continue;
    senders.add(timer.key);
    return false;
  }
  await runIntervals();
  horizon = 0;
  runs.clear();
  senders.clear();
  return true;
}

/**
 * @param {number} reachMs
 * @param {boolean} retrying A write has failed, so a timer that sends again may put it right.
 * @param {boolean} closing
 * @param {boolean} pausing Stops short of the farewell if timers have run, so that the page can be
 *   looked at.
 */
export async function leave(reachMs, retrying, closing, pausing) {
  if (left) return { sent: false, done: true };
  const before = countRequests();
  if (!drained && !(await runTimers(reachMs, retrying))) return { sent: true, done: false };
  drained = closing;
  if (!closing || (pausing && ranAny)) return { sent: false, done: true, paused: closing };
  sayFarewell();
  if (countRequests() === before) await nextTurn();
  return { sent: countRequests() > before, done: true };
}
