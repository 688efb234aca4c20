// The rows of tables and grids, with each cell in its column.

import { Hiding } from "./item.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */
/**
 * A cell is in the first of the columns that it spans. `headings` has one for each column.
 * @typedef {{item: Item, cells: (Item | null)[], headings: (Item | null)[], titled: boolean}} Row
 */

const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader"]);
const MAX_SPAN = 50;

/** @param {Item} item */
export function isTable({ tag, role, display }) {
  return tag === "table" || /^(table|grid|treegrid)$/.test(role) || display.endsWith("table");
}

/** @param {Item} cell */
export function isTitle({ tag, role }) {
  return tag === "th" || role === "columnheader" || role === "rowheader";
}

/**
 * @param {Item} holder
 * @param {Item[]} cells
 */
export function gatherCells(holder, cells) {
  for (const kid of holder.kids) {
    if (typeof kid === "string" || kid.hiding === Hiding.absent) continue;
    const { tag, display, role } = kid;
    if (tag === "td" || tag === "th" || display === "table-cell" || CELL_ROLES.has(role))
      cells.push(kid);
    else gatherCells(kid, cells);
  }
  return cells;
}

/**
 * @param {Item} cell
 * @param {string} name
 */
function spanOf(cell, name) {
  if (!cell.signature.includes(`${name}=`)) return 1;
  return Math.min(parseInt(cell.get(name) || cell.aria(name)) || 1, MAX_SPAN);
}

export class Tables {
  /** @param {Tree} tree */
  constructor({ rows }) {
    /** @type {Row[]} Those that hold no other row. */
    this.rows = [];
    /** @type {Map<Item | null, {spans: number[], headings: (Item | null)[], titled: boolean}>} */
    const tables = new Map();
    /** @type {(Item | null)[]} Those of the row before, if it is a row of headings. */
    let lastHeadings = [];
    rows.forEach((item, index) => {
      const holder = item.closest(isTable) ?? item.parent;
      const own = gatherCells(item, []);
      // A header that stays in place is a table of its own, perhaps with a cell over the scroll bar.
      const headed = [0, 1].includes(lastHeadings.length - own.length) && !own.some(isTitle);
      const table = tables.get(holder) ?? {
        spans: [],
        headings: headed ? lastHeadings : [],
        titled: false,
      };
      tables.set(holder, table);
      const heads =
        own.length > 1 &&
        (item.parent?.tag === "thead" ||
          (own.some(isTitle) &&
            own.every((it, at) => isTitle(it) || (at === 0 && it.end === it.start))));
      const above = table.spans;
      const headings = heads ? [...table.headings] : table.headings;
      table.spans = above.map((it) => it - 1);
      /** @type {(Item | null)[]} */
      const cells = [];
      for (const cell of own) {
        while (above[cells.length] > 0) cells.push(null);
        const [width, height] = [spanOf(cell, "colspan"), spanOf(cell, "rowspan")];
        for (let part = 0; part < width; part++) {
          if (height > 1) table.spans[cells.length] = height - 1;
          if (heads) headings[cells.length] = cell;
          cells.push(part === 0 ? cell : null);
        }
      }
      while (above[cells.length] > 0) cells.push(null);
      table.headings = headings;
      lastHeadings = heads ? headings : [];
      table.titled ||= heads || own.some((it) => isTitle(it) || it.role === "gridcell");
      if (own.length > 0 && !(rows[index + 1] && item.holds(rows[index + 1])))
        this.rows.push({ item, cells, headings: heads ? [] : headings, titled: table.titled });
    });
  }

  /**
   * The heading of the column that an item is in.
   * @param {Item} item
   */
  headingOver(item) {
    const { rows } = this;
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (rows[middle].item.order <= item.order) low = middle;
      else high = middle - 1;
    }
    const row = rows[low];
    if (!row?.item.holds(item)) return null;
    return row.headings[row.cells.findIndex((cell) => cell?.holds(item))] ?? null;
  }
}
