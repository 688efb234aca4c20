// Where an element is drawn, also one that has no box of its own.

import { attribute, fragmentsOf, parentOf, rectOf, rootOf, scrollIntoView } from "./dom.js";
import { edgesOf } from "./geometry.js";

/** @param {HTMLAreaElement} area */
function imageOf(area) {
  const map = area.closest("map");
  const name = map && CSS.escape(`#${map.name || map.id}`);
  return name ? rootOf(area).querySelector(`img[usemap=${name}]`) : null;
}

/** @param {HTMLAreaElement} area */
function boxOfShape(area) {
  const image = imageOf(area);
  const whole = image ? rectOf(image) : new DOMRect();
  const numbers = (attribute(area, "coords")?.match(/-?[\d.]+/g) ?? []).map(Number);
  if (numbers.length < 3) return whole;
  const [x, y, radius] = numbers;
  const corners = numbers.length === 3 ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(whole.x + left, whole.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/**
 * @param {Element} element
 * @returns {Range | null} What it holds, if that is drawn in its place.
 */
function contentsOf(element) {
  if (getComputedStyle(element).display !== "contents") return null;
  const range = new Range();
  range.selectNodeContents(element);
  return range;
}

/** @param {Element} element */
export function outlineOf(element) {
  const edges = edgesOf(rectOf(element));
  if (edges.right !== 0 || edges.bottom !== 0) return edges;
  const box =
    element instanceof HTMLAreaElement
      ? boxOfShape(element)
      : contentsOf(element)?.getBoundingClientRect();
  return box ? edgesOf(box) : edges;
}

/**
 * One box for each line that it runs over.
 * @param {Element} element
 * @returns {Iterable<DOMRect>}
 */
export function boxesOf(element) {
  if (element instanceof HTMLAreaElement) return [boxOfShape(element)];
  const own = fragmentsOf(element);
  return own.length > 0 ? own : (contentsOf(element)?.getClientRects() ?? own);
}

/**
 * @param {Element} element
 * @param {ScrollLogicalPosition} block
 */
export function reveal(element, block) {
  let boxed = element instanceof HTMLAreaElement ? imageOf(element) : element;
  while (boxed && fragmentsOf(boxed).length === 0) boxed = parentOf(boxed);
  if (boxed) scrollIntoView(boxed, { block, inline: "nearest", behavior: "instant" });
  if (boxed === element) return;
  // What it is drawn in may be taller than the viewport.
  const { top, bottom } = outlineOf(element);
  if (top < 0 || bottom > innerHeight)
    scrollBy({ top: (top + bottom - innerHeight) / 2, behavior: "instant" });
}
