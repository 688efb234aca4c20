// From a ref's number to what it stands for now.

import { isConnected } from "../base/dom.js";
import { thingNumbered } from "../base/refs.js";
import { Hiding } from "../see/item.js";
import { Passage, textControl } from "./passages.js";
import { controlAround, Part } from "./selectors.js";

/** @typedef {import("../see/control.js").Control} Control */

/**
 * @param {number} id
 * @returns {Element | null}
 */
export function elementNumbered(id) {
  const thing = thingNumbered(id);
  const element = thing instanceof Passage ? thing.element : thing;
  return element instanceof Element && isConnected(element) ? element : null;
}

/**
 * @param {number} id
 * @param {import("../see/scan.js").Scan} scan
 * @returns {Control | null} Null if it is gone, or no longer shown.
 */
export function controlNumbered(id, scan) {
  const thing = thingNumbered(id);
  const element = elementNumbered(id);
  const control = thing === element && scan.controls.find((it) => it.item.element === element);
  if (control) return control;
  const item = scan.tree.itemOf(element);
  if (!item || item.hiding !== Hiding.shown || item.inert) return null;
  if (thing instanceof Part) return controlAround(item, scan) ?? null;
  return textControl(item, scan, thing instanceof Passage ? thing.pattern : null);
}
