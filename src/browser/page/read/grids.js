// Tables and ARIA grids as records: a heading for each column, and each cell under its own.

import { Flag } from "../see/control.js";
import { Hiding } from "../see/item.js";
import { gatherCells, isTable, isTitle } from "../see/tables.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */
/** @typedef {(item: Item) => string} TextOf What an item shows, less what is struck out. */
/** @typedef {{item: Item, cells: string[], index?: number}} Entry */
/**
 * `remarks` are rows that hold no record; `stated` is the least and most rows that it claims.
 * @typedef {{holder: Item, headings: string[], entries: Entry[], remarks: Item[],
 *   caption?: string, stated?: number[], cards?: boolean, fault?: string}} Collection
 */
/** @typedef {{item: Item, cells: Item[], index: number}} Line A cell is in each column it spans. */

const MAX_SPAN = 1000;
const SORT_MARKS = /^[▲▼△▽▴▾↑↓↕⇅⬍\s]+|[▲▼△▽▴▾↑↓↕⇅⬍\s]+$/g;

/**
 * @param {Item} cell
 * @param {string} name
 */
function spanOf(cell, name) {
  return Math.min(parseInt(cell.get(name) || cell.aria(name)) || 1, MAX_SPAN);
}

/** @param {Item[]} rows */
function linesOf(rows) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Map<number, Line>} A grid draws its pinned columns as rows of their own. */
  const numbered = new Map();
  /** @type {{cell: Item, left: number}[]} */
  let hanging = [];
  for (const item of rows) {
    const own = gatherCells(item, []);
    if (own.length === 0) continue;
    if (lines.at(-1)?.item.parent !== item.parent) hanging = [];
    const index = parseInt(item.aria("rowindex")) || 0;
    const start = parseInt(own[0].aria("colindex")) - 1;
    const begun = index && start >= 0 ? numbered.get(index) : undefined;
    const line = begun && !begun.cells[start] ? begun : { item, cells: [], index };
    if (line !== begun) lines.push(line);
    numbered.set(index, line);
    hanging.forEach((span, column) => {
      if (span.left-- > 0) line.cells[column] = span.cell;
    });
    let column = 0;
    for (const cell of own) {
      while (line.cells[column]) column++;
      column = (parseInt(cell.aria("colindex")) || column + 1) - 1;
      for (let part = spanOf(cell, "colspan"); part > 0; part--) {
        hanging[column] = { cell, left: spanOf(cell, "rowspan") - 1 };
        line.cells[column++] = cell;
      }
    }
  }
  return lines;
}

/**
 * Whether each of these that has text is set off as a heading is.
 * @param {Item[]} cells
 * @param {Tree} tree
 */
export function areBold(cells, tree) {
  const written = cells.filter((it) => it.end > it.start);
  /** @param {Item} cell */
  const isBold = (cell) =>
    tree
      .within(cell)
      .some((it) => it.end - it.start >= cell.end - cell.start && +it.style.fontWeight >= 600);
  return written.length > 1 && written.every(isBold);
}

/** @param {Line} line */
function isHeader({ item, cells }) {
  if (item.parent?.tag === "thead" || item.parent?.display === "table-header-group") return true;
  /** @param {Item} cell */
  const heads = (cell) => isTitle(cell) && cell.role !== "rowheader" && cell.get("scope") !== "row";
  return cells.some(heads) && cells.every((it, at) => heads(it) || (!at && it.end === it.start));
}

/**
 * What a cell without text shows: a field's value, a tick or a picture.
 * @param {Item} cell
 * @param {Tree} tree
 */
function contentOf(cell, tree) {
  return tree
    .within(cell)
    .map((it) => {
      const { control } = it;
      if (control?.isField && !(control.flags & Flag.transparent)) {
        if (!(control.flags & Flag.checkable)) return control.value;
        return control.flags & Flag.checked ? "checked" : "unchecked";
      }
      const pictures = it.tag === "img" || it.tag === "svg" || it.role === "img";
      if (!pictures || it.hiding !== Hiding.shown) return "";
      return it.get("alt") || it.aria("label") || it.get("title");
    })
    .filter(Boolean)
    .join(" ");
}

/**
 * Whether a column only offers things to do: buttons, or the same links in every row.
 * @param {Item[]} cells
 * @param {Tree} tree
 */
