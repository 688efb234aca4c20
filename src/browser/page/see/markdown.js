// The page as compact Markdown, with each control's ref.

import { numberOf } from "../base/refs.js";
import { clip, tidy } from "../base/strings.js";
import { Flag } from "./control.js";
import { frameNumberOf } from "./frames.js";
import { Hiding } from "./item.js";
import { isHeading } from "./roles.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./item.js").Item} Item */

// Control characters stand for what tidying must not touch; the page's own are removed.
const INDENT = "\x01";
const BLANK_LINE = "\x02";
const FRAME = "\x03";
// eslint-disable-next-line no-control-regex
const RESERVED = /[\x01-\x03]/g;
const MAX_OPTIONS = 12;
const STATE_WORDS = /** @type {const} */ ([
  [Flag.checked, "checked"],
  [Flag.selected, "selected"],
  [Flag.expanded, "expanded"],
  [Flag.disabled, "disabled"],
  [Flag.required, "required"],
  [Flag.invalid, "invalid"],
]);
const EMPHASIS = new Map([
  ["b", "**"],
  ["strong", "**"],
  ["em", "*"],
  ["del", "~~"],
  ["s", "~~"],
]);
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader"]);

/**
 * So that a page's text cannot pose as a control, a link or markup.
 * @param {string} text
 */
