// One pass over the document as it is drawn, which yields its items and its text.

import {
  contentOf,
  firstChildOf,
  firstElementOf,
  nextOf,
  parentOf,
  rootOf,
  tagOf,
  typeOf,
} from "../base/dom.js";
import { tidy } from "../base/strings.js";
import { watch } from "../base/watch.js";
import { refreshWires, shadowOf } from "../base/wires.js";
import { appraise } from "./appearance.js";
import { NOWHERE, pageArea } from "./areas.js";
import { dropLineNumbers, foldEditor, isCodeEditor, takesKeysUnseen } from "./editors.js";
import { Hiding, Item, Mark } from "./item.js";
import { buriedIn, markBeforeRaised, showsText, standsApart } from "./legibility.js";
import { Kind } from "./styling.js";
import { Tables } from "./tables.js";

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
  "area",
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
const WORD_END = /[\p{L}\p{N}]/u;
const WORD_START = /[\p{L}\p{N}\p{Sc}]/u;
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

/** The document's tree. Only a whole pass shows what is buried, so then it takes another. */
export function readTree() {
  const tree = new Tree(null);
  const buried = buriedIn(tree);
  return buried.size > 0 ? new Tree(buried) : tree;
}

export class Tree {
  /** @param {Set<Element> | null} buried */
  constructor(buried) {
    this.buried = buried;
    /** @type {Item[]} In tree order. */
    this.items = [];
    this.text = "";
    this.gap = Gap.none;
    this.lastWords = "";
    /** @type {Item | null} The item that wrote them. */
    this.writer = null;
    /** @type {Item[]} The inline items that have begun or ended since those. */
    this.edges = [];
    /** @type {Item[]} The shown items that are rows of a table, struck out, or may lie on a sibling. */
    this.rows = [];
    /** @type {Item[]} */
    this.struck = [];
    /** @type {Item[]} */
    this.stacked = [];
    /** @type {Item | null} A hidden field that may turn out to take the keys of an editor. */
    this.keyTaker = null;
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
    this.tables = new Tables(this);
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
   * @param {{start: number, end: number}} item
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
    if (this.edges.length > 0) {
      if (this.gap === Gap.none) this.partAtEdges(words);
      this.edges.length = 0;
    }
    if (this.gap !== Gap.none && this.text !== "") this.text += GAP_TEXT[this.gap];
    this.text += this.lastWords = words;
    this.gap = Gap.none;
  }

  /**
   * Parts two words that only a margin keeps apart.
   * @param {string} words
   */
  partAtEdges(words) {
    if (!WORD_END.test(this.lastWords.slice(-1)) || !WORD_START.test(words[0])) return;
    const apart = this.edges.find(standsApart);
    if (!apart) return;
    apart.apart = true;
    this.gap = Gap.space;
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
    let words = data === "\n" || data === " " ? "" : tidy(data);
    if (item.hiding !== Hiding.shown || (words !== "" && !showsText(item))) {
      // Kept in an item of its own, for the names that a screen reader would give.
      if (words !== "") item.kids.push(item.hiding ? data : this.unseen(data, item));
      return;
    }
    if (words.length === 2 && this.writer && this.gap !== Gap.cell) {
      const mark = markBeforeRaised(words, item, this.lastWords, this.writer);
      if (mark) {
        data = mark + data.trimStart();
        words = mark + words;
        this.gap = Gap.none;
      }
    }
    if (words !== "") this.writer = item;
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
    if (this.buried?.has(element)) {
      item.hiding = Hiding.offstage;
      item.inner = item.anchored = NOWHERE;
    }
    if (item.hiding === Hiding.shown) this.note(item);
    if (item.hiding !== Hiding.absent) {
      const gap = item.hiding === Hiding.shown ? gapAround(item) : Gap.none;
      this.edgeOf(item, gap);
      if (tag === "img" && item.signature.includes(" usemap=")) this.visitAreas(item);
      else if (tag === "input" || tag === "progress" || tag === "meter") this.visitCaption(item);
      else if (!OPAQUE.has(tag) && !isEditor(item)) this.visitChildren(item);
      this.edgeOf(item, gap);
    }
    item.end = this.text.length;
    item.last = this.items.length - 1;
    if (item.marks & Mark.editable && previous?.aria("hidden") && isCodeEditor(element))
      dropLineNumbers(this, previous);
    if (takesKeysUnseen(item)) this.keyTaker ??= item;
    else if (this.keyTaker && item.holds(this.keyTaker)) foldEditor(this, item, this.keyTaker);
  }

  /** @param {Item} item */
  note(item) {
    if (item.display === "table-row" || item.tag === "tr" || item.role === "row")
      this.rows.push(item);
    if (item.styling?.strikes) this.struck.push(item);
    if (item.position === "absolute" || (item.place === 1 && item.parent?.display === "grid"))
      this.stacked.push(item);
  }

  /**
   * @param {Item} item
   * @param {number} gap
   */
  edgeOf(item, gap) {
    if (gap !== Gap.none) this.separate(gap);
    else if (this.gap === Gap.none && item.hiding === Hiding.shown) this.edges.push(item);
  }

  /**
   * The areas of an image map are drawn on the image, wherever they are written.
   * @param {Item} image
   */
  visitAreas(image) {
    const name = CSS.escape(image.get("usemap").slice(1)) || "none";
    const map = rootOf(image.element).querySelector(`map[name=${name}], map#${name}`);
    image.kids = Array.from(map?.querySelectorAll("area") ?? [], (area) => {
      const item = new Item(area, "area", image, image.area);
      Object.assign(item, { hiding: image.hiding, display: "inline" });
      item.start = item.end = this.text.length;
      item.order = item.last = this.items.push(item) - 1;
      return item;
    });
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
