// What would bring hidden words into view: the button of their menu, their tab, their summary.

import { attribute, contentOf, firstElementOf, parentOf, referenced } from "../base/dom.js";
import { tidy } from "../base/strings.js";
import { shadowOf } from "../base/wires.js";
import { Flag } from "../see/control.js";
import { Hiding } from "../see/item.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/scan.js").Scan} Scan */

const MAX_FOUND = 50;
const OPENS = Flag.hasPopup | Flag.expandable | Flag.revealsOnHover;

/**
 * @param {Document | ShadowRoot} root
 * @returns {Generator<Element>}
 */
function* elementsIn(root) {
  for (const element of root.querySelectorAll(":not(script, style, option, title)")) {
    yield element;
    const shadow = shadowOf(element);
    if (shadow) yield* elementsIn(shadow);
  }
}

/**
 * @param {Element} element
 * @param {string} words In lower case.
 */
function bears(element, words) {
  const texts = firstElementOf(element)
    ? Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : ""))
    : [contentOf(element)];
  return [...texts, attribute(element, "aria-label"), attribute(element, "placeholder")].some(
    (text) =>
      tidy(text)
        .toLowerCase()
        .replace(/ ?[:*…]$/, "") === words,
  );
}

/**
 * @param {Element} hidden
 * @param {Item} panel The outermost hidden item around it.
 * @param {Scan} scan
 */
function openerOf(hidden, panel, { controls, tree }) {
  const ids = new Set();
  for (let at = /** @type {Element | null} */ (hidden); at; at = parentOf(at)) {
    const label = tree.itemOf(referenced(at, "aria-labelledby")[0] ?? null)?.control;
    if (label) return label;
    ids.add(attribute(at, "id") || undefined);
    if (at === panel.element) break;
  }
  const names = (/** @type {Attr} */ { name, value }) =>
    /^(aria-(controls|owns)|href|.*target)$/.test(name) && ids.has(value.replace(/^#/, ""));
  const tied = controls.find(({ item }) => [...item.element.attributes].some(names));
  const before = controls.findLast((it) => it.item.order < panel.order && !it.isRegion);
  const adjoins = before && panel.closest((it) => it.holds(before.item), 6);
  const between = before ? tree.text.slice(before.item.end, panel.start).trim() : "";
  if (tied || !adjoins || between !== "") return tied;
  return before.flags & OPENS || hidden.closest("[role=menu]") ? before : null;
}

/**
 * @param {string} text
 * @param {Scan} scan
 */
export function findOpeners(text, scan) {
  const words = tidy(text).toLowerCase();
  /** @type {Set<import("../see/control.js").Control>} */
  const openers = new Set();
  for (const element of elementsIn(document)) {
    const around = bears(element, words) ? scan.tree.itemAround(element) : null;
    if (!around || around.hiding === Hiding.shown) continue;
    const panel = around.closest((it) => it.parent?.hiding === Hiding.shown);
    const opener = panel && openerOf(element, panel, scan);
    if (opener && openers.add(opener).size === MAX_FOUND) break;
  }
  return Array.from(openers, (control) => ({ control, target: control.item.element }));
}
