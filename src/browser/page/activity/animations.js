/** A longer one may be a clock, such as a toast's, and skipping it would change what is shown. */
const MAX_DURATION_MS = 1000;
/** These change neither what can be seen nor where it is. */
const PAINT_ONLY = /color|shadow|outline|background|filter|fill|stroke|radius|decoration/;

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
  for (const animation of animations) animation.finish();
  return animations.length > 0;
}
