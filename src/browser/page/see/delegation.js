// One listener on a list often serves all its entries.

import { Hiding } from "./item.js";

/** @typedef {import("./item.js").Item} Item */

const LISTS = new Set(["ul", "ol", "menu", "table", "tbody"]);
/** Cells no longer than this are choices in themselves, such as days or seats. */
const MAX_CHOICE_LENGTH = 4;

/** @param {Item} item */
function shownChildren(item) {
  return item.children.filter((child) => child.hiding === Hiding.shown);
}

/** @param {Item[]} items */
function areAlike(items) {
  if (items.some((item) => item.tag !== items[0].tag)) return false;
  const kinds = items.map((item) => item.className.split(" ")[0]);
  const plain = kinds[0] === "";
  const worded = items.every((item) => item.end > item.start);
  // A card is also a few plain blocks, and an icon a few plain shapes.
  const enough = plain ? worded && items.length >= 3 : items.length >= (worded ? 2 : 4);
  return enough && kinds.every((kind) => kind === kinds[0]);
}

/**
 * The entries that an item with a listener or a pointing hand stands for; none if it is one thing.
 * @param {Item} item
 * @returns {Item[]}
 */
export function entriesOf(item) {
  if (item.last === item.order) return [];
  const children = shownChildren(item);
  if (children.length === 0 || item.tag === "tr" || item.role === "row") return [];
  if (item.tag === "table") return children.filter((it) => it.tag === "tbody").flatMap(entriesOf);
  if (item.kids.some((kid) => typeof kid === "string" && kid.trim() !== "")) return [];
  if (!LISTS.has(item.tag) && !areAlike(children)) {
    const lists = children.length === 1 ? children : children.filter((it) => LISTS.has(it.tag));
    return item.cursor === "pointer" && children.length > 1 ? [] : lists.flatMap(entriesOf);
  }
  return children.flatMap((child) => {
    const cells = shownChildren(child);
    const terse = cells.every((cell) => cell.end - cell.start <= MAX_CHOICE_LENGTH);
    return cells.length > 2 && terse ? cells.filter((cell) => cell.end > cell.start) : child;
  });
}
