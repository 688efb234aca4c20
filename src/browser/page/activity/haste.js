// A form with a debounce on every field would cost its delay for each. Once a debounce has run in
// its own time without looking at the clock, it is run at once rather than waited for.

import { afterMicrotasks, MICROTASK_HOPS } from "./causes.js";
import { hasAnswered } from "./effects.js";
import { actionHasRequested } from "./requests.js";

/** @typedef {import("./tasks.js").Task} Task */

const LEAST_DEBOUNCE_MS = 100;
const MAX_KEYS = 100;
const { apply, set } = Reflect;

/** @type {Map<string, boolean>} By a debounce's key, whether it has ever read the clock. */
const readsClock = new Map();
/** The key of the debounce that is running, with the promises that it has resolved. */
let studied = "";

/**
 * @param {any} owner
 * @param {string} name
 * @returns {() => void} Ends it.
 */
function spyOn(owner, name) {
  const original = owner[name];
  const spy = new Proxy(original, {
    apply(read, self, args) {
      if (studied) readsClock.set(studied, true);
      return apply(read, self, args);
    },
  });
  set(owner, name, spy);
  return () => owner[name] === spy && set(owner, name, original);
}

/** Before the page's scripts, which may keep these functions for themselves. */
export function followClocks() {
  spyOn(Date, "now");
  spyOn(Performance.prototype, "now");
}

/** @param {Task} task Its callback is about to run. */
export function study({ kind, delay, key }) {
  if (kind !== "debounce" || delay < LEAST_DEBOUNCE_MS || readsClock.size >= MAX_KEYS) return;
  if (!readsClock.has(key)) readsClock.set(key, false);
  studied = key;
  // Pages call these too often to be watched for good.
  const ends = ["getTime", "valueOf", "toISOString"].map((name) => spyOn(Date.prototype, name));
  afterMicrotasks(() => {
    studied = "";
    for (const end of ends) end();
  }, MICROTASK_HOPS);
}

/** @param {Task} task */
export function onlyPassesTime({ kind, repeats, key }) {
  const known = kind === "debounce" && !repeats && readsClock.get(key) === false;
  // Else it may take a message away, or give a server time.
  return known && !hasAnswered() && !actionHasRequested();
}
