// Which action the running code works for. A script cannot see that of another's promise, so the
// cause is carried from each timer and answer over the microtasks that follow it.

/** The page's own start-up or polling. Actions count from 1. */
export const OWN = 0;
export const UNKNOWN = -1;
/** How many links of a promise chain still count as part of what resolved it. */
const MICROTASK_HOPS = 24;
/** Code of unknown origin that runs this soon after an action's is taken to go on with it. */
const FOLLOW_UP_MS = 100;

export const now = performance.now.bind(performance);
const resolved = Promise.resolve();
const afterMicrotask = resolved.then.bind(resolved);

let action = 0;
let activeAt = -Infinity;
/** @type {Event | undefined} */
let input;
/** @type {{cause: number} | undefined} */
let carried;
/** @type {WeakMap<EventTarget, number>} Objects whose events belong to one cause. */
export const causeOfEvents = new WeakMap();

export function currentAction() {
  return action;
}

/** @param {number} number */
export function setAction(number) {
  action = number;
  activeAt = -Infinity;
}

/** Work of the current action has just run. */
export function noteActivity() {
  activeAt = now();
}

/** @param {Event} event */
export function setInput(event) {
  if (!inInput()) input = event;
  if (!carried) noteActivity();
}

export function inInput() {
  return input !== undefined && input.eventPhase !== Event.NONE;
}

export function currentCause() {
  if (carried) return carried.cause;
  const { event } = window;
  const known = event?.target ? causeOfEvents.get(event.target) : undefined;
  if (known !== undefined) return known;
  if (action === 0) {
    // A frame that got no input may still be asked to act by the page around it.
    const asked = event instanceof MessageEvent && event.source === parent && parent !== window;
    return asked || inInput() ? UNKNOWN : OWN;
  }
  return inInput() || now() - activeAt < FOLLOW_UP_MS ? action : UNKNOWN;
}

/**
 * Has `end` called once the microtasks that follow from the running code are over.
 * @param {() => void} end
 * @param {number} hops
 */
export function afterMicrotasks(end, hops) {
  if (hops > 0) afterMicrotask(() => afterMicrotasks(end, hops - 1));
  else end();
}

/** @param {number} cause What runs now, and the promises that it resolves, work for this. */
export function carry(cause) {
  const token = (carried = { cause });
  afterMicrotasks(() => {
    if (carried === token) carried = undefined;
  }, MICROTASK_HOPS);
}

/**
 * The same promise, whose followers work for whoever asked for it.
 * @template T
 * @param {Promise<T>} promise
 */
export function carriedOver(promise) {
  const cause = currentCause();
  return promise.finally(() => {
    if (cause === action) noteActivity();
    carry(cause);
  });
}
