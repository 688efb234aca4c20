// Waits until the work that the action caused in this document is done.

import { finishAnimations } from "./animations.js";
import { noteOutlasting, signOfWork } from "./busy.js";
import { now } from "./causes.js";
import { nextFrame, nextTurn, within } from "./clock.js";
import { awaitsResult, hasAnswered, isLoading } from "./effects.js";
import { pendingTasks, watchProgress } from "./tasks.js";
import { pendingTimers } from "./timers.js";

/** @typedef {import("./tasks.js").Task} Task */

// The longest delays that are awaited although the page shows a result. From a second on, a timer
// is more likely to take a message away than to bring one, unless it debounces an edit.
// That one is awaited for a whole step while the page shows nothing new.
const AFTER_LOAD_MS = 500;
const AFTER_INPUT_MS = 999;
const AFTER_EDIT_MS = 1999;
/** A page may start each animation from the end of the last. */
const MAX_ANIMATION_ROUNDS = 3;
/** A sign may go by a change that is not watched, such as one of a style sheet. */
const SIGN_RECHECK_MS = 100;

/** @param {boolean} patient */
export function shownWork(patient) {
  return signOfWork(patient && isLoading(), pendingTimers().length > 0);
}

/** @param {Task} task */
function dueTime(task) {
  return task.started + task.delay + task.lateness;
}

/**
 * The tasks worth waiting for, of those that may end before `deadline`.
 * @param {number} deadline
 * @param {boolean} patient
 */
function awaitedTasks(deadline, patient) {
  const limit = isLoading() ? AFTER_LOAD_MS : AFTER_INPUT_MS;
  /** @param {Task} task */
  const isBrief = ({ kind, delay, chain }) => {
    if (kind === "debounce") return delay <= AFTER_EDIT_MS || !hasAnswered();
    return kind === "animation" || (delay <= limit && chain <= 2 * limit);
  };
  const time = now();
  const live = pendingTasks().filter(
    (task) => dueTime(task) > time && task.started + task.delay < deadline,
  );
  const brief = live.filter(isBrief);
  if (brief.length > 0 || live.length === 0) return brief;
  return patient || awaitsResult() ? live : [];
}

/**
 * @param {number} allowedMs
 * @param {boolean} patient Also waits for slow timers when the page shows a result.
 * @param {number} frames How many frames to let pass first.
 * @returns {Promise<boolean>} Whether work is left that more time would have been given to.
 */
export async function untilQuiet(allowedMs, patient, frames) {
  const deadline = now() + allowedMs;
  for (let frame = 0; frame < frames; frame += 1) await nextFrame();
  let animationRounds = 0;
  while (now() < deadline) {
    await nextTurn();
    if (animationRounds < MAX_ANIMATION_ROUNDS && finishAnimations()) {
      animationRounds += 1;
      await nextFrame();
      continue;
    }
    const tasks = awaitedTasks(deadline, patient);
    if (tasks.length === 0 && !shownWork(patient)) break;
    const due = tasks.length > 0 ? dueTime(tasks[0]) : now() + SIGN_RECHECK_MS;
    await within(Math.min(due, deadline) - now(), watchProgress);
  }
  const sign = now() < deadline ? undefined : shownWork(patient);
  noteOutlasting(sign);
  return sign !== undefined || awaitedTasks(Infinity, patient).length > 0;
}
