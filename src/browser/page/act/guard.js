// The last check before a press: the page may change between aiming and the input's arrival.

import { contentOf, isConnected } from "../base/dom.js";
import { isTicker } from "../base/watch.js";
import { elementAt, shadowOf } from "../base/wires.js";
import { Hiding } from "../see/item.js";
import { reaches } from "../see/reach.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/scan.js").Scan} Scan */
/** @typedef {{control: Control, scan: Scan, holder: Element, words: string[]}} Aimed */

const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const MAX_ROW_ITEMS = 200;
/** Should the engine never disarm it, a person's own presses must get through again. */
const MAX_ARMED_MS = 10_000;

/** @type {Map<number, Aimed>} The last three: both ends of a drag, or a field and its successor. */
const aims = new Map();
/** @type {{aimed: Aimed, until: number, reached: boolean, withheld: string} | null} */
let armed = null;
/** @type {Element | null} The last target that was pressed, until it has had its click. */
let unclicked = null;
/** @type {{field: HTMLInputElement | HTMLTextAreaElement, value: string} | null} */
let leaving = null;
let watching = false;
/** A field was rewritten as it was left, and the engine has not looked at the page since. */
let rewritten = false;

/**
 * Remembers the words by which a target was recognised.
 * @param {number} id
 * @param {Control} control
 * @param {Scan} scan
 */
export function noteAim(id, control, scan) {
  const row = control.row ?? control.item;
  const content = contentOf(row.element);
  const words = scan.tree.items
    .slice(row.order, Math.min(row.last + 1, row.order + MAX_ROW_ITEMS))
    .filter((item) => item.hiding === Hiding.shown)
    .flatMap((item) =>
      item.kids.map((kid) => {
        if (typeof kid !== "string") return "";
        const ticking = item.closest((it) => isTicker(it.element), 2);
        return ticking && !control.context.includes(kid.trim()) ? "" : kid.trim();
      }),
    )
    .filter((part) => part !== "" && content.includes(part));
  aims.delete(id);
  aims.set(id, { control, scan, holder: row.element, words: row.parent?.parent ? words : [] });
  for (const old of [...aims.keys()].slice(0, -3)) aims.delete(old);
}

/**
 * Words may have been added, as hovering does, but none may have gone.
 * @param {Aimed} aimed
 */
function isUnchanged({ control, holder, words }) {
  const content = words.length > 0 ? contentOf(holder) : "";
  return isConnected(control.item.element) && words.every((part) => content.includes(part));
}

/**
 * @param {Aimed} aimed
 * @param {MouseEvent} event
 */
function objection(aimed, event) {
  if (!isUnchanged(aimed)) return "the target changed just before the press";
  const { control, scan } = aimed;
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return "the pointer was not on the page";
  // The event does not tell what it met inside a closed shadow root.
  const point = { x: event.clientX, y: event.clientY };
  const hit = scan.tree.itemAround(shadowOf(target) ? elementAt(point) : target);
  if (reaches(control, hit) || (control.isFilled && hit && control.face.holds(hit))) return "";
  return "something else came under the pointer just before the press";
}

/** @param {Event} event */
function check(event) {
  if (event.type === "click" && unclicked && isConnected(unclicked)) unclicked = null;
  if (!armed || armed.reached || !event.isTrusted || !(event instanceof MouseEvent)) return;
  if (performance.now() > armed.until) return;
  if (event.type === "pointerdown" && !armed.withheld) {
    armed.withheld = objection(armed.aimed, event);
    armed.reached = armed.withheld === "";
    unclicked = armed.aimed.control.item.element;
  }
  if (!armed.withheld) return;
  // Cancelling `pointerdown` would only skip `mousedown`, and let the focus move.
  if (event.type !== "pointerdown") event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * A page may rewrite a field as the input takes the focus from it. The click or submit that follows
 * would then send what nobody has seen, so it is withheld.
 * @param {Event} event
 */
function checkLeaving(event) {
  if (!armed || !event.isTrusted || performance.now() > armed.until) return;
  const [field] = event.composedPath();
  if (event.type === "blur" || event.type === "change") {
    const typed = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    if (typed && !leaving && isConnected(armed.aimed.control.item.element))
      leaving = { field, value: field.value };
    return;
  }
  if (event.type === "pointerup") {
    // Leaving the field has drawn the target anew, so this press cannot become its click.
    const { item, role } = armed.aimed.control;
    if (leaving && role === "button" && !isConnected(item.element)) withhold(armed);
    return;
  }
  // What happens after the first of these is the action's own doing.
  const left = watching && leaving;
  watching = false;
  if (!left || left.field.value === left.value) return;
  // Enter may itself have used the text up, and a suggestion is meant to change its field.
  const { role, item } = armed.aimed.control;
  const byEnter = item.element === left.field && left.field.value !== "";
  if (role !== "button" && !byEnter) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  withhold(armed);
}

/** @param {NonNullable<typeof armed>} guard */
function withhold(guard) {
  rewritten = true;
  guard.reached = false;
  guard.withheld = "the page changed as a field lost the focus";
}

export function noteLook() {
  rewritten = false;
}

/** Called before the page's own scripts run, so that we are first to see each event. */
export function standGuard() {
  for (const type of PRESS_EVENTS) addEventListener(type, check, true);
  for (const type of ["blur", "change", "pointerup", "click", "submit"])
    addEventListener(type, checkLeaving, true);
}

/** @param {number} id */
export function arm(id) {
  const aimed = aims.get(id);
  armed = null;
  if (!aimed || rewritten || !isUnchanged(aimed)) return false;
  leaving = null;
  watching = true;
  // Again, since `document.open` drops listeners.
  standGuard();
  armed = { aimed, until: performance.now() + MAX_ARMED_MS, reached: false, withheld: "" };
  return true;
}

/** @param {number} id */
export function aimedControl(id) {
  return aims.get(id)?.control;
}

/** Whether the last target left the page between the press and its click. */
export function lostClick() {
  return unclicked !== null && !isConnected(unclicked);
}

export function disarm() {
  const result = { reached: armed?.reached ?? false, withheld: armed?.withheld ?? "" };
  armed = null;
  return result;
}
