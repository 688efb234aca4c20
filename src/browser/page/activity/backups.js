// A script that waits for the end of a transition also sets a timer, in case that event never comes.
// Once it has come and the script has stopped listening, the timer runs at once, mostly to no effect.

import { afterMicrotasks } from "./causes.js";
import { nextTurn } from "./clock.js";
import { intercept } from "./intercept.js";
import { isPending } from "./tasks.js";

/** @typedef {import("./tasks.js").Task} Task */

const ENDS = new Set(["transitionend", "animationend", "webkitTransitionEnd"]);
/** Such a timer is set for the transition's length, or a little more. */
const MARGIN_MS = 100;

/** @type {object | undefined} The listener that the running script has just added. */
let listener;
/** @type {WeakMap<object, Task>} By listener. */
const backups = new WeakMap();

/** @param {Task} timer */
export function noteTimeout(timer) {
  if (listener) backups.set(listener, timer);
  listener = undefined;
}

export function followBackups() {
  intercept(EventTarget.prototype, "addEventListener", (proceed, [type, added]) => {
    if (ENDS.has(type) && typeof added === "function") {
      listener = added;
      afterMicrotasks(() => (listener = undefined), 1);
    }
    return proceed();
  });
  intercept(EventTarget.prototype, "removeEventListener", (proceed, [type, removed], target) => {
    const timer = ENDS.has(type) ? backups.get(removed) : undefined;
    const event = /** @type {TransitionEvent | undefined} */ (timer && window.event);
    if (timer && event?.isTrusted && event.target === target) {
      const spare = timer.delay - Math.round(event.elapsedTime * 1000);
      if (spare >= 0 && spare <= MARGIN_MS)
        nextTurn().then(() => isPending(timer) && timer.fire?.());
    }
    return proceed();
  });
}
