// The parts of the plane where content can be seen: now, or after scrolling.

import { pageScroller, scrollingOf } from "../base/dom.js";
import { intersection, isSpeck, viewport } from "../base/geometry.js";

/** @typedef {import("../base/geometry.js").Edges} Edges */
/** @typedef {{view: Edges, reach: Edges, isPage: boolean}} Area */

const NOTHING = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
/** @type {Area} */
export const NOWHERE = { view: NOTHING, reach: NOTHING, isPage: false };

/**
 * @param {Edges} box
 * @param {Element} scroller
 * @param {boolean} sideways Whether a person can scroll it sideways.
 * @returns {Edges}
 */
function reachOf(box, scroller, sideways) {
  const { x, y, rangeX, rangeY: spareY } = scrollingOf(scroller);
  const spareX = sideways ? rangeX : 0;
  // Right-to-left and reversed regions scroll into the negative, so allow for both directions.
  const style = spareX > 0 || spareY > 0 ? getComputedStyle(scroller) : null;
  const reversed = style?.flexDirection.endsWith("reverse");
  const leftward = reversed || style?.direction === "rtl" || style?.writingMode === "vertical-rl";
  return {
    left: box.left - (leftward ? spareX : x),
    top: box.top - (reversed ? spareY : y),
    right: box.right + spareX,
    bottom: box.bottom + spareY,
  };
}

/** @returns {Area} */
export function pageArea() {
  const view = viewport();
  const root = getComputedStyle(document.documentElement);
  const body = getComputedStyle(document.body ?? document.documentElement);
  const { overflowX, overflowY } = root.overflow === "visible" ? body : root;
  // A page that is locked both ways is so only while a dialog is open.
  const sideways = overflowX === overflowY || !/hidden|clip/.test(overflowX);
  const reach = reachOf(view, pageScroller(), sideways);
  if (body.direction === "rtl") {
    reach.left = view.left - (reach.right - view.right);
  }
  // A page that is locked while a dialog is open goes on below all the same.
  return { view, reach: { ...reach, bottom: Infinity }, isPage: true };
}

/** @returns {Area} */
export function fixedArea() {
  const view = viewport();
  return { view, reach: view, isPage: false };
}

/**
 * The area inside an item that clips its content.
 * @param {import("./item.js").Item} item
 * @param {string} overflow
 * @returns {Area}
 */
export function areaInside({ element, rect, area }, overflow) {
  const [acrossX, acrossY = acrossX] = overflow.split(" ");
  const box = { ...rect };
  if (acrossX === "visible") [box.left, box.right] = [area.reach.left, area.reach.right];
  if (acrossY === "visible") [box.top, box.bottom] = [area.reach.top, area.reach.bottom];
  if (isSpeck(box)) return NOWHERE;
  const sideways = acrossX === "auto" || acrossX === "scroll";
  // The reach is dear, and only of use to the elements inside. Every input and picture clips.
  const bare = element instanceof HTMLInputElement || element instanceof HTMLImageElement;
  return {
    view: intersection(box, area.view),
    reach: bare ? box : reachOf(box, element, sideways),
    isPage: false,
  };
}

/**
 * Forgets where the items lay, and moves their areas, which they share, to where they are now.
 * @param {import("./tree.js").Tree} tree
 */
export function measureAnew({ root, items }) {
  Object.assign(root.area, pageArea());
  for (const item of items) {
    item.measured = null;
    const { inner, styling } = item;
    if (item.last > item.order && styling && inner !== item.area && inner !== NOWHERE)
      Object.assign(inner, areaInside(item, styling.overflow));
  }
}
