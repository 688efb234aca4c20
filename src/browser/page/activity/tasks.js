// The ledger of work that the page has put off, and whether the current action caused it.

/**
 * @typedef {object} Task
 * @property {string} key Equal among the repeats of one piece of work.
 * @property {number} action The action that caused it, or `BACKGROUND`.
 * @property {number} delay How long it should take, at most.
 * @property {number} chain Its delay plus those of the tasks that led to it.
 * @property {number} started
 * @property {number} lateness How long after its delay it is still counted on.
 */

const BACKGROUND = -1;
/** Browsers hold back nested timers by this much, so no repeat is free. */
const LEAST_COST_MS = 4;
/** How many links of a promise chain still count as part of the callback that resolved it. */
const MICROTASK_HOPS = 6;
const MAX_KEYS = 500;

export const now = performance.now.bind(performance);
const resolved = Promise.resolve();
const afterMicrotask = resolved.then.bind(resolved);

let action = 0;
let causedAny = false;
/** @type {Event | undefined} */
let input;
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

/** Whatever is pending now becomes background. */
export function beginAction() {
  action += 1;
  causedAny = false;
  running = undefined;
  pending.clear();
  spent.clear();
}

/** @param {Event} event Work scheduled while it is dispatched is always the action's. */
export function noteInput(event) {
  if (inBackground() && !event.isTrusted) return;
  if (!inInput()) input = event;
}

function inInput() {
  return input !== undefined && input.eventPhase !== Event.NONE;
}

export function inBackground() {
  return !inInput() && running !== undefined && running.action !== action;
}

/**
 * @param {string} key
 * @param {number} delay
 * @param {number} allowance Once its repeats have taken this long, the work is a ticker.
 * @param {number} lateness
 * @returns {Task}
 */
export function startTask(key, delay, allowance, lateness = 0) {
  const traced = running ? running.action === action : !routine.has(key);
  const caused = inInput() || (traced && (spent.get(key) ?? 0) < allowance);
  const chain = delay + (running && !inInput() ? running.chain : 0);
  const cause = caused ? action : BACKGROUND;
  const task = { key, action: cause, delay, chain, started: now(), lateness };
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
  if (task.action !== action) {
    if (routine.size >= MAX_KEYS) routine.clear();
    routine.add(task.key);
  }
  finishTask(task);
  running = task;
  try {
    callback();
  } finally {
    leave(task, MICROTASK_HOPS);
  }
}

/**
 * @param {Task} task
 * @param {number} hops
 */
function leave(task, hops) {
  if (hops > 0) afterMicrotask(() => leave(task, hops - 1));
  else if (running === task) running = undefined;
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
