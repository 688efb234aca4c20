// Runs a timer before its time. Debouncers look at the clock when their timer runs, and wait on if
// it came too soon, so the page's clock is set forward.

import { now } from "./causes.js";
import { intercept } from "./intercept.js";
import { clockAhead, setClockAhead } from "./tasks.js";

let firing = false;

function bendClock() {
  const ahead = (/** @type {() => number} */ read) => read() + Math.ceil(clockAhead());
  intercept(Date, "now", ahead);
  // Animations compare this one with the times of their frames, which cannot be set forward.
  intercept(Performance.prototype, "now", (read) => (firing ? ahead(read) : read()));
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (type) => String(new type(type.now())),
    construct: (type, args, as) => Reflect.construct(type, args.length ? args : [type.now()], as),
  });
}

/** @param {import("./tasks.js").Task} timer */
export function runEarly(timer) {
  if (clockAhead() === 0) bendClock();
  setClockAhead(Math.max(clockAhead(), timer.due - now(), 0) + 1);
  firing = true;
  timer.fire?.();
  firing = false;
}
