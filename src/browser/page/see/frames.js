// The child frames of this document, by the numbers that the engine knows them by.

import { rectOf } from "../base/dom.js";

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();

/**
 * @param {Element} owner
 * @param {number} number
 */
export function adoptFrame(owner, number) {
  numbers.set(owner, number);
}

/** @param {Element | null} element */
export function frameNumberOf(element) {
  return (element && numbers.get(element)) ?? 0;
}

/**
 * Where a frame's viewport lies in ours, and how much it is magnified.
 * @param {Element} owner
 */
export function placementOf(owner) {
  const rect = rectOf(owner);
  const style = getComputedStyle(owner);
  const width = owner instanceof HTMLElement ? owner.offsetWidth : 0;
  const scale = width > 0 && Math.abs(rect.width - width) > 1 ? rect.width / width : 1;
  return {
    x: rect.left + (owner.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: rect.top + (owner.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}
