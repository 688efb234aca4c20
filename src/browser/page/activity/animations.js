import { now } from "./causes.js";

/** A longer one may be a clock, such as a toast's, and skipping it would change what is shown. */
const MAX_DURATION_MS = 1000;
/** These change neither what can be seen nor where it is. */
const PAINT_ONLY = /color|shadow|outline|background|filter|fill|stroke|radius|decoration/;

/** Libraries set a timer for a little longer than their animation, in case its event is lost. */
const TIMER_SLACK_MS = 70;
const SAME_MOMENT_MS = 100;
const MAX_REMEMBERED = 20;

/** @type {{at: number, duration: number}[]} */
let skipped = [];

/** @param {Animation} animation */
function isWorthSkipping(animation) {
  if (animation.playState !== "running" || animation.playbackRate === 0) return false;
  if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) {
    return false;
  }
  const end = animation.effect?.getComputedTiming().endTime;
  return typeof end === "number" && end <= MAX_DURATION_MS;
}

export function hasAnimations() {
  return document.getAnimations().some(isWorthSkipping);
}

/** Skips short animations to their end. If there were any, their events come with the next frame. */
export function finishAnimations() {
  const animations = document.getAnimations().filter(isWorthSkipping);
  for (const animation of animations) {
    const duration = Number(animation.effect?.getComputedTiming().endTime);
    skipped = [{ at: now(), duration }, ...skipped.slice(0, MAX_REMEMBERED)];
    animation.finish();
  }
  return animations.length > 0;
}

/**
 * Whether an animation of about this start and length was skipped.
 * @param {number} start
 * @param {number} length
 */
export function wasSkipped(start, length) {
  return skipped.some(
    ({ at, duration }) =>
      Math.abs(at - start) < SAME_MOMENT_MS &&
      duration > TIMER_SLACK_MS &&
      length >= duration &&
      length <= duration + TIMER_SLACK_MS,
  );
}
