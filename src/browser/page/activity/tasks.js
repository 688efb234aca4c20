// The ledger of work that the page has put off, and whether the current action caused it.

import {
  afterMicrotasks,
  carry,
  currentAction,
  currentCause,
  inInput,
  noteActivity,
  now,
  setAction,
  setInput,
} from "./causes.js";

/**
 * @typedef {object} Task
 * @property {string} key Equal among the repeats of one piece of work.
 * @property {number} action The action that waits for it, or `BACKGROUND`.
 * @property {number} cause The action that it goes back to, however often it has repeated.
 * @property {number} delay How long it should take, at most.
 * @property {number} chain Its delay plus those of the tasks that led to it.
 * @property {number} started
 * @property {number} lateness How long after its delay it is still counted on.
 * @property {number} due When it ends, by the page's clock.
 * @property {"debounce" | "animation"} [kind] Why it is awaited however slow it is.
 * @property {boolean} [repeats] It is an interval.
 * @property {() => void} [fire] Runs a timer now.
 */

const BACKGROUND = -1;
/** Browsers hold back nested timers by this much, so no repeat is free. */
const LEAST_COST_MS = 4;
/** How many links of a promise chain still count as part of the callback that resolved it. */
const MICROTASK_HOPS = 6;
const MAX_KEYS = 500;
const MAX_RETRIES = 3;

let causedAny = false;
let retries = 0;
let ahead = 0;
/** @type {Task | undefined} */
let running;
/** @type {(() => void) | undefined} */
let onProgress;
/** @type {Set<Task>} */
const pending = new Set();
/** @type {Map<string, number>} The time that this action has given to each kind of work. */
const spent = new Map();
/** @type {Set<string>} Timers that were seen to run for the page's own reasons. */
const routine = new Set();

/** @param {number} action Whatever is pending now becomes background. */
export function beginAction(action) {
  setAction(action);
  causedAny = false;
  retries = 0;
  running = undefined;
  pending.clear();
  spent.clear();
}

/** @param {Event} event Work scheduled while it is dispatched is always the action's. */
export function noteInput(event) {
  if (inBackground() && !event.isTrusted) return;
  setInput(event);
}

/** @param {number} cause Its request has failed, so its next timer is a retry and no ticker. */
export function allowRetry(cause) {
  if (cause === currentAction() && ++retries <= MAX_RETRIES) spent.clear();
}

/** By how much the page's clock has been set forward. */
export function clockAhead() {
  return ahead;
}

/** @param {number} milliseconds */
export function setClockAhead(milliseconds) {
  ahead = milliseconds;
}

export function inBackground() {
  return !inInput() && running !== undefined && running.action !== currentAction();
}

/**
 * @param {string} key
 * @param {number} delay
 * @param {number} allowance Once its repeats have taken this long, the work is a ticker.
 * @param {number} lateness
 * @returns {Task}
 */
export function startTask(key, delay, allowance, lateness = 0) {
  const action = currentAction();
  const traced = running ? running.action === action : !routine.has(key);
  const caused = inInput() || (traced && (spent.get(key) ?? 0) < allowance);
  const chain = delay + (running && !inInput() ? running.chain : 0);
  const started = now();
  /** @type {Task} */
  const task = {
    key,
    action: caused ? action : BACKGROUND,
    cause: currentCause(),
    delay,
    chain,
    started,
    lateness,
    due: started + ahead + delay,
  };
  // A debouncer that was woken too early sets its timer again for the rest.
  if (running?.kind === "debounce" && running.key.endsWith(key.slice(key.indexOf(" ")))) {
    if (delay < running.delay) task.kind = "debounce";
  }
  if (caused) pending.add(task);
  causedAny ||= caused;
  return task;
}

/** @param {Task} task */
export function cancelTask(task) {
  if (pending.delete(task)) noteProgress();
}

/** @param {Task} task */
export function finishTask(task) {
  if (!pending.has(task)) return;
  if (task.cause === currentAction()) noteActivity();
  const cost = Math.max(now() - task.started, LEAST_COST_MS);
  spent.set(task.key, (spent.get(task.key) ?? 0) + cost);
  cancelTask(task);
}

/**
 * Runs a timer's callback, so that what it schedules inherits its cause.
 * @param {Task} task
 * @param {() => void} callback
 */
export function runTask(task, callback) {
  if (task.action !== currentAction()) {
    if (routine.size >= MAX_KEYS) routine.clear();
    routine.add(task.key);
  }
  finishTask(task);
  running = task;
  carry(task.cause);
  try {
    callback();
  } finally {
    afterMicrotasks(() => {
      if (running === task) running = undefined;
    }, MICROTASK_HOPS);
  }
}

/** @param {Task} task */
export function isPending(task) {
  return pending.has(task);
}

/** Whether the action has put off any work, finished or not. */
export function hasCausedWork() {
  return causedAny;
}

export function pendingTasks() {
  return [...pending];
}

export function noteProgress() {
  onProgress?.();
}

/** @param {() => void} listener Called when a task ends or the page changes; replaces the last. */
export function watchProgress(listener) {
  onProgress = listener;
}
