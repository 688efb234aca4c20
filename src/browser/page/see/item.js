import { outlineOf } from "../base/boxes.js";
import { attribute, attributeNames, hasAttributes, matches } from "../base/dom.js";
import { wiresOf } from "../base/wires.js";
import { WIRE_OF_EVENT } from "../wiring/protocol.js";

/** @typedef {import("../base/geometry.js").Edges} Edges */
/** @typedef {import("./areas.js").Area} Area */

/** Why a person cannot see an element. Up to `faded`, a screen reader still speaks it. */
export const Hiding = { shown: 0, offstage: 1, faded: 2, invisible: 3, absent: 4 };

/** The attributes that an element has, so that most are never asked for one they lack. */
export const Mark = {
  any: 1,
  role: 2,
  aria: 4,
  tabindex: 8,
  editable: 16,
  draggable: 32,
  inert: 64,
  title: 128,
  class: 256,
  data: 512,
  hidden: 1024,
  href: 2048,
};

const MARK_OF_ATTRIBUTE = new Map([
  ["role", Mark.role],
  ["tabindex", Mark.tabindex],
  ["contenteditable", Mark.editable],
  ["draggable", Mark.draggable],
  ["inert", Mark.inert],
  ["title", Mark.title],
  ["class", Mark.class],
  ["hidden", Mark.hidden],
  ["href", Mark.href],
]);

/** @type {(Item | string)[]} */
const NO_KIDS = [];

/** An element as one look found it. Items form the tree that is drawn, through shadow roots. */
export class Item {
  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Item | null} parent
   * @param {Area} area
   */
  constructor(element, tag, parent, area) {
    this.element = element;
    this.tag = tag;
    this.parent = parent;
    /** @type {CSSStyleDeclaration | null} */
    this.computed = null;
    /** Its tag and those attributes that selectors are likely to tell it by. */
    this.signature = tag;
    /** Its number among its parent's elements. */
    this.place = 0;
    /** @type {import("./styling.js").Kind | null} */
    this.kind = null;
    /** @type {import("./styling.js").Styling | null} */
    this.styling = null;
    this.kids = NO_KIDS;
    /** @type {Item | null} */
    this.lastChild = null;
    this.marks = 0;
    this.wires = wiresOf(element);
    this.role = "";
    this.className = "";
    this.display = "";
    this.cursor = "";
    this.hiding = Hiding.shown;
    /** @type {boolean | null} What the browser said of it, if it was asked. */
    this.painted = null;
    /** @type {boolean} */
    this.inert = parent !== null && parent.inert;
    /** Where it lies, where its children in the flow do, and where absolutely placed ones do. */
    this.area = area;
    this.inner = area;
    this.anchored = area;
    /** @type {Item | null} The nearest item, itself included, that is placed out of the flow. */
    this.layer = parent && parent.layer;
    this.position = "static";
    this.scrolls = false;
    /** @type {boolean} Whether its back is towards the viewer. */
    this.turned = parent !== null && parent.turned;
    /** Inline, but set apart from the word beside it. */
    this.apart = false;
    /** @type {Item | null} The code editor that it takes the keys for. */
    this.editor = null;
    /** @type {Item | null} The heading that it is only styled like. */
    this.peerOf = null;
    /** Its span of the page's text. */
    this.start = 0;
    this.end = 0;
    /** Its number in tree order, and that of its last descendant. */
    this.order = 0;
    this.last = 0;
    /** @type {import("./control.js").Control | null} */
    this.control = null;
    /** @type {Edges | null} */
    this.measured = null;
    if (hasAttributes(element)) this.readMarks();
  }

  readMarks() {
    this.marks = Mark.any;
    for (const name of attributeNames(this.element)) {
      const prefixed = name.startsWith("aria-")
        ? Mark.aria
        : name.startsWith("data-")
          ? Mark.data
          : 0;
      this.marks |= MARK_OF_ATTRIBUTE.get(name) ?? prefixed;
      if (name.startsWith("on")) this.wires |= WIRE_OF_EVENT.get(name.slice(2)) ?? 0;
      let telling = "";
      if (name === "class") telling = this.className = this.get(name);
      else if (name === "style" || name === "role" || name === "type") telling = this.get(name);
      else if (prefixed || name === "id") telling = this.get(name).replace(/\d\d+/g, "");
      this.signature += ` ${name}=${telling}`;
    }
    if (this.tag === "input" && matches(this.element, ":checked")) this.signature += ":checked";
    if (this.marks & Mark.role) this.role = this.get("role").trim().toLowerCase().split(" ")[0];
    if (this.marks & Mark.inert) this.inert = true;
  }

  get style() {
    return (this.computed ??= getComputedStyle(this.element));
  }

  get rect() {
    return (this.measured ??= outlineOf(this.element));
  }

  /** @returns {Item[]} */
  get children() {
    return this.kids.filter((kid) => typeof kid !== "string");
  }

  /** @param {string} name */
  get(name) {
    return (this.marks && attribute(this.element, name)) || "";
  }

  /** @param {string} name */
  aria(name) {
    return this.marks & Mark.aria ? this.get(`aria-${name}`) : "";
  }

  /** @param {Item} other */
  holds(other) {
    return this.order <= other.order && other.order <= this.last;
  }

  /**
   * Itself, or the nearest item around it, that passes `test`.
   * @param {(item: Item) => unknown} test
   * @param {number} levels
   * @returns {Item | null}
   */
  closest(test, levels = Infinity) {
    /** @type {Item | null} */
    let item = this;
    for (let level = 0; item && level <= levels; level++, item = item.parent) {
      if (test(item)) return item;
    }
    return null;
  }
}
