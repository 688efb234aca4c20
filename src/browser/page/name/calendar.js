// The caption of the month that a day cell belongs to. Which month that names is for core to read.

import { tidy } from "../base/strings.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */
/** @typedef {{first: number, last: number, caption: string}} Sheet */

const DAY = /^\d\d?$/;
/** The days of a month in order, each perhaps with a note such as a price. */
const MONTH_OF_DAYS =
  /(?<=^|\s)0?1\s(?:\S+\s)??0?2\s(?:\S+\s)??0?3\s[^]*?\s27\s(?:\S+\s)??28(?:\s(?:\S+\s)??29(?:\s30(?:\s31)?)?)?(?=\s|$)/;
const YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;
const MAX_SHEET_TEXT = 600;

const WORD = /\p{L}{3}|\p{Script=Han}/u;
const DAYS_OF_WEEK = 7;

/**
 * Without the names of the weekdays, be they one line or seven.
 * @param {string[]} lines
 */
function withoutWeekdays(lines) {
  const week = lines.slice(-DAYS_OF_WEEK);
  const listed = week.length === DAYS_OF_WEEK && week.every((it) => /^[\p{L}.]{1,4}$/u.test(it));
  const rest = listed ? lines.slice(0, -DAYS_OF_WEEK) : lines;
  return rest.filter((line) => line.split(" ").length < DAYS_OF_WEEK);
}

export class Calendars {
  /**
   * @param {Tree} tree
   * @param {Control[]} controls
   */
  constructor(tree, controls) {
    this.tree = tree;
    this.controls = controls;
    /** @type {Map<Item, Sheet | null>} */
    this.sheets = new Map();
  }

  /**
   * The words above a grid of days, with what its month and year fields show.
   * @param {Item} grid
   * @param {number} first
   */
  captionOf(grid, first) {
    const hasYear = (/** @type {string} */ words) => YEAR.test(words);
    const around = grid.closest((it) => this.wordsAbove(it, grid, first).some(hasYear), 5);
    const pieces = this.wordsAbove(around ?? grid.parent ?? grid, grid, first);
    const at = pieces.findLastIndex(hasYear);
    if (at < 0) return pieces.findLast((words) => WORD.test(words)) ?? "";
    if (!/^\d+$/.test(pieces[at])) return pieces[at];
    const month = [pieces[at + 1], pieces[at - 1]].find((words) => WORD.test(words ?? ""));
    return tidy(`${month ?? ""} ${pieces[at]}`);
  }

  /**
   * The surest last.
   * @param {Item} around
   * @param {Item} grid
   * @param {number} first
   */
  wordsAbove(around, grid, first) {
    const above = this.tree.text.slice(Math.max(around.start, first - 200), first).split("\n");
    // The days of the month before may have a line, or a line each.
    const lines = above.map(tidy).filter((line) => !/^(\d\d?( |$))*$/.test(line));
    const fields = this.controls.filter(
      (it) => it.isField && around.holds(it.item) && it.item.order < grid.last,
    );
    for (const field of fields) field.namesOthers = true;
    const pieces = [...fields.map((it) => it.value), ...withoutWeekdays(lines), grid.aria("label")];
    return pieces.filter(Boolean);
  }

  /**
   * @param {Item | null} item
   * @returns {Sheet | null}
   */
  sheetAround(item) {
    if (!item || item.end - item.start > MAX_SHEET_TEXT) return null;
    let sheet = this.sheets.get(item);
    if (sheet !== undefined) return sheet;
    const days =
      item.end - item.start > 60 && MONTH_OF_DAYS.exec(this.tree.text.slice(item.start, item.end));
    const first = days ? item.start + days.index : 0;
    sheet = days
      ? { first, last: first + days[0].length, caption: this.captionOf(item, first) }
      : this.sheetAround(item.parent);
    this.sheets.set(item, sheet);
    return sheet;
  }

  /**
   * Such as "March 2027", or "" for what is no day of a calendar.
   * @param {Item} item
   */
  monthOf(item) {
    if (item.end === item.start || item.end - item.start > 16) return "";
    const sheet = DAY.test(this.tree.textOf(item).split(" ")[0]) && this.sheetAround(item.parent);
    if (!sheet) return "";
    // A sheet also shows the last days of the month before, and the first of the next.
    if (item.end <= sheet.first) return "the month before";
    return item.start >= sheet.last ? "the month after" : sheet.caption;
  }
}
