// In a drawing, such as a chart, a map or a seat plan, a shape's label is whatever is written on it.

import { centreOf, holdsPoint } from "../base/geometry.js";

/** @typedef {import("../see/item.js").Item} Item */

const MAX_LABELS = 300;

/** @type {WeakMap<Item, Item[]>} */
const labelsByDrawing = new WeakMap();

/**
 * The text that lies on a shape.
 * @param {Item} item
 * @param {import("../see/tree.js").Tree} tree
 */
export function labelOnShape(item, tree) {
  const shape = item.element;
  const drawing = shape instanceof SVGGeometryElement && item.closest((it) => it.tag === "svg");
  if (!drawing) return null;
  const labels =
    labelsByDrawing.get(drawing) ??
    tree
      .within(drawing)
      .filter((it) => it.tag === "text" && it.end > it.start)
      .slice(0, MAX_LABELS);
  labelsByDrawing.set(drawing, labels);
  /** @param {Item} label */
  const liesOnShape = (label) => {
    const centre = centreOf(label.rect);
    if (!holdsPoint(item.rect, centre)) return false;
    const toShape = shape.getScreenCTM()?.inverse();
    return shape.isPointInFill(DOMPoint.fromPoint(centre).matrixTransform(toShape));
  };
  return labels.find(liesOnShape) ?? null;
}
