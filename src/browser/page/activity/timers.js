// Enters timers and frame callbacks in the ledger.

import { noteTimeout } from "./backups.js";
import { now } from "./causes.js";
import { FRAME_PATIENCE_MS, TIMER_PATIENCE_MS } from "./clock.js";
import { countRestyles, isEditing, isLoading, movesContent } from "./effects.js";
import { intercept } from "./intercept.js";
import { cancelTask, finishTask, runTask, startTask } from "./tasks.js";

/** @typedef {import("./tasks.js").Task} Task */

const FRAME_MS = 16;
/** A page that is never idle never runs its idle callbacks. */
const IDLE_PATIENCE_MS = 100;
const TICKER_ALLOWANCE_MS = 40;
/** Repeats that move or fade something are an animation, which is expected to end. */
const ANIMATION_ALLOWANCE_MS = 800;
/** That is for spinners and bars. One that moves text or controls is awaited for a whole step. */
const CONTENT_ALLOWANCE_MS = 30_000;
/** An easing curve leaves some frames unchanged, so one still frame does not end an animation. */
const STILL_MS = 100;
const KEY_LENGTH = 160;

const sourceOf = Function.prototype.toString;
let restyledAt = -Infinity;
/** @type {Map<unknown, Task>} */
const timers = new Map();
/** @type {Map<unknown, Task>} */
const idlers = new Map();
const IDLE_TIME = { didTimeout: true, timeRemaining: () => 50 };

/** The timeouts, intervals and idle callbacks that are still to run. */
export function pendingTimers() {
  return [...timers.values(), ...idlers.values()];
}

/**
 * @param {string} key
 * @param {number} delay
 * @param {number} lateness
 */
function startTimer(key, delay, lateness) {
  const animates = now() - restyledAt < STILL_MS;
  const content = animates && delay < STILL_MS && !isLoading() && movesContent();
  const allowance = animates ? ANIMATION_ALLOWANCE_MS : TICKER_ALLOWANCE_MS;
  const task = startTask(key, delay, content ? CONTENT_ALLOWANCE_MS : allowance, lateness);
  if (content) task.kind = "animation";
  else if (isEditing()) task.kind = "debounce";
  return task;
}

/**
 * @param {string} schedule
 * @param {string} cancel
 * @param {Map<unknown, Task>} tasks By the id that `schedule` gives.
 * @param {number} lateness
 * @param {number} [fixedDelay]
 */
function follow(schedule, cancel, tasks, lateness, fixedDelay) {
  const clear = Reflect.get(window, cancel)?.bind(window);
  const repeats = schedule === "setInterval";
  intercept(window, schedule, (proceed, args) => {
    const [callback] = args;
    if (typeof callback !== "function") return proceed();
    const delay = fixedDelay ?? Math.max(Number(args[1]) || 0, 0);
    const key = `${delay} ${sourceOf.call(callback).slice(0, KEY_LENGTH)}`;
    const passed = tasks === idlers ? [IDLE_TIME] : args.slice(2);
    const fire = () => {
      if (!repeats) clear(id);
      try {
        args[0](...passed);
      } catch (error) {
        reportError(error);
      }
    };
    const start = () => Object.assign(startTimer(key, delay, lateness), { fire, repeats });
    let task = start();
    if (schedule === "setTimeout") noteTimeout(task);
    // After an input an interval may be a debounce; at load it is a ticker.
    if (repeats && isLoading()) task.chain = Infinity;

    args[0] = (/** @type {unknown[]} */ ...given) =>
      runTask(task, () => {
        const restyles = countRestyles();
        if (!repeats) tasks.delete(id);
        try {
          Reflect.apply(callback, window, given);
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

/** A longer one may be a clock. Those of up to a second are skipped to their end. */
const LONGEST_ANIMATION_MS = 3000;

/** The end of an animation that moves controls is often what replaces them. */
function followAnimations() {
  intercept(Element.prototype, "animate", (proceed, _args, element) => {
    /** @type {Animation} */
    const animation = proceed();
    const end = Number(animation.effect?.getComputedTiming().endTime);
    if (end <= LONGEST_ANIMATION_MS && !isLoading() && element.querySelector("a, button, input")) {
      const task = startTask("animate", end, end, FRAME_PATIENCE_MS);
      task.kind = "animation";
      for (const type of ["finish", "cancel"]) {
        animation.addEventListener(type, () => finishTask(task));
      }
    }
    return animation;
  });
}

export function followTimers() {
  followAnimations();
  follow("setTimeout", "clearTimeout", timers, TIMER_PATIENCE_MS);
  follow("setInterval", "clearInterval", timers, TIMER_PATIENCE_MS);
  follow("requestAnimationFrame", "cancelAnimationFrame", new Map(), FRAME_PATIENCE_MS, FRAME_MS);
  follow("requestIdleCallback", "cancelIdleCallback", idlers, IDLE_PATIENCE_MS, FRAME_MS);
}
