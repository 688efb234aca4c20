// One pass over the document as it is drawn, which yields its items and its text.

import {
  contentOf,
  firstChildOf,
  firstElementOf,
  nextOf,
  parentOf,
  tagOf,
  typeOf,
} from "../base/dom.js";
import { tidy } from "../base/strings.js";
import { watch } from "../base/watch.js";
import { refreshWires, shadowOf } from "../base/wires.js";
import { appraise, showsText } from "./appearance.js";
import { pageArea } from "./areas.js";
import { Hiding, Item, Mark } from "./item.js";
import { Kind } from "./styling.js";

const NEVER_DRAWN = new Set([
  "head",
  "script",
  "style",
  "template",
  "noscript",
  "title",
  "desc",
  "defs",
  "symbol",
  "metadata",
  "link",
  "meta",
  "datalist",
]);
/** Their children are a field's content, or a fallback that is not drawn. */
const OPAQUE = new Set([
  "input",
  "textarea",
  "select",
  "iframe",
  "frame",
  "canvas",
  "video",
  "audio",
  "img",
  "progress",
  "meter",
]);
const BUTTON_INPUTS = new Set(["submit", "button", "reset"]);
const Gap = { none: 0, space: 1, cell: 2, line: 3 };
const GAP_TEXT = ["", " ", "\t", "\n"];

/** @param {Item} item */
function gapAround({ display, tag }) {
  if (display === "inline" || display === "contents") {
    if (tag === "br" || tag === "text") return Gap.line;
    return OPAQUE.has(tag) ? Gap.space : Gap.none;
  }
  if (display === "table-cell") return Gap.cell;
  if (display.startsWith("ruby")) return Gap.none;
  return display.startsWith("inline") ? Gap.space : Gap.line;
}

/**
 * The root of a rich-text editor.
 * @param {Item} item
 */
export function isEditor({ element, marks, tag }) {
  if (!(marks & Mark.editable) && tag !== "body") return false;
  return element instanceof HTMLElement && element.isContentEditable === true;
}

export class Tree {
  constructor() {
    /** @type {Item[]} In tree order. */
    this.items = [];
    this.text = "";
    this.gap = Gap.none;
    /** Empty cells since the last text. Each gets its tab, so that columns stay in line. */
    this.blanks = 0;
    this.preformatted = 0;
    /** @type {Map<Element, Item> | null} */
    this.byElement = null;

    refreshWires();
    watch(document);
    const top = document.documentElement;
    this.root = new Item(top, tagOf(top), null, pageArea());
    this.root.cursor = this.root.style.cursor;
    this.items.push(this.root);
    this.visitChildren(this.root);
    this.root.end = this.text.length;
    this.root.last = this.items.length - 1;
  }

  /**
   * The item of an element, or else of the nearest element around it that has one.
   * @param {Element | null} element
   * @returns {Item | null}
   */
  itemAround(element) {
    return element && (this.itemOf(element) ?? this.itemAround(parentOf(element)));
  }

  /** @param {Element | null} element */
  itemOf(element) {
    if (!this.byElement) {
      this.byElement = new Map();
      for (const item of this.items) this.byElement.set(item.element, item);
    }
    return (element && this.byElement.get(element)) ?? null;
  }

  /**
   * Its rendered text on one line, up to about `limit`.
   * @param {Item} item
   * @param {number} limit
   */
  textOf({ start, end }, limit = 400) {
    return start === end ? "" : tidy(this.text.slice(start, Math.min(end, start + limit)));
  }

  /**
   * @param {Item} outer
   * @returns {Item[]} The item and all within it.
   */
  within(outer) {
    return this.items.slice(outer.order, outer.last + 1);
  }

  /** @param {string} words */
  write(words) {
    if (this.gap !== Gap.none && this.text !== "") this.text += GAP_TEXT[this.gap];
    if (this.blanks > 0) this.writeBlanks();
    this.text += words;
    this.gap = Gap.none;
  }

  writeBlanks() {
    this.text += "\t".repeat(this.blanks);
    this.blanks = 0;
  }

  /** @param {Item} item */
  countBlanks({ display, start, end }) {
    if (display === "table-cell" && start === end) this.blanks++;
    if (display !== "table-row") return;
    if (start === end) this.blanks = 0;
    else this.writeBlanks();
  }

