// What only its place on the screen ties to a label.

import { hasWords } from "../base/strings.js";

/** @typedef {import("../base/geometry.js").Edges} Edges */
/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

/** By this much one neighbour must be the nearer, for a reader to go by that. */
const CLEARLY_PX = 8;
const MAX_NODES = 20;
const FIGURE = /^\P{L}{0,4}\d\P{L}*\p{L}{0,3}$/u;

/** @param {Node} node */
function inkOf(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/**
 * Infinite unless they are side by side, or one is above the other.
 * @param {Edges} one
 * @param {Edges | undefined} other
 */
function gapBetween(one, other) {
  if (!other) return Infinity;
  const across = Math.max(one.left - other.right, other.left - one.right);
  const down = Math.max(one.top - other.bottom, other.top - one.bottom);
  return across >= 0 && down >= 0 ? Infinity : Math.max(across, down);
}

/**
 * The box of the nearest words on one side of an item.
 * @param {Item} item
 * @param {Item} around
 * @param {"previousNode" | "nextNode"} way
 */
function wordsBeside(item, around, way) {
  const walker = document.createTreeWalker(around.element, NodeFilter.SHOW_TEXT);
  walker.currentNode = item.element;
  for (let count = 0, node; count < MAX_NODES && (node = walker[way]()); count++) {
    const box = hasWords(node.textContent ?? "") ? inkOf(node) : undefined;
    if (box?.width) return box;
  }
  return undefined;
}

/**
 * Whether a checkbox with words on both sides goes with those before it; undefined if nothing tells.
 * @param {Control[]} controls
 * @param {number} index
 * @param {Item} around
 * @param {Tree} tree
 */
export function followsItsWords(controls, index, around, tree) {
  const { item, role, face } = controls[index];
  // A table's columns are as wide as they are.
  if (tree.text[item.end] === "\t") return undefined;
  const [before, after] = /** @type {const} */ (["previousNode", "nextNode"]).map((way) => {
    const box = wordsBeside(item, around, way);
    const inLine = box && box.top < face.rect.bottom && box.bottom > face.rect.top;
    return inLine ? gapBetween(face.rect, box) : Infinity;
  });
  if (before === Infinity || after === Infinity) return undefined;
  if (Math.abs(before - after) > CLEARLY_PX) return before < after;
  // In an even row, the last box has words on one side only.
  let last = index;
  while (controls[last + 1]?.role === role && around.holds(controls[last + 1].item)) last++;
  return last > index ? !hasWords(tree.text.slice(controls[last].item.end, around.end)) : undefined;
}

/**
 * The first line of the block beside a switch, where smaller type goes on to describe it.
 * @param {Control} control
 * @param {Item} around
 * @param {Tree} tree
 */
export function titleBeside({ item, face }, around, tree) {
  const block = around.children.findLast((it) => it.last < item.order && it.end > it.start);
  if (!block || block.rect.bottom <= face.rect.top || block.last - block.order > MAX_NODES)
    return "";
  const lines = tree.text.slice(block.start, block.end).trim().split("\n");
  const writers = tree
    .within(block)
    .filter(
      (it) => it.end > it.start && it.kids.some((kid) => typeof kid === "string" && hasWords(kid)),
    );
  if (lines.length < 2 || writers.length < 2) return "";
  const [title, rest] = [writers[0].style, writers[writers.length - 1].style];
  const lesser =
    parseFloat(rest.fontSize) < parseFloat(title.fontSize) ||
    Number(rest.fontWeight) < Number(title.fontWeight);
  return lesser ? lines[0] : "";
}

/**
 * The figure that stands before its caption, in a run of tiles that no element holds apart.
 * @param {Item} caption
 * @param {Tree} tree
 */
export function figureOver(caption, tree) {
  const run = caption.parent?.children ?? [];
  /** @param {Item | undefined} it */
  const isFigure = (it) => it !== undefined && FIGURE.test(tree.textOf(it));
  const at = run.indexOf(caption);
  const [figure, next] = [run[at - 1], run[at + 1]];
  const leads = /^(dt|th|td|label|h\d)$/.test(caption.tag) || tree.textOf(caption).includes(":");
  if (leads || caption.display === "inline" || !isFigure(figure) || isFigure(caption)) return "";
  const own = inkOf(caption.element);
  const before = gapBetween(own, inkOf(figure.element));
  const after = gapBetween(own, next && inkOf(next.element));
  const even = Math.abs(before - after) <= CLEARLY_PX;
  const above = even ? isFigure(run[0]) && !isFigure(run.at(-1)) : before < after;
  return above ? tree.textOf(figure) : "";
}
