// A list that opens under the resting pointer takes it to be on an entry, and some go back to that
// entry at its first move. A hand moves a little before it arrives elsewhere; so must we.

/** @typedef {import("../base/geometry.js").Point} Point */

/** @type {{element: Element, at: Point} | null} What came under the pointer since it last moved. */
let arrival = null;

export function followPointer() {
  const options = { capture: true, passive: true };
  /** @param {PointerEvent} event */
  const onOver = (event) => {
    const [element] = event.composedPath();
    if (!event.isTrusted || !(element instanceof Element)) return;
    arrival = { element, at: { x: event.clientX, y: event.clientY } };
  };
  addEventListener("pointerover", onOver, options);
  addEventListener("pointermove", () => (arrival = null), options);
}

/**
 * Where the pointer rests, measured from `point`, if that is on another part of the target's popup.
 * @param {import("../see/control.js").Control} control
 * @param {import("../see/tree.js").Tree} tree
 * @param {Point} point
 * @returns {Point | undefined}
 */
export function restingOffset({ face }, tree, point) {
  const under = arrival && face.layer && tree.itemAround(arrival.element);
  if (!arrival || !under || !face.layer?.holds(under) || face.holds(under)) return undefined;
  return { x: arrival.at.x - point.x, y: arrival.at.y - point.y };
}
