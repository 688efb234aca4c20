// Pages often hide a native field and draw something else in its place. It is still the field
// that holds the state, so it is listed once, with the stand-in as its face.

import { referenced } from "../base/dom.js";
import { isSpeck, sizeOf } from "../base/geometry.js";
import { hasWords } from "../base/strings.js";
import { Wire } from "../wiring/protocol.js";
import { Hiding } from "./item.js";
import { declaredRole, inferredRole } from "./roles.js";

/** @typedef {import("./item.js").Item} Item */

/** The most that the box around one styled field is taken to measure. */
const MAX_WRAPPER_HEIGHT = 120;

/** @param {Item} item */
export function isPlainlyVisible(item) {
  return item.hiding === Hiding.shown && !isSpeck(item.rect);
}

/** @param {Item} item */
function isWrapper(item) {
  return isPlainlyVisible(item) && item.rect.bottom - item.rect.top <= MAX_WRAPPER_HEIGHT;
}

/**
 * @param {Item} item
 * @returns {boolean}
 */
function offersControl(item) {
  if (item.hiding !== Hiding.shown) return false;
  return Boolean(declaredRole(item) || inferredRole(item)) || item.children.some(offersControl);
}

/**
 * What is drawn in place of a native field that cannot be seen itself; null if nothing is.
 * @param {Item} field
 * @param {string} role
 * @param {Item[]} labels
 * @returns {Item | null}
 */
export function faceOfHidden(field, role, labels) {
  const { parent, hiding } = field;
  if (!parent) return null;
  const label = labels.find(isPlainlyVisible);
  // Made transparent, and laid over its own picture.
  const overlaid =
    hiding === Hiding.faded && parent.hiding === Hiding.shown && sizeOf(field.rect) > 50;
  // A slider may lie in its thumb, in a box that is there for screen readers only.
  // So may a dropdown's input, where there is nothing to type.
  const boxed =
    (role === "slider" && parent.hiding === Hiding.offstage) ||
    (role === "combobox" && parent.hiding === Hiding.faded);
  const around = boxed ? parent.parent : parent;
  const wrapper = around?.hiding === Hiding.shown ? around.closest(isWrapper, 2) : null;

  if (role === "file") return label ?? (parent.hiding === Hiding.shown ? parent : null);
  if (role === "select") {
    if (overlaid) return field;
    const holder = parent.hiding !== Hiding.shown && parent.lastChild?.place === 0 ? parent : field;
    const siblings = holder.parent?.children ?? [];
    const place = siblings.indexOf(holder);
    const beside = [siblings[place + 1], siblings[place - 1]];
    return (
      beside.find((it) => it && it.tag !== "label" && !isNative(it) && offersControl(it)) ?? null
    );
  }
  // A copy that is kept only for the form's sake.
  if (field.aria("hidden") === "true") return null;
  const pressable = overlaid && field.style.pointerEvents !== "none";
  if (role === "checkbox" || role === "radio" || role === "switch") {
    // A wrapper that answers presses itself cancels the one that a label further off passes on.
    const draws = wrapper === parent && !pressable && parent.wires & Wire.click;
    if (draws && label && !label.holds(field) && !parent.holds(label)) return parent;
    if (label || pressable) return label ?? field;
    return wrapper && (hiding < Hiding.invisible || inferredRole(wrapper)) ? wrapper : null;
  }
  if (field.get("tabindex") === "-1" || hiding > Hiding.faded) return null;
  if (pressable) return field;
  // Any other text field that nobody can see is a trap for robots.
  return role === "combobox" || role === "slider" ? wrapper : null;
}

/**
 * The label that floats in a dropdown's own box. Others name themselves by the choice they show.
 * @param {Item} box
 * @param {import("./tree.js").Tree} tree
 */
export function labelInside(box, tree) {
  if (box.last === box.order || !box.aria("labelledby")) return null;
  const label = tree.itemOf(referenced(box.element, "aria-labelledby")[0] ?? null);
  if (!label || label === box || !box.holds(label)) return null;
  const choiceFollows = hasWords(tree.text.slice(label.end, box.end));
  const floats = label.position === "absolute";
  return label.tag === "label" || floats || (choiceFollows && box.aria("expanded") !== "true")
    ? label
    : null;
}

/** @param {Item} item */
export function isNative({ tag }) {
  return tag === "input" || tag === "select" || tag === "textarea" || tag === "button";
}
