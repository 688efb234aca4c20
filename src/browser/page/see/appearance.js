// Whether, and where, a person can see an element.

import { isRendered, scrollingOf } from "../base/dom.js";
import { isSpeck, overlap } from "../base/geometry.js";
import { areaInside, fixedArea, NOWHERE } from "./areas.js";
import { Hiding } from "./item.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./styling.js").Kind} Kind */

export const PAINTED = { checkOpacity: true, checkVisibilityCSS: true };
const SCROLLABLE = /auto|scroll/;
/** Content that is placed this far to the side is put out of sight, scrollable or not. */
const FAR_PX = 5000;
const MIN_SECTION_PX = 150;
const MAX_LEAD_PX = 200;

/**
 * @param {Item} item
 * @param {Item} parent
 */
function whyUnpainted({ element, style, display }, parent) {
  if (display === "none" || !isRendered(element)) return Hiding.absent;
  if (style.visibility !== "visible") return Hiding.invisible;
  if (parent.hiding === Hiding.faded || style.opacity === "0") return Hiding.faded;
  return parent.hiding || Hiding.faded;
}

/**
 * @param {Item} item
 * @param {Item} parent
 */
function takeOutOfFlow(item, parent) {
  if (item.position === "absolute") item.area = parent.anchored;
  if (item.position === "fixed") {
    // A transformed ancestor takes the viewport's place.
    const held = item.element instanceof HTMLElement && item.element.offsetParent;
    if (!held) item.area = fixedArea();
  }
  item.layer = item;
  item.inner = item.area;
}

/**
 * @param {Item} item
 * @param {string} overflow
 */
function clipInside(item, overflow) {
  const { element, tag } = item;
  // The body's overflow is the viewport's, unless the root has one of its own.
  if (tag === "body" && item.parent?.style.overflow === "visible") return;
  item.inner = areaInside(item, overflow);
  const [acrossX, acrossY = acrossX] = overflow.split(" ");
  if (!SCROLLABLE.test(overflow)) return;
  const { rangeX, rangeY } = scrollingOf(element);
  item.scrolls =
    (SCROLLABLE.test(acrossY) && rangeY > 2) || (SCROLLABLE.test(acrossX) && rangeX > 2);
}

/** @param {Item} item */
function isFarAside(item) {
  return (
    item.position === "absolute" &&
    item.rect.left > FAR_PX &&
    !item.parent?.closest((it) => it.scrolls)
  );
}

/**
 * Whether a transparent part of the page may be waiting to be scrolled to before it fades in.
 * @param {Item} item
 */
export function awaitsScrolling(item) {
  if (item.hiding !== Hiding.faded || item.layer === item) return false;
  // A transparent field lies over its own picture.
  if (item.tag === "input" || item.tag === "select" || item.tag === "textarea") return false;
  const { rect, area } = item;
  // It may wait until a good part of it is in view.
  const below = rect.top > area.view.bottom - Math.min(rect.bottom - rect.top, MAX_LEAD_PX);
  return below && rect.right - rect.left >= MIN_SECTION_PX && item.aria("hidden") !== "true";
}

/** @param {Item} item */
export function isInReach({ rect, area }) {
  const { reach } = area;
  // An empty box is wherever its overflowing content starts.
  if (!isSpeck(rect)) return overlap(rect, reach);
  return rect.right >= reach.left && rect.left <= reach.right && rect.bottom >= reach.top;
}

/**
 * Rectangles are dear, so only what might lie elsewhere than its parent or its kind is measured.
 * @param {Item} item
 * @param {Item} parent
 * @param {Kind} kind
 */
function mayStray(item, parent, kind) {
  if (item.position !== "static" || parent.hiding !== Hiding.shown) return true;
  if (item.display === "inline" && !item.signature.includes(" style=")) return false;
  return item.marks !== 0 && !(kind.isSettled && item.area.isPage);
}

/**
 * Fills in an item's styling, areas, layer and hiding.
 * @param {Item} item
 * @param {Item} parent
 * @param {Kind} kind
 */
export function appraise(item, parent, kind) {
  const painted = (item.painted = isRendered(item.element, PAINTED));
  const styling = (item.styling = kind.stylingOf(item, painted));
  item.display = styling.display;
  item.cursor = styling.cursor;
  item.position = styling.position;
  item.anchored = parent.anchored;
  if (!painted) {
    item.hiding = item.display === "contents" ? parent.hiding : whyUnpainted(item, parent);
    if (item.display === "contents" || item.hiding === Hiding.absent) return;
  }
  if (styling.outOfFlow) takeOutOfFlow(item, parent);
  const strayed = mayStray(item, parent, kind) && !isInReach(item);
  if (strayed) kind.unsettle();
  if (styling.overflow !== "visible" && item.area !== NOWHERE) clipInside(item, styling.overflow);
  if (styling.turns) item.turned = !item.turned;
  const averted = item.turned && item.style.backfaceVisibility === "hidden";
  if ((strayed && item.inner !== item.area) || styling.cutAway || averted || isFarAside(item)) {
    item.inner = NOWHERE;
  }
  if (item.position !== "static") item.anchored = item.inner;
  if (strayed || item.inner === NOWHERE) item.hiding ||= Hiding.offstage;
}