function onlyCommands(cells, tree) {
  const written = cells.filter((it) => it?.end > it?.start);
  const alike = written.length > 1 && new Set(written.map((it) => tree.textOf(it))).size === 1;
  /** @param {Item} item */
  const commands = ({ control }) =>
    control?.role === "button" || (alike && /^(link|clickable)$/.test(control?.role ?? ""));
  return written.every((cell) => {
    const rest = tree
      .within(cell)
      .filter(commands)
      .reduce((text, it) => text.replace(tree.textOf(it), ""), tree.textOf(cell));
    return !/[\p{L}\p{N}]/u.test(rest) && rest !== tree.textOf(cell);
  });
}

/**
 * @param {Item} holder
 * @param {Line[]} head
 * @param {Line[]} body
 * @param {Tree} tree
 * @param {TextOf} textOf
 * @returns {Collection}
 */
export function gridOf(holder, head, body, tree, textOf) {
  const width = [...head, ...body].reduce((most, it) => Math.max(most, it.cells.length), 0);
  /** @param {Line} line */
  const spansAll = ({ cells }) =>
    width > 1 && cells.length > width / 2 && cells.every((it) => it === cells[0]);
  const titles = head.filter((it) => !spansAll(it) || it.cells.length === 1);
  const headings = Array.from({ length: width }, (_, column) =>
    [...new Set(titles.map((it) => it.cells[column]))]
      .map((cell) => (cell ? textOf(cell).replace(SORT_MARKS, "") : ""))
      .filter(Boolean)
      .join(" "),
  );
  /** @param {Line} line */
  const isRemark = (line) =>
    (spansAll(line) && line.cells.length > 1) ||
    (line.cells.length === 1 && width > 2) ||
    isHeader(line) ||
    line.item.parent?.tag === "tfoot";
  const records = body.filter((it) => !isRemark(it));
  // A button in the first column is the record's name.
  const idle = headings.map(
    (heading, column) =>
      !heading &&
      column > 0 &&
      onlyCommands(
        records.map((it) => it.cells[column]),
        tree,
      ),
  );
  const entries = records.map(({ item, cells, index }) => ({
    item,
    index,
    cells: headings.map((heading, column) => {
      const cell = cells[column];
      if (!cell || idle[column] || cell === cells[column - 1]) return "";
      return cell.end > cell.start ? textOf(cell) : heading && contentOf(cell, tree);
    }),
  }));
  const caption = holder.children.find((it) => it.tag === "caption") ?? head.find(spansAll)?.item;
  const [rowCount, columnCount] = ["rowcount", "colcount"].map((it) => parseInt(holder.aria(it)));
  const others = head.length + body.length - entries.length;
  const drawn = new Set([...head, ...body].flatMap((it) => Object.keys(it.cells))).size;
  const cropped = columnCount > drawn && tree.within(holder).some((it) => it.scrolls);
  return {
    holder,
    headings,
    entries,
    remarks: body.filter(isRemark).map((it) => it.item),
    caption: caption && textOf(caption),
    stated: rowCount > 0 ? [rowCount - others, rowCount] : undefined,
    fault: cropped ? `it draws only ${drawn} of its ${columnCount} columns` : undefined,
  };
}

/**
 * @param {Tree} tree
 * @param {TextOf} textOf
 */
export function gridsIn(tree, textOf) {
  /** @param {Item} item */
  const laysOut = (item) => item.role === "presentation" || item.role === "none";
  const groups = Map.groupBy(
    tree.rows.filter((it) => !laysOut(it)),
    (row) => {
      const table = row.closest(isTable);
      if (!table || !laysOut(table)) return table ?? row.parent;
      return row.role === "row" ? row.closest((it) => isTable(it) && !laysOut(it)) : null;
    },
  );
  /** @type {Collection[]} */
  const grids = [];
  /** @type {{holder: Item, head: Line[]} | null} A header that stays put is a table of its own. */
  let bare = null;
  for (const [table, rows] of groups) {
    const body = table ? linesOf(rows) : [];
    if (!table || body.length === 0) continue;
    let count = body.findIndex((it) => !isHeader(it));
    if (count === 0 && areBold(body[0].cells, tree) && !areBold(body[1]?.cells ?? [], tree))
      count = 1;
    let head = body.splice(0, count < 0 ? body.length : count);
    let holder = table;
    if (bare && head.length === 0 && bare.holder.end === table.start) {
      grids.pop();
      head = bare.head;
      holder = bare.holder.closest((it) => it.holds(table)) ?? table;
    }
    bare = body.length === 0 ? { holder, head } : null;
    const nests = tree.within(table).some((it) => it !== table && groups.has(it));
    if (head.length > 0 || !nests) grids.push(gridOf(holder, head, body, tree, textOf));
  }
  return grids;
}
