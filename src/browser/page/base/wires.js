// What the main world has told of: listeners and closed shadow roots.

import { ASK, OFFER, TELL, Wire } from "../wiring/protocol.js";
import { openRootOf, rootOf } from "./dom.js";

const EVERY_WIRE = Wire.click | Wire.press | Wire.hover | Wire.drag | Wire.drop;

/** @type {WeakMap<EventTarget, number>} */
const wires = new WeakMap();
/** @type {WeakMap<Element, ShadowRoot>} */
const roots = new WeakMap();
let told = false;

/** @param {ShadowRoot} root */
export function adoptRoot(root) {
  roots.set(root.host, root);
}

export function listenToWiring() {
  performance.addEventListener(TELL, (event) => {
    if (!(event instanceof FocusEvent)) return;
    told = true;
    const node = event.relatedTarget;
    if (node instanceof ShadowRoot) adoptRoot(node);
    else if (node) wires.set(node, (wires.get(node) ?? 0) | event.detail);
  });
}

export function offerFile() {
  performance.dispatchEvent(new Event(OFFER));
}

/** Gives whether there was any news. */
export function refreshWires() {
  told = false;
  performance.dispatchEvent(new Event(ASK));
  return told;
}

/** Whether a script has had the style rules in hand, and so can rewrite one unnoticed. */
export function mayRewriteRules() {
  return wires.has(document);
}

/** @param {Element} element */
export function wiresOf(element) {
  const bits = wires.get(element) ?? 0;
  // A framework listens for everything at its root, which says nothing about the root.
  return (bits & EVERY_WIRE) === EVERY_WIRE ? 0 : bits;
}

/** @param {Element} element */
export function shadowOf(element) {
  return roots.get(element) ?? openRootOf(element);
}

/**
 * The focused element, through shadow roots.
 * @returns {Element | null}
 */
export function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

/**
 * The element that a press at this point would reach, through shadow roots.
 * @param {import("./geometry.js").Point} point
 */
export function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const root = shadowOf(element);
    const inner = root?.elementFromPoint(x, y);
    if (!inner || rootOf(inner) !== root) break;
    element = inner;
  }
  return element;
}
