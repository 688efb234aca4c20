// Enters timers and frame callbacks in the ledger.

import { FRAME_PATIENCE_MS, TIMER_PATIENCE_MS } from "./clock.js";
import { countRestyles, isLoading } from "./effects.js";
import { intercept } from "./intercept.js";
import { cancelTask, now, runTask, startTask } from "./tasks.js";

/** @typedef {import("./tasks.js").Task} Task */

const FRAME_MS = 16;
/** A page that is never idle never runs its idle callbacks. */
const IDLE_PATIENCE_MS = 100;
const TICKER_ALLOWANCE_MS = 40;
/** Repeats that move or fade something are an animation, which is expected to end. */
const ANIMATION_ALLOWANCE_MS = 800;
/** An easing curve leaves some frames unchanged, so one still frame does not end an animation. */
const STILL_MS = 100;
const KEY_LENGTH = 160;

const sourceOf = Function.prototype.toString;
let restyledAt = -Infinity;

function allowance() {
  return now() - restyledAt < STILL_MS ? ANIMATION_ALLOWANCE_MS : TICKER_ALLOWANCE_MS;
}

/**
 * @param {string} schedule
 * @param {string} cancel
 * @param {Map<unknown, Task>} tasks By the id that `schedule` gives.
 * @param {number} lateness
 * @param {number} [fixedDelay]
 */
function follow(schedule, cancel, tasks, lateness, fixedDelay) {
  const repeats = schedule === "setInterval";
  intercept(window, schedule, (proceed, args) => {
    const [callback] = args;
    if (typeof callback !== "function") return proceed();
    const delay = fixedDelay ?? Math.max(Number(args[1]) || 0, 0);
    const key = `${delay} ${sourceOf.call(callback).slice(0, KEY_LENGTH)}`;
    const start = () => startTask(key, delay, allowance(), lateness);
    let task = start();
    // After an input an interval may be a debounce; at load it is a ticker.
    if (repeats && isLoading()) task.chain = Infinity;

    args[0] = (/** @type {unknown[]} */ ...passed) =>
      runTask(task, () => {
        const restyles = countRestyles();
        if (!repeats) tasks.delete(id);
        try {
          Reflect.apply(callback, window, passed);
        } finally {
          if (countRestyles() > restyles) restyledAt = now();
          if (tasks.has(id)) tasks.set(id, (task = start()));
        }
      });
    const id = proceed();
    tasks.set(id, task);
    return id;
  });

  intercept(window, cancel, (proceed, [id]) => {
    const task = tasks.get(id);
    if (task) cancelTask(task);
    tasks.delete(id);
    return proceed();
  });
}

export function followTimers() {
  const timers = new Map();
  follow("setTimeout", "clearTimeout", timers, TIMER_PATIENCE_MS);
  follow("setInterval", "clearInterval", timers, TIMER_PATIENCE_MS);
  follow("requestAnimationFrame", "cancelAnimationFrame", new Map(), FRAME_PATIENCE_MS, FRAME_MS);
  follow("requestIdleCallback", "cancelIdleCallback", new Map(), IDLE_PATIENCE_MS, FRAME_MS);
}
