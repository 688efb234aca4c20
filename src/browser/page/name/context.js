// The row or card that a control is in, which tells equal names apart.

import { firstInside } from "../base/dom.js";
import { clip, tidy } from "../base/strings.js";
import { hasTickers, isTicker } from "../base/watch.js";
import { isEntry, isRow } from "../see/roles.js";
import { phraseBefore } from "./nearby.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

const MAX_CONTEXT = 300;
/** Blocks that merely look alike are cards only up to this much text. */
const MAX_CARD_TEXT = 600;
const MAX_CARD_ITEMS = 40;
const LANDMARKS = new Set(["nav", "main", "aside", "header", "footer", "section", "form"]);

/**
 * @param {Item} item
 * @param {Tree} tree
 */
function makeOf(item, tree) {
  const className = item.className.split(" ")[0];
  if (className) return `${item.tag}.${className}`;
  // Plain blocks are alike if they begin alike.
  const first = item.last > item.order ? tree.items[item.order + 1] : null;
  return `${item.tag} ${first?.tag}.${first?.className.split(" ")[0]}`;
}

/**
 * Whether the block before or after it is of the same make.
 * @param {Item} item
 * @param {Tree} tree
 */
function isRepeated(item, tree) {
  if (item.display === "inline" || item.display === "table-cell") return false;
  if (item.role === "gridcell" || item.end - item.start > MAX_CARD_TEXT) return false;
  /** @param {Item | null | undefined} other */
  const resembles = (other) =>
    other?.parent === item.parent &&
    other.tag === item.tag &&
    other.end > other.start &&
    makeOf(other, tree) === makeOf(item, tree);
  return (
    resembles(tree.items[item.last + 1]) ||
    resembles(tree.items[item.order - 1]?.closest((it) => it.parent === item.parent))
  );
}

/**
 * The small panel around a button or link, where that is the only card there is.
 * @param {Item} item
 * @param {Tree} tree
 */
function loneCardOf(item, tree) {
  for (let card = item.parent; card?.parent?.parent; card = card.parent) {
    if (card.end - card.start > MAX_CONTEXT || card.last - card.order > MAX_CARD_ITEMS) break;
    if (card.tag === "svg") break;
    // A link in a sentence is no card's.
    if (item.display === "inline" && item.tag === "a" && card === item.parent && card.tag === "p")
      break;
    const controls = tree.within(card).filter((it) => it.control && !it.control.isRegion);
    if (controls.some((it) => it.control?.isField)) break;
    const theirs = controls.reduce((sum, it) => sum + it.end - it.start, 0);
    if (theirs < card.end - card.start) return card;
    if (card.scrolls || card.layer === card || LANDMARKS.has(card.tag)) break;
  }
  return null;
}

/** These mark words within a phrase, and so part nothing. */
const HIGHLIGHTS = new Set(["mark", "em", "u", "wbr"]);
const BOLD = new Set(["b", "strong"]);

/**
 * `text`, the rendered text of `outer`, with a tab for each space at which a cell, line or element
 * ends. That tells "Jo Park" in "Jo Park | Sales" from the end of "Billie Jo Park".
 * @param {string} text
 * @param {Item} outer
 * @param {Tree} tree
 * @param {boolean} searched A list may wrap what was typed in any element, but keeps its size.
 */
function parted(text, outer, tree, searched = false) {
  /** @param {number} at */
  const followsWord = (at) => at > outer.start && !/[\t\n]/.test(tree.text.slice(at - 1, at + 1));
  let marked = "";
  if (outer.last > outer.order) {
    const edges = new Set();
    for (let order = outer.order + 1; order <= outer.last; order++) {
      const { tag, start, end } = tree.items[order];
      if (start - outer.start > text.length) break;
      if (start === end || HIGHLIGHTS.has(tag)) continue;
      const { display, parent } = tree.items[order];
      const inLine = searched && display === "inline";
      if (inLine && tree.items[order].style.fontSize === parent?.style.fontSize) continue;
      // Bold words are a title only where they come first.
      if (BOLD.has(tag) && followsWord(start)) continue;
      edges
        .add(start - outer.start)
        .add(start - outer.start - 1)
        .add(end - outer.start);
    }
    marked = text.replace(/ /g, (space, at) => (edges.has(at) ? "\t" : space));
  }
  return (marked || text).trim().replace(/\s+/g, (gap) => (/[\t\n]/.test(gap) ? "\t" : " "));
}

