// Where on a control a press would reach it.

import { boxesOf } from "../base/boxes.js";
import { centreOf, edgesOf, intersection, isEmpty, sizeOf, viewport } from "../base/geometry.js";
import { elementAt } from "../base/wires.js";
import { isChip } from "./dropdowns.js";

/** @typedef {import("../base/geometry.js").Edges} Edges */
/** @typedef {import("../base/geometry.js").Point} Point */
/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

/** Where to try within a box, as fractions of it, after its centre. */
const SPOTS = [
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.06, 0.5],
  [0.94, 0.5],
  [0.1, 0.1],
  [0.9, 0.1],
  [0.1, 0.9],
  [0.9, 0.9],
  [0.5, 0.03],
  [0.5, 0.97],
];
const MAX_FRAGMENTS = 4;

/**
 * @param {Edges[]} boxes
 * @returns {Generator<Point>}
 */
function* pointsIn(boxes) {
  for (const box of boxes) yield centreOf(box);
  for (const { left, top, right, bottom } of boxes) {
    for (const [x, y] of SPOTS) yield { x: left + (right - left) * x, y: top + (bottom - top) * y };
  }
}

/**
 * Whether `hit` is part of how a field is drawn, such as a placeholder laid over it.
 * @param {Control} control
 * @param {Item} hit
 */
function decorates(control, hit) {
  const { face } = control;
  const shared = control.isField && face.closest((it) => it.holds(hit), 3);
  if (!shared || hit.position === "fixed") return false;
  const height = face.rect.bottom - face.rect.top;
  return shared.rect.bottom - shared.rect.top <= Math.max(height * 2, height + 40);
}

/**
 * Whether a press on `hit` works `control`, and no other control inside it.
 * @param {Control} control
 * @param {Item | null} hit
 */
export function reaches(control, hit) {
  if (!hit) return false;
  const parts = [control.item, control.face, ...control.labels];
  const passive = control.isRegion || control.role === "text";
  const met = hit.closest((it) => parts.includes(it) || (it.control && !it.control.isRegion));
  if (met && parts.includes(met)) return true;
  // A label passes a press on, whatever role its words are given.
  if (met?.role === "option" && control.labels.some((label) => label.holds(met))) return true;
  if (passive) return control.role === "text" && control.face.holds(hit);
  return (!met || met.holds(control.face)) && decorates(control, hit);
}

/**
 * A press on a dropdown's chip may take that choice out again.
 * @param {Control} control
 * @param {Item | null} hit
 */
function liesOnChip({ face, shown, range }, hit) {
  if (!shown || range) return false;
  return Boolean(hit?.closest((it) => it !== face && face.holds(it) && isChip(it, face)));
}

/**
 * @param {Control} control
 * @param {Tree} tree
 * @param {Iterable<DOMRect>} fragments Its boxes, one for each line that it runs over.
 * @returns {{point: Point | null, blocker: Item | null}} Neither, if it is out of view.
 */
export function pressPoint(control, tree, fragments = boxesOf(control.face.element)) {
  const view = intersection(control.face.area.view, viewport());
  const boxes = Array.from(fragments, (fragment) => intersection(edgesOf(fragment), view))
    .filter((box) => !isEmpty(box))
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MAX_FRAGMENTS);
  /** @type {Item | null} */
  let blocker = null;
  /** @type {Point | null} */
  let onInner = null;
  /** @type {Point | null} */
  let onChip = null;
  for (const point of pointsIn(boxes)) {
    const hit = tree.itemAround(elementAt(point));
    if (reaches(control, hit)) {
      if (!liesOnChip(control, hit)) return { point, blocker: null };
      onChip ??= point;
    } else if (hit && control.face.holds(hit)) onInner ??= point;
    else blocker ??= hit;
  }
  if (onChip) return { point: onChip, blocker: null };
  if (onInner && control.isFilled) return { point: onInner, blocker: null };
  return { point: null, blocker: blocker ?? (onInner && tree.itemAround(elementAt(onInner))) };
}
