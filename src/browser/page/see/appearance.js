// Whether, and where, a person can see an element.

import { isRendered, scrollingOf } from "../base/dom.js";
import { isSpeck, overlap } from "../base/geometry.js";
import { areaInside, fixedArea, NOWHERE } from "./areas.js";
import { Hiding, Mark } from "./item.js";

/** @typedef {import("./item.js").Item} Item */

const PAINTED = { opacityProperty: true, visibilityProperty: true };
const CLIPPED_AWAY = /^(rect\((0|1)px,? (0|1)px,? (0|1)px|inset\((50|100)%|circle\(0)/;
const SCROLLABLE = /auto|scroll/;
const TRANSPARENT = /^rgba\(.*, 0\)$/;
/** Content that is placed this far to the side is put out of sight, scrollable or not. */
const FAR_PX = 5000;

/**
 * @param {Item} item
 * @param {Item} parent
 */
function whyUnpainted({ element, style }, parent) {
  if (!isRendered(element)) return Hiding.absent;
  if (style.visibility !== "visible") return Hiding.invisible;
  if (parent.hiding === Hiding.faded || style.opacity === "0") return Hiding.faded;
  return parent.hiding || Hiding.faded;
}

/**
 * @param {Item} item
 * @param {Item} parent
 */
function place(item, parent) {
  const position = (item.position = item.style.position);
  if (position === "absolute") item.area = parent.anchored;
  if (position === "fixed") {
    // A transformed ancestor takes the viewport's place.
    const held = item.element instanceof HTMLElement && item.element.offsetParent;
    if (!held) item.area = fixedArea();
  }
  if (position !== "static" && position !== "relative") item.layer = item;
  item.inner = item.area;
}

/** @param {Item} item */
function clipInside(item) {
  const { element, style, tag } = item;
  const overflow = style.overflow;
  if (overflow === "visible") return;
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
function isCutAway(item) {
  const { style } = item;
  if (item.layer === item && CLIPPED_AWAY.test(style.getPropertyValue("clip"))) return true;
  return (item.marks !== 0 || item.layer === item) && CLIPPED_AWAY.test(style.clipPath);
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
 * Fills in an item's display, cursor, areas, layer and hiding.
 * @param {Item} item
 * @param {Item} parent
 */
export function appraise(item, parent) {
  const display = (item.display = item.style.display);
  item.anchored = parent.anchored;
  if (display === "none") {
    item.hiding = Hiding.absent;
    return;
  }
  item.cursor = item.style.cursor;
  if (display === "contents") {
    item.hiding = parent.hiding;
    return;
  }
  if (!isRendered(item.element, PAINTED)) item.hiding = whyUnpainted(item, parent);
  if (item.hiding === Hiding.absent) return;

  const boxed = display !== "inline" && !display.startsWith("table-");
  if (boxed) place(item, parent);
  // Rectangles are dear, and an element with no attribute lies where its parent does.
  const mayStray = item.marks !== 0 || item.position !== "static" || parent.hiding !== Hiding.shown;
  const strayed = mayStray && !isInReach(item);
  if (boxed && item.area !== NOWHERE) clipInside(item);
  if ((strayed && item.inner !== item.area) || isFarAside(item) || isCutAway(item))
    item.inner = NOWHERE;
  if (item.position !== "static") item.anchored = item.inner;
  if (strayed || item.inner === NOWHERE) item.hiding ||= Hiding.offstage;
}

/**
 * Whether text directly inside a shown item is drawn so that it can be read.
 * @param {Item} item
 */
export function showsText(item) {
  if (item.tag === "details") return item.element.hasAttribute("open");
  const styled = item.closest((it) => it.marks !== 0, 2);
  if (!styled) return true;
  const { style } = item;
  if (item.marks & Mark.hidden && style.contentVisibility === "hidden") return false;
  if (parseFloat(style.fontSize) < 2 || parseFloat(style.textIndent) < -500) return false;
  // Transparent letters may be a window onto a gradient.
  return !TRANSPARENT.test(style.color) || item.closest(isStencil, 3) !== null;
}

/** @param {Item} item */
function isStencil(item) {
  return item.style.backgroundClip.includes("text");
}