/**
 * A control's name, parted where its text begins a new line or a capitalised element of its own:
 * the title of a card or an option comes before its description.
 * @param {Control} control
 * @param {Tree} tree
 */
function partedName({ item, labels, name, role }, tree) {
  const holder = labels[0] ?? item;
  if (holder.last === holder.order || !name.includes(" ")) return "";
  const text = tree.text.slice(holder.start, Math.min(holder.end, holder.start + MAX_CONTEXT));
  const parts = parted(text, holder, tree, role === "clickable" || isEntry(item)).replace(
    /\t(?=\p{Ll})/gu,
    " ",
  );
  const fits = parts.replaceAll("\t", " ").startsWith(name.replace(/…$/, ""));
  return fits && parts.includes("\t") ? parts.slice(0, name.length - 1) + name.slice(-1) : "";
}

/**
 * Where a row's own text ends. The list that closes a branch of a tree holds other rows.
 * @param {Item} row
 */
function ownEndOf(row) {
  const list = row.tag === "li" || row.role === "treeitem" ? row.children.at(-1) : undefined;
  const nests = list && (list.tag === "ul" || list.tag === "ol" || list.role === "group");
  return nests && list.start > row.start && list.end === row.end ? list.start : row.end;
}

export class Rows {
  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    this.tickers = hasTickers() ? tree.items.filter((item) => isTicker(item.element)) : [];
    /** @type {Map<Item, Item | null>} */
    this.rows = new Map();
    /** @type {Map<Item, string>} */
    this.texts = new Map();
    /** @type {Map<Item, string[]>} For the rows of each table that has been read. */
    this.spans = new Map();
    /** @type {Map<Item, Item[]>} */
    this.cells = new Map();
  }

  /**
   * @param {Item | null} item
   * @returns {Item | null} Itself if it is a row, or else the nearest row around it.
   */
  rowFrom(item) {
    if (!item || isRow(item)) return item;
    let row = this.rows.get(item);
    if (row === undefined) {
      row = isRepeated(item, this.tree) ? item : this.rowFrom(item.parent);
      this.rows.set(item, row);
    }
    return row;
  }

  /**
   * The nearest row that says more than the item does.
   * @param {Item} item
   */
  rowOf(item) {
    let row = this.rowFrom(item.parent);
    while (row && row.end - row.start <= item.end - item.start) row = this.rowFrom(row.parent);
    return row;
  }

  /**
   * A row's text, without the digits of clocks and counters.
   * @param {Item | null} row
   */
  steadyText(row) {
    if (!row) return "";
    let text = this.texts.get(row);
    if (text === undefined) {
      const end = Math.min(ownEndOf(row), row.start + MAX_CONTEXT * 2);
      text = this.tree.text.slice(row.start, end);
      for (const ticker of this.tickers.filter((it) => row.holds(it)).reverse()) {
        const [from, to] = [ticker.start - row.start, ticker.end - row.start];
        text =
          text.slice(0, from) + text.slice(from, to).replace(/[^\p{L}\s]+/gu, "") + text.slice(to);
      }
      const cells = [...this.spanning(row), parted(text, row, this.tree)];
      this.texts.set(row, (text = clip(cells.join("\t"), MAX_CONTEXT)));
    }
    return text;
  }

  /**
   * The texts of the cells above a table's row that reach down into it.
   * @param {Item} row
   */
  spanning(row) {
    const body = row.parent;
    if (row.tag !== "tr" || !body) return [];
    if (!this.spans.has(body)) {
      this.spans.set(body, []);
      const rows = firstInside(body.element, "[rowspan]") ? body.children : [];
      rows.forEach((upper, index) => {
        for (const cell of upper.children) {
          for (const lower of rows.slice(index + 1, index + (Number(cell.get("rowspan")) || 1)))
            this.spans.set(lower, [...(this.spans.get(lower) ?? []), this.tree.textOf(cell)]);
        }
      });
    }
    return this.spans.get(row) ?? [];
  }

  /**
   * The text of the line of a CSS grid in which an item is a cell, where no element holds that line.
   * @param {Item} item
   */
  gridLineOf(item) {
    const cell = item.closest((it) => it.parent?.display.endsWith("grid"), 2);
    if (!cell?.parent || cell.end - cell.start > item.end - item.start) return "";
    let cells = this.cells.get(cell.parent);
    if (!cells) this.cells.set(cell.parent, (cells = cell.parent.children));
    /** @param {Item | undefined} other */
    const isBeside = (other) =>
      other !== undefined && other.rect.top < cell.rect.bottom && other.rect.bottom > cell.rect.top;
    let first = cells.indexOf(cell);
    let last = first;
    while (isBeside(cells[first - 1])) first--;
    while (isBeside(cells[last + 1])) last++;
    const line = cells.slice(first, last + 1);
    if (line.length * 2 > cells.length || line.every((it) => it.tag === cell.tag && it.control))
      return "";
    const texts = line.map((it) => this.tree.textOf(it)).filter(Boolean);
    return texts.length > 1 ? clip(texts.join("\t"), MAX_CONTEXT) : "";
  }

  /**
   * Widens each twin's row to all that it does not share with the twins beside it.
   * @param {Control[]} twins
   * @param {boolean} keeping Whether those that have a row keep it.
   */
  tellApart(twins, keeping = false) {
    twins.forEach((control, index) => {
      if (keeping && control.context !== "") return;
      const { item } = control;
      const [before, after] = [twins[index - 1]?.item, twins[index + 1]?.item];
      let own = item;
      while (
        own.parent &&
        !(before && own.parent.holds(before)) &&
        !(after && own.parent.holds(after))
      ) {
        own = own.parent;
      }
      if (own.end - own.start > item.end - item.start) {
        control.row = own;
        control.context = this.steadyText(own);
      } else if (item.element instanceof SVGElement) {
        // A drawing has no reading order.
        control.context = "";
      } else if (!control.row || control.row.end - control.row.start > MAX_CONTEXT) {
        const lead = phraseBefore(this.tree, before?.end ?? own.parent?.start ?? 0, item.start);
        if (lead) control.context = `${tidy(lead)}\t${this.tree.textOf(item)}`.trim();
      }
    });
    if (this.tickers.length === 0) return;
    // Where only the changing digits differ, they are what the rows are known by.
    for (const control of alike(twins, (it) => it.context).flat()) {
      const { row } = control;
      if (!row) continue;
      const text = this.tree.text.slice(row.start, Math.min(row.end, row.start + MAX_CONTEXT * 2));
      control.context = clip(parted(text, row, this.tree), MAX_CONTEXT);
    }
  }
}

/**
 * The groups of two or more controls that have the same key.
 * @param {Control[]} controls
 * @param {(control: Control) => string} keyOf
 */
function alike(controls, keyOf) {
  return [...Map.groupBy(controls, keyOf).values()].filter((group) => group.length > 1);
}

/**
 * @param {Control[]} controls
 * @param {Rows} rows
 */
export function giveContexts(controls, rows) {
  const placed = controls.filter((control) => !control.isRegion);
  for (const control of placed) {
    control.row = rows.rowOf(control.item) ?? loneCardOf(control.item, rows.tree);
    control.context = rows.gridLineOf(control.item) || rows.steadyText(control.row);
  }
  for (const namesakes of alike(placed, (control) => control.name)) {
    for (const twins of alike(namesakes, (control) => control.context)) rows.tellApart(twins);
    if (namesakes.some((control) => control.context !== "")) rows.tellApart(namesakes, true);
  }
  for (const control of placed) {
    if (tidy(control.context) === control.name) control.context = "";
    control.partedName = partedName(control, rows.tree);
  }
}
