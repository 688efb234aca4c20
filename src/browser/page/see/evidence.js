// The page's text as it is reported: a table's row on one line, and nothing that is struck out.

import { tidy } from "../base/strings.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

/** Stands in for each struck character, so that every item's span still holds. */
const GAP = "\uffff";
const STRUCK_LINE = /(^|\n)[ \uffff]*\uffff *(?=\n|$)/g;
const STRUCK_WORDS = / ?\uffff[\uffff ]*/g;
/** A cell with more text than this lays out a part of the page. */
const MAX_CELL = 600;

/** @param {string} text */
export function withoutGaps(text) {
  if (!text.includes(GAP)) return text;
  return text.replace(STRUCK_LINE, "").replace(STRUCK_WORDS, (gap, at, all) => {
    const inLine = /\S/.test(all[at - 1] ?? "") && /\S/.test(all[at + gap.length] ?? "");
    return inLine ? " " : "";
  });
}

/**
 * What a line through an item crosses: not the boxes of their own that lie in it.
 * @param {Item} item
 * @param {Tree} tree
 * @returns {number[][]}
 */
function crossedSpans(item, tree) {
  const spans = [[item.start, item.end]];
  for (const inner of item.tag === "del" ? [] : tree.within(item).slice(1)) {
    const span = spans[spans.length - 1];
    const spared = inner.display.startsWith("inline-") || inner.layer === inner;
    if (!spared || inner.start < span[0] || inner.styling?.strikes) continue;
    span[1] = inner.start;
    spans.push([inner.end, item.end]);
  }
  return spans;
}

export class Evidence {
  /** @param {Tree} tree */
  constructor(tree) {
    this.rows = tree.tables.rows;
    this.text = "";
    /** The passages that are struck out, a line each. */
    this.struck = "";
    const spans = tree.struck.flatMap((it) => crossedSpans(it, tree));
    for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
      const from = Math.max(start, this.text.length);
      if (from >= end) continue;
      const words = tree.text.slice(from, end);
      this.text += tree.text.slice(this.text.length, from) + words.replace(/[^\n\t ]/g, GAP);
      this.struck += `${tidy(words)}\n`;
    }
    this.text += tree.text.slice(this.text.length);
  }

  /**
   * @param {import("./tables.js").Row} row
   * @returns {string | null} Null for a row that only lays things out.
   */
  lineOf({ item, cells, titled }) {
    let [line, reached] = ["", item.start];
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (column > 0) line += "\t";
      if (!cell || cell.end === cell.start) continue;
      if (cell.start !== reached) return null;
      reached = cell.end;
      const words = withoutGaps(this.text.slice(cell.start, cell.end)).trim();
      const broken = words.includes("\n") || words.includes("\t");
      if (broken && (!titled || words.length > MAX_CELL || cells.length < 2)) return null;
      line += broken ? tidy(words) : words;
    }
    return reached === item.end ? line : null;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  between(start, end) {
    let text = "";
    for (const row of this.rows) {
      const { item } = row;
      if (item.start < start || item.end > end || item.end === item.start) continue;
      const line = this.lineOf(row);
      if (line === null) continue;
      text += `${withoutGaps(this.text.slice(start, item.start))}\n${line}`;
      start = item.end;
    }
    // Tabs stay, since they may stand for empty cells.
    return (text + withoutGaps(this.text.slice(start, end))).replace(/^[ \n]+/, "");
  }
}
