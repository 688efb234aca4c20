/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */
/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Edges} a
 * @param {Edges} b
 * @returns {Edges}
 */
export function intersection(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/**
 * @param {Edges} a
 * @param {Edges} b
 */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {Edges} edges */
export function isEmpty(edges) {
  return edges.right <= edges.left || edges.bottom <= edges.top;
}

/**
 * Too thin for a person to see or press.
 * @param {Edges} edges
 */
export function isSpeck(edges) {
  return edges.right - edges.left < 2 || edges.bottom - edges.top < 2;
}

/** @param {Edges} edges */
export function sizeOf(edges) {
  return isEmpty(edges) ? 0 : (edges.right - edges.left) * (edges.bottom - edges.top);
}

/**
 * @param {Edges} edges
 * @returns {Point}
 */
export function centreOf(edges) {
  return { x: (edges.left + edges.right) / 2, y: (edges.top + edges.bottom) / 2 };
}

/**
 * @param {Edges} edges
 * @param {Point} point
 */
export function holdsPoint(edges, { x, y }) {
  return x >= edges.left && x < edges.right && y >= edges.top && y < edges.bottom;
}

/**
 * A plain copy, since each read of a `DOMRect` is a call into the browser.
 * @param {DOMRect} rect
 * @returns {Edges}
 */
export function edgesOf(rect) {
  return { left: rect.left, top: rect.top, right: rect.right, bottom: rect.bottom };
}

/** @returns {Edges} */
export function viewport() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/**
 * @param {Edges} a
 * @param {Edges} b
 */
export function samePlace(a, b) {
  const drift = Math.abs(a.left - b.left) + Math.abs(a.top - b.top);
  return drift + Math.abs(a.right - b.right) + Math.abs(a.bottom - b.bottom) < 0.5;
}
