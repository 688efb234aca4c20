// Whether a person could read an element's text just now.

import { parentOf, rootOf } from "../base/dom.js";

const STRUCK = "s, del, strike";
const LIVE = "[role=alert], [role=status], [aria-live], output";
const ROW = "li, tr, [role=listitem], [role=row], [role=option]";
const NOTICE = /toast|snack|flash|alert|noti|message|banner/i;
const CLEAR = "rgba(0, 0, 0, 0)";

/** @param {Element} element */
export function isDrawn(element) {
  return element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
}

/**
 * @param {Element} element
 * @param {(style: CSSStyleDeclaration) => boolean} test
 * @returns {CSSStyleDeclaration | undefined} The first that passes, of its own and its ancestors'.
 */
function styleAround(element, test) {
  for (let node = /** @type {Element | null} */ (element); node; node = parentOf(node)) {
    const style = getComputedStyle(node);
    if (test(style)) return style;
  }
  return undefined;
}

/** @param {Text} text */
function isLegible(text) {
  const holder = /** @type {Element} */ (text.parentElement);
  if (!isDrawn(holder) || holder.closest(STRUCK)) return false;
  if (styleAround(holder, (style) => style.textDecorationLine.includes("line-through")))
    return false;
  const { color, pointerEvents } = getComputedStyle(holder);
  const ground = styleAround(holder, (style) => style.backgroundColor !== CLEAR)?.backgroundColor;
  if (color === CLEAR || color === (ground ?? "rgb(255, 255, 255)")) return false;

  const range = document.createRange();
  range.selectNodeContents(text);
  const box = range.getClientRects()[0];
  if (!box || box.width <= 2 || box.height <= 2) return false;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (x < 0 || x > innerWidth || y + scrollY < 0) return false;
  // The page can be scrolled to what lies above or below, but not to what is fixed there.
  if (y < 0 || y > innerHeight) return !styleAround(holder, (style) => style.position === "fixed");
  return pointerEvents === "none" || rootOf(holder).elementFromPoint(x, y) === holder;
}

/** @param {Element} element Whether all the text that it renders is legible. */
export function isInSight(element) {
  if (!isDrawn(element)) return false;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = /** @type {Text} */ (walker.currentNode);
    if (text.data.trim() && text.parentElement?.checkVisibility() && !isLegible(text)) return false;
  }
  return true;
}

/** @param {Element} element Whether it is one of several cards, with no list to say so. */
function isAmongItsLike({ className, previousElementSibling, nextElementSibling }) {
  return [previousElementSibling, nextElementSibling].some(
    (other) => className && other?.className === className && !NOTICE.test(className),
  );
}

/**
 * A row that came and went was taken back. Toasts may be a list too, but one that floats.
 * @param {Element} element
 */
export function isRow(element) {
  const row =
    element.closest(ROW) ?? element.querySelector(ROW) ?? (isAmongItsLike(element) && element);
  if (!row || row.closest(LIVE) || element.querySelector(LIVE)) return false;
  const floats = styleAround(row, (style) => style.position === "fixed");
  return !floats || row.closest("dialog, [role=dialog]") !== null;
}
