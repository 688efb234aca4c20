/** @typedef {import("./item.js").Item} Item */

/** The bits of `Control.flags`; src/browser/sight/wire.cpp reads them in this order. */
export const Flag = {
  checkable: 1 << 0,
  checked: 1 << 1,
  selectable: 1 << 2,
  selected: 1 << 3,
  expandable: 1 << 4,
  expanded: 1 << 5,
  moreAbove: 1 << 6,
  moreBelow: 1 << 7,
  editable: 1 << 8,
  disabled: 1 << 9,
  required: 1 << 10,
  invalid: 1 << 11,
  multiple: 1 << 12,
  focused: 1 << 13,
  submits: 1 << 14,
  hasPopup: 1 << 15,
  revealsOnHover: 1 << 16,
  inViewport: 1 << 17,
  moreLeft: 1 << 18,
  moreRight: 1 << 19,
  mixed: 1 << 20,
  inMain: 1 << 21,
  transparent: 1 << 22,
  floats: 1 << 23,
};

const FIELD_ROLES = new Set([
  "textbox",
  "searchbox",
  "combobox",
  "spinbutton",
  "slider",
  "select",
  "checkbox",
  "radio",
  "switch",
  "file",
]);
const REGION_ROLES = new Set(["scrollable", "droptarget"]);

/** Something a person could operate; `core::Control` says what each member means. */
export class Control {
  /**
   * @param {Item} item What holds its state.
   * @param {string} role
   * @param {Item} face What a person sees of it and presses, such as a hidden checkbox's label.
   */
  constructor(item, role, face = item) {
    this.item = item;
    this.role = role;
    this.face = face;
    /** Only a cue, such as a listener or the cursor, says that it is a control. */
    this.inferred = false;
    /** Its value is part of other controls' names, as a calendar's month is. */
    this.namesOthers = false;
    this.flags = 0;
    this.name = "";
    /** @type {string[]} */
    this.aliases = [];
    this.value = "";
    this.inputType = "";
    this.autocomplete = "";
    this.href = "";
    /** `name` with tabs between its parts, if it has several. `context` has them too. */
    this.partedName = "";
    this.context = "";
    this.group = "";
    this.coveredBy = "";
    /** @type {[label: string, value: string, selected: boolean, disabled: boolean][]} */
    this.options = [];
    /** @type {Item | null} */
    this.offeredBy = null;
    /** @type {Item | null} */
    this.partOf = null;
    /** @type {Item | null} The box around a dropdown's bare input. */
    this.frame = null;
    this.shown = "";
    /** @type {(number | null)[] | null} Where it stands, and its least and most. */
    this.range = null;
    /** @type {Item[]} */
    this.labels = [];
    /** @type {Item | null} Where `context` was read. */
    this.row = null;
    /** @type {Element | null} Its form, or form-like container. */
    this.form = null;
    /** @type {import("./segments.js").Segment[] | null} The parts of a date or time. */
    this.segments = null;
  }

  /** It holds a value, and is named by a label rather than by its content. */
  get isField() {
    return FIELD_ROLES.has(this.role);
  }

  /** It may have no bare spot, as a row that is made all of cells. */
  get isFilled() {
    return this.isRegion || /^(row|draggable)$/.test(this.role) || this.segments !== null;
  }

  /** It is a place that holds other things. */
  get isRegion() {
    return REGION_ROLES.has(this.role);
  }
}
