// A closed shadow root that the parser made can be shown to us only by the browser. These are the
// signs that make it worth asking.

import { shadowOf } from "../base/wires.js";
import { Hiding } from "./item.js";

/** @typedef {import("./item.js").Item} Item */

const MAY_HOST = /-|^(div|span|section|article|aside|main|nav|header|footer|p|body)$/;
const MAX_FALSE_ALARMS = 3;

/** @type {WeakSet<Element>} */
const examined = new WeakSet();
/** @type {Element[]} */
let suspects = [];
let falseAlarms = 0;

/**
 * It seems to hold nothing, yet has a height that no style gives it.
 * @param {Item} item
 */
function isHollow(item) {
  const { element, rect, style } = item;
  const padding = parseFloat(style.paddingTop) + parseFloat(style.paddingBottom);
  if (rect.bottom - rect.top - padding < 10 || rect.right - rect.left < 10) return false;
  const stretched = item.layer === item || /flex|grid/.test(item.parent?.display ?? "");
  if (stretched && !item.tag.includes("-")) return false;
  const specified = element.computedStyleMap();
  const sized = ["height", "min-height", "aspect-ratio", "content"].some(
    (name) => !/^(auto|0px|normal)$/.test(String(specified.get(name))),
  );
  /** @param {string} pseudo */
  const drawn = (pseudo) => getComputedStyle(element, pseudo).content !== "none";
  return !sized && !drawn("::before") && !drawn("::after");
}

/**
 * @param {Item} item
 * @returns {Element | null}
 */
function suspectedHost(item) {
  // Only an element that no slot takes has no style at all.
  if (item.hiding === Hiding.absent)
    return item.display === "" ? (item.parent?.element ?? null) : null;
  const empty = item.last === item.order && item.end === item.start && item.hiding === Hiding.shown;
  if (!empty || !MAY_HOST.test(item.tag) || item.control || examined.has(item.element)) return null;
  if (isHollow(item)) return item.element;
  if (!item.tag.includes("-")) examined.add(item.element);
  return null;
}

/**
 * The elements to ask about, each once.
 * @param {import("./tree.js").Tree} tree
 */
export function newSuspects({ items }) {
  if (suspects.length > 0 && !suspects.some(shadowOf)) falseAlarms++;
  suspects = [];
  if (falseAlarms >= MAX_FALSE_ALARMS) return suspects;
  for (const item of items) {
    const host = suspectedHost(item);
    if (!host || examined.has(host) || shadowOf(host)) continue;
    examined.add(host);
    suspects.push(host);
  }
  return suspects;
}
