// Two kinds of timer only let time pass, and are run at once rather than waited for: one that lasts
// as long as an animation that was skipped, and a debounce that is known not to look at the clock.

import { wasSkipped } from "./animations.js";
import { hasAnswered } from "./effects.js";
import { actionHasRequested } from "./requests.js";

/** @typedef {import("./tasks.js").Task} Task */

const LEAST_DEBOUNCE_MS = 100;
const MAX_KEYS = 100;
/** @type {[any, string][]} */
const CLOCKS = [
  [Date, "now"],
  [Date.prototype, "getTime"],
  [Date.prototype, "valueOf"],
  [Performance.prototype, "now"],
];

/** @type {Map<string, boolean>} By a debounce's key, whether it has ever read the clock. */
const readsClock = new Map();

/**
 * Runs a timer's callback, and learns from it.
 * @param {Task} task
 * @param {() => void} callback
 */
export function studying({ kind, delay, key }, callback) {
  if (kind !== "debounce" || delay < LEAST_DEBOUNCE_MS || readsClock.size >= MAX_KEYS)
    return callback();
  if (!readsClock.has(key)) readsClock.set(key, false);
  const originals = CLOCKS.map(([owner, name]) => owner[name]);
  const spies = CLOCKS.map(([owner, name]) => {
    const spy = new Proxy(owner[name], {
      apply: (read, self, args) => readsClock.set(key, true) && Reflect.apply(read, self, args),
    });
    Reflect.set(owner, name, spy);
    return spy;
  });
  try {
    callback();
  } finally {
    for (const [at, [owner, name]] of CLOCKS.entries())
      if (owner[name] === spies[at]) Reflect.set(owner, name, originals[at]);
  }
}

/** @param {Task} task */
export function onlyPassesTime(task) {
  if (!task.fire || task.repeats) return false;
  if (task.kind !== "debounce") return wasSkipped(task.started, task.delay);
  // Else it may take a message away, or give a server time.
  return readsClock.get(task.key) === false && !hasAnswered() && !actionHasRequested();
}
