import { attribute, attributeNames, hasAttributes, rectOf } from "../base/dom.js";
import { edgesOf } from "../base/geometry.js";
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
  unique: 2048,
  href: 4096,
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
  ["id", Mark.unique],
  ["style", Mark.unique],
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
    this.style = getComputedStyle(element);
    this.kids = NO_KIDS;
    this.marks = 0;
    this.wires = wiresOf(element);
    this.role = "";
    this.display = "";
    this.cursor = "";
    this.hiding = Hiding.shown;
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
    let marks = Mark.any;
    for (const name of attributeNames(this.element)) {
      const mark = MARK_OF_ATTRIBUTE.get(name);
      if (mark) marks |= mark;
      else if (name.startsWith("aria-")) marks |= Mark.aria;
      else if (name.startsWith("data-")) marks |= Mark.data;
      else if (name.startsWith("on")) this.wires |= WIRE_OF_EVENT.get(name.slice(2)) ?? 0;
    }
    this.marks = marks;
    if (marks & Mark.role) this.role = this.get("role").trim().toLowerCase().split(" ")[0];
    if (marks & Mark.inert) this.inert = true;
  }

  get rect() {
    return (this.measured ??= edgesOf(rectOf(this.element)));
  }

  get className() {
    return this.marks & Mark.class ? this.get("class") : "";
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
