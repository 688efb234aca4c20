// The month that a day cell belongs to.

import { asPattern, tidy } from "../base/strings.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */
/** @typedef {{first: number, last: number, month: number, year: number, caption: string}} Sheet */

const DAY = /^\d\d?$/;
/** The days of a month in order, each perhaps with a note such as a price. */
const MONTH_OF_DAYS =
  /(?<=^|\s)0?1\s(?:\S+\s)??0?2\s(?:\S+\s)??0?3\s[^]*?\s27\s(?:\S+\s)??28(?:\s(?:\S+\s)??29(?:\s30(?:\s31)?)?)?(?=\s|$)/;
const YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;
const MAX_SHEET_TEXT = 600;

/**
 * @param {number} year
 * @param {number} month From 0, and may overflow into the year.
 * @param {Intl.DateTimeFormatOptions} options
 * @param {string} language
 */
function formatMonth(year, month, options, language) {
  return new Date(year, month).toLocaleDateString(language, { calendar: "gregory", ...options });
}

/** @type {Map<string, RegExp[]>} */
const patternsByLanguage = new Map();

/** @param {string} language */
function monthPatterns(language) {
  const patterns =
    patternsByLanguage.get(language) ??
    Array.from({ length: 12 }, (_, month) => {
      const long = formatMonth(2000, month, { month: "long" }, language);
      const short = formatMonth(2000, month, { month: "short" }, language).replace(/\.$/, "");
      return new RegExp(`(?<![a-z\\d])(${asPattern(long)}|${asPattern(short)})(?![a-z])`, "i");
    });
  patternsByLanguage.set(language, patterns);
  return patterns;
}

function pageLanguage() {
  try {
    return Intl.getCanonicalLocales(document.documentElement.lang)[0];
  } catch {
    return navigator.language;
  }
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
    this.language = "en";
  }

  /**
   * The words above a grid of days, the nearest first, with what its month and year fields show.
   * @param {Item} grid
   * @param {number} first
   */
  captionsOf(grid, first) {
    const around = grid.closest(
      (it) => this.wordsAbove(it, grid, first).some((words) => YEAR.test(words)),
      5,
    );
    return this.wordsAbove(around ?? grid.parent ?? grid, grid, first);
  }

  /**
   * @param {Item} around
   * @param {Item} grid
   * @param {number} first
   */
  wordsAbove(around, grid, first) {
    const lines = this.tree.text.slice(Math.max(around.start, first - 200), first).split("\n");
    const fields = this.controls.filter(
      (it) => it.isField && around.holds(it.item) && it.item.order < grid.last,
    );
    return [grid.aria("label"), ...lines.reverse(), ...fields.map((it) => it.value).reverse()];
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
    sheet = days
      ? this.readSheet(item, item.start + days.index, days[0].length)
      : this.sheetAround(item.parent);
    this.sheets.set(item, sheet);
    return sheet;
  }

  /**
   * @param {Item} grid
   * @param {number} first
   * @param {number} length
   * @returns {Sheet}
   */
  readSheet(grid, first, length) {
    const captions = this.captionsOf(grid, first);
    const dated = captions.find((words) => YEAR.test(words)) ?? "";
    const year = Number(YEAR.exec(dated)?.[0] ?? NaN);
    const sheet = { first, last: first + length, month: -1, year, caption: tidy(dated) };
    for (const words of captions) {
      for (const language of [pageLanguage(), "en"]) {
        const month = monthPatterns(language).findIndex((pattern) => pattern.test(words));
        if (month < 0) continue;
        this.language = language;
        return { ...sheet, month };
      }
    }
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
    const shift = Number(item.start >= sheet.last) - Number(item.end <= sheet.first);
    if (sheet.month < 0) return shift === 0 ? sheet.caption : "";
    /** @type {Intl.DateTimeFormatOptions} */
    const options = sheet.year ? { month: "long", year: "numeric" } : { month: "long" };
    return formatMonth(sheet.year || 2000, sheet.month + shift, options, this.language);
  }
}