  /** @param {number} gap */
  separate(gap) {
    if (gap > this.gap) this.gap = gap;
  }

  /**
   * @param {string} data
   * @param {Item} item
   */
  visitText(data, item) {
    // Half of a written page's text nodes are the line ends between its tags.
    const words = data === "\n" || data === " " ? "" : tidy(data);
    if (item.hiding !== Hiding.shown || (words !== "" && !showsText(item))) {
      // Kept in an item of its own, for the names that a screen reader would give.
      if (words !== "") item.kids.push(item.hiding ? data : this.unseen(data, item));
      return;
    }
    item.kids.push(data);
    if (this.preformatted > 0) {
      data.split("\n").forEach((line, index) => {
        if (index > 0) this.separate(Gap.line);
        this.writeSpaced(line, tidy(line));
      });
    } else {
      this.writeSpaced(data, words);
    }
  }

  /**
   * @param {string} data
   * @param {string} words
   */
  writeSpaced(data, words) {
    if (data === "") return;
    if (words !== data && data[0] !== words[0]) this.separate(Gap.space);
    if (words === "") return;
    this.write(words);
    if (words !== data && data.at(-1) !== words.at(-1)) this.gap = Gap.space;
  }

  /**
   * @param {string} data
   * @param {Item} parent
   */
  unseen(data, parent) {
    const item = new Item(parent.element, "#text", parent, parent.area);
    Object.assign(item, { kids: [data], marks: 0, wires: 0, role: "", display: "inline" });
    item.hiding = Hiding.offstage;
    item.order = item.last = this.items.length - 1;
    item.start = item.end = this.text.length;
    return item;
  }

  /**
   * @param {Node} node
   * @param {Item} parent
   */
  visit(node, parent) {
    const type = typeOf(node);
    if (type === 3) this.visitText(/** @type {Text} */ (node).data, parent);
    if (type !== 1) return;
    const element = /** @type {Element} */ (node);
    const tag = tagOf(element);
    if (NEVER_DRAWN.has(tag)) return;

    const item = new Item(element, tag, parent, parent.inner);
    const previous = parent.lastChild;
    item.place = previous ? previous.place + 1 : 0;
    const kind = (item.kind = (parent.kind ??= new Kind()).of(item, previous));
    parent.kids.push((parent.lastChild = item));
    item.order = this.items.push(item) - 1;
    item.start = this.text.length;
    appraise(item, parent, kind);
    if (item.hiding !== Hiding.absent) {
      const gap = item.hiding === Hiding.shown ? gapAround(item) : Gap.none;
      this.separate(gap);
      if (tag === "input" || tag === "progress" || tag === "meter") this.visitCaption(item);
      else if (!OPAQUE.has(tag) && !isEditor(item)) this.visitChildren(item);
      this.separate(gap);
    }
    item.end = this.text.length;
    item.last = this.items.length - 1;
    if (item.hiding === Hiding.shown) this.countBlanks(item);
  }

  /** @param {Item} item */
  visitCaption(item) {
    const { element } = item;
    item.kids = [];
    if (element instanceof HTMLInputElement && BUTTON_INPUTS.has(element.type)) {
      this.visitText(element.value, item);
    } else if (element instanceof HTMLProgressElement && element.position >= 0) {
      this.visitText(`${Math.round(element.position * 100)}%`, item);
    } else if (element instanceof HTMLMeterElement) {
      this.visitText(String(element.value), item);
    }
  }

  /** @param {Item} item */
  visitChildren(item) {
    const { element, tag } = item;
    item.kids = [];
    const shadow = shadowOf(element);
    if (shadow) watch(shadow);
    const assigned =
      tag === "slot" && element instanceof HTMLSlotElement && element.assignedNodes();
    if (tag === "pre") this.preformatted++;
    if (assigned && assigned.length > 0) {
      for (const node of assigned) this.visit(node, item);
    } else if (!shadow && !firstElementOf(element)) {
      // Much cheaper than meeting each text node.
      const data = contentOf(element);
      if (data !== "") this.visitText(data, item);
    } else {
      for (let node = firstChildOf(shadow ?? element); node; node = nextOf(node)) {
        this.visit(node, item);
      }
    }
    if (tag === "pre") this.preformatted--;
  }
}
