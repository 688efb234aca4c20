// The targets that a CSS selector picks.

import { matches } from "../base/dom.js";
import { Hiding } from "../see/item.js";
import { Passage, textControl } from "./passages.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/scan.js").Scan} Scan */

const MAX_PICKED = 500;

/** An element inside a control. It is pressed where it lies, and judged as that control. */
export class Part extends Passage {
  /** @param {Element} element */
  constructor(element) {
    super(element, /^/);
  }

  fragments() {
    return this.element.getClientRects();
  }
}

/** @type {WeakMap<Element, Part>} Keeps each part, and so its ref, alive. */
const parts = new WeakMap();

/**
 * The control that input to `item` would work.
 * @param {Item} item
 * @param {Scan} scan
 */
export function controlAround(item, scan) {
  /** @param {Item} part */
  const workedBy = (part) =>
    (part.control?.isRegion ? null : part.control) ??
    (part.tag === "label" ? scan.controls.find((it) => it.labels.includes(part)) : null);
  const holder = item.closest(workedBy);
  return holder && workedBy(holder);
}

/** @param {string} selector */
export function isSelector(selector) {
  try {
    new DocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/**
 * Each way to read `selector` as an ancestor and its descendant.
 * @param {string} selector
 */
function halvesOf(selector) {
  const bare = selector.replace(/"[^"]*"|'[^']*'|\([^)]*\)|\[[^\]]*\]/g, (it) =>
    "_".repeat(it.length),
  );
  if (bare.includes(",")) return [];
  return [...bare.matchAll(/(?<=[^\s>+~])\s+(?=[^\s>+~])/g)]
    .map(({ index }) => [selector.slice(0, index), selector.slice(index).trim()])
    .filter((halves) => halves.every(isSelector));
}

/**
 * Like `matches`, but a descendant may lie in a shadow root.
 * @param {Element} element
 * @param {string} selector
 * @returns {boolean}
 */
function matchesThroughRoots(element, selector) {
  if (matches(element, selector)) return true;
  const root = Node.prototype.getRootNode.call(element);
  if (!(root instanceof ShadowRoot)) return false;
  return halvesOf(selector).some(([outer, inner]) => {
    if (!matches(element, inner)) return false;
    for (let up = /** @type {Element | null} */ (root.host); up; ) {
      if (matchesThroughRoots(up, outer)) return true;
      const parent = up.parentNode;
      up = parent instanceof ShadowRoot ? parent.host : up.parentElement;
    }
    return false;
  });
}

/**
 * The shown elements that `selector` picks.
 * @param {string} selector
 * @param {boolean} toRead Each is described as itself, not as the control around it.
 * @param {Scan} scan
 * @returns {{control: import("../see/control.js").Control, target: object}[]}
 */
export function findBySelector(selector, toRead, scan) {
  /** @param {Item} item */
  const isShown = ({ control, hiding, rect }) =>
    control || (hiding === Hiding.shown && rect.right > rect.left && rect.bottom > rect.top);
  return scan.tree.items
    .filter((item) => matchesThroughRoots(item.element, selector) && isShown(item))
    .slice(0, MAX_PICKED)
    .map((item) => {
      const { element } = item;
      const around = item.control ?? (toRead ? null : controlAround(item, scan));
      if (!around) return { control: textControl(item, scan), target: element };
      if (around.item === item || around.isField || !around.item.holds(item))
        return { control: around, target: around.item.element };
      const part = parts.get(element) ?? new Part(element);
      parts.set(element, part);
      return { control: around, target: part };
    });
}
