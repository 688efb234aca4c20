// Whether, and where, a person can see an element.

import { isRendered, scrollingOf } from "../base/dom.js";
import { isSpeck, overlap } from "../base/geometry.js";
import { areaInside, fixedArea, NOWHERE } from "./areas.js";
import { Hiding, Mark } from "./item.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./styling.js").Kind} Kind */

const PAINTED = { opacityProperty: true, visibilityProperty: true };
const SCROLLABLE = /auto|scroll/;
const TRANSPARENT = /^rgba\(.*, 0\)$/;
/** Content that is placed this far to the side is put out of sight, scrollable or not. */
const FAR_PX = 5000;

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
  const painted = isRendered(item.element, PAINTED);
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
  if ((strayed && item.inner !== item.area) || styling.cutAway || isFarAside(item)) {
    item.inner = NOWHERE;
  }
  if (item.position !== "static") item.anchored = item.inner;
  if (strayed || item.inner === NOWHERE) item.hiding ||= Hiding.offstage;
}

/** @param {Item} item */
function isStencil(item) {
  return item.style.backgroundClip.includes("text");
}

/** @param {Item} item */
function isLegible(item) {
  // Nobody hides text by its tags alone.
  if (!item.closest((it) => it.marks !== 0, 2)) return true;
  const { style } = item;
  if (item.marks & Mark.hidden && style.contentVisibility === "hidden") return false;
  if (parseFloat(style.fontSize) < 2 || parseFloat(style.textIndent) < -500) return false;
  // Transparent letters may be a window onto a gradient.
  return !TRANSPARENT.test(style.color) || item.closest(isStencil, 3) !== null;
}

/**
 * Whether text directly inside a shown item is drawn so that it can be read.
 * @param {Item} item
 */
export function showsText(item) {
  if (item.tag === "details") return item.element.hasAttribute("open");
  return item.styling ? (item.styling.legible ??= isLegible(item)) : true;
}