function escaped(text) {
  return text
    .replace(RESERVED, "")
    .replace(/\s+/g, " ")
    .replace(/[\\[\]`]|<(?=[a-z/!])/gi, "\\$&");
}

/** @param {string} text */
function quoted(text) {
  return `"${escaped(text).replaceAll('"', '\\"')}"`;
}

/** @param {string} text */
function lines(text) {
  return text.split("\n").map(tidy).filter(Boolean);
}

/** @param {string} text */
function oneLine(text) {
  return tidy(text.replaceAll(BLANK_LINE, " ").replaceAll(INDENT, " "));
}

/** @param {string} text */
function paragraph(text) {
  return `\n${BLANK_LINE}\n${text}\n${BLANK_LINE}\n`;
}

/**
 * @param {Item} item
 * @returns {string} Its visible text, with its spaces and line breaks.
 */
function verbatim(item) {
  if (item.tag === "br") return "\n";
  const parts = item.kids.map((kid) =>
    typeof kid !== "string" ? verbatim(kid) : item.hiding ? "" : kid,
  );
  const text = parts.join("").replace(RESERVED, "");
  return item.display === "block" && text !== "" && !text.endsWith("\n") ? `${text}\n` : text;
}

/**
 * A run of backticks longer than any in `code`.
 * @param {string} code
 * @param {number} least
 */
function fenceFor(code, least) {
  const runs = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

class Writer {
  /**
   * @param {import("./scan.js").Scan} scan
   * @param {string} prefix What this frame's refs begin with.
   */
  constructor(scan, prefix) {
    this.scan = scan;
    this.prefix = prefix;
    this.frames = new Set(scan.frames.map((frame) => frame.item));
  }

  /**
   * @param {Control} control
   * @param {boolean} named
   */
  tag(control, named) {
    const { flags, options, value, name } = control;
    const parts = [this.prefix + numberOf(control.item.element)];
    if (control.role !== "link" || named) parts.push(control.role);
    if (named && name) parts.push(quoted(name));
    if (value) parts.push(`= ${quoted(clip(value, 200))}`);
    for (const [flag, word] of STATE_WORDS) if (flags & flag) parts.push(word);
    if (control.coveredBy) parts.push("covered");
    if (options.length > 0) {
      const more = options.length > MAX_OPTIONS ? `, ${options.length - MAX_OPTIONS} more` : "";
      parts.push(
        `(${options
          .slice(0, MAX_OPTIONS)
          .map(([label]) => quoted(label))
          .join(", ")}${more})`,
      );
    }
    return `[${parts.join(" ")}]`;
  }

  /**
   * @param {Item} item
   * @param {Control} control
   */
  control(item, control) {
    const inside = this.scan.tree.within(item).slice(1);
    const large = item.end - item.start > 100 || inside.some((it) => it.control || isHeading(it));
    if (control.role === "link" && control.href && !control.href.startsWith("javascript:")) {
      const url = control.href.replace(/[()\s]/g, (it) => `%${it.charCodeAt(0).toString(16)}`);
      const link = `(${url})${this.tag(control, false)}`;
      if (large) return `\n${this.inside(item)}\n[link]${link}\n`;
      return `[${escaped(this.scan.tree.textOf(item) || control.name)}]${link}`;
    }
    if (large || control.isRegion)
      return ` ${this.tag(control, control.isRegion)} ${this.plain(item)}`;
    const shown = this.scan.tree.textOf(item);
    const unsaid = control.name.includes(shown) || control.value === shown ? "" : escaped(shown);
    return ` ${this.tag(control, true)} ${unsaid}`;
  }

  /** @param {Item} item */
  inside(item) {
    let text = "";
    for (const kid of item.kids) {
      if (typeof kid !== "string") text += this.write(kid);
      else if (item.hiding === Hiding.shown) text += escaped(kid);
    }
    return text;
  }

  /** @param {Item} list */
  list(list) {
    let number = list.element instanceof HTMLOListElement ? list.element.start : NaN;
    const entries = list.kids.map((kid) => {
      if (typeof kid === "string") return list.hiding ? "" : escaped(kid);
      const body = lines(this.write(kid).replaceAll(BLANK_LINE, ""));
      if (kid.tag !== "li" || body.length === 0) return body.join("\n");
      const bullet = Number.isNaN(number) ? "- " : `${number++}. `;
      return bullet + body.join(`\n${INDENT.repeat(bullet.length)}`);
    });
    return paragraph(entries.join("\n"));
  }

  /**
   * @param {Item} table
   * @returns {string | null} Null for a table that only lays things out.
   */
  table(table) {
    const inside = this.scan.tree.within(table).slice(1);
    if (
      table.role === "presentation" ||
      inside.some((it) => it.tag === "table" || this.frames.has(it))
    )
      return null;
    const rows = inside
      .filter((it) => (it.tag === "tr" || it.role === "row") && it.hiding === Hiding.shown)
      .map((row) => {
        const cells =
          row.tag === "tr"
            ? row.children
            : this.scan.tree.within(row).filter((it) => CELL_ROLES.has(it.role));
        const texts = cells
          .filter((cell) => cell.hiding !== Hiding.absent)
          .flatMap((cell) => {
            const span =
              cell.element instanceof HTMLTableCellElement ? Math.min(cell.element.colSpan, 20) : 1;
            return [oneLine(this.write(cell)).replaceAll("|", "\\|"), ...Array(span - 1).fill("")];
          });
        if (row.control && texts.length > 0)
          texts[0] = `${this.tag(row.control, false)} ${texts[0]}`;
        return texts;
      })
      .filter((cells) => cells.length > 0);
    const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
    if (width < 2) return null;
    const head = [...rows[0], ...Array(width - rows[0].length).fill("")];
    const all = [head, Array(width).fill("---"), ...rows.slice(1)];
    const caption = table.children.find((it) => it.tag === "caption");
    const grid = paragraph(all.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
    return caption ? this.write(caption) + grid : grid;
  }

  /** @param {Item} item */
  codeBlock(item) {
    const code = verbatim(item).trimEnd();
    const controls = this.scan.tree
      .within(item)
      .flatMap((it) => (it.control && it !== item ? this.tag(it.control, true) : []));
    const fence = fenceFor(code, 3);
    const classes = [item, ...item.children].map((it) => it.className).join(" ");
    const language = /\blang(?:uage)?-([\w+#]+)/.exec(classes)?.[1] ?? "";
    const kept = code.replaceAll("\t", "    ").replaceAll(" ", INDENT).replace(/^$/gm, INDENT);
    return code ? paragraph(`${fence}${language}\n${kept}\n${fence}\n${controls.join(" ")}`) : "";
  }

  /**
   * An item, leaving aside that it may be a control.
   * @param {Item} item
   * @returns {string}
   */
  plain(item) {
    const { tag, role } = item;
    if (item.hiding !== Hiding.shown) return this.inside(item);
    if (tag === "br") return "\n";
    if (tag === "hr") return paragraph("---");
    if (tag === "img") return item.get("alt") && `![${escaped(clip(item.get("alt"), 200))}]`;
    if (tag === "pre") return this.codeBlock(item);
    if (tag === "ul" || tag === "ol") return this.list(item);
    const table = (tag === "table" || /^(table|grid|treegrid)$/.test(role)) && this.table(item);
    if (table) return table;
    if (tag === "code" && !this.scan.tree.within(item).some((it) => it.control)) {
      const code = tidy(verbatim(item));
      const fence = fenceFor(code, 1);
      return code && (fence.length > 1 ? `${fence} ${code} ${fence}` : fence + code + fence);
    }
    const text = this.inside(item);
    if (text.trim() === "") return item.display === "inline" ? text : "\n";
    const heading = item.peerOf ?? item;
    if (isHeading(heading)) {
      const level = Math.min(Number(heading.aria("level")) || Number(heading.tag[1]) || 2, 6);
      return paragraph(`${"#".repeat(Math.max(level, 1))} ${oneLine(text)}`);
    }
    if (tag === "blockquote")
      return paragraph(`> ${lines(text.replaceAll(BLANK_LINE, "")).join("\n> ")}`);
    if (tag === "p") return paragraph(text);
    const mark = EMPHASIS.get(tag);
    return mark && !text.includes("\n")
      ? text.replace(/\S(.*\S)?/, (words) => mark + words + mark)
      : text;
  }

  /**
   * @param {Item} item
   * @returns {string}
   */
  write(item) {
    if (this.frames.has(item)) return `\n${FRAME}${frameNumberOf(item.element)}${FRAME}\n`;
    const { control, display } = item;
    const text = control ? this.control(item, control) : this.plain(item);
    if (display === "inline" || display === "contents" || text === "") return text;
    return display.startsWith("inline") || display === "table-cell" ? ` ${text} ` : `\n${text}\n`;
  }
}

/**
 * @param {import("./scan.js").Scan} scan
 * @param {string} prefix
 * @returns {(string | number)[]} Markdown, and the numbers of the frames that lie between it.
 */
export function markdownAndFrames(scan, prefix) {
  const spaced = lines(new Writer(scan, prefix).write(scan.tree.root)).join("\n");
  const text = spaced
    .replaceAll(BLANK_LINE, "")
    .replace(/\n{3,}/g, "\n\n")
    .replaceAll(INDENT, " ");
  const pieces = text.replace(/ +$/gm, "").split(FRAME);
  return pieces.map((piece, index) => (index % 2 ? Number(piece) : piece.trim()));
}
