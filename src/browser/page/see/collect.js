// Finds the controls of a tree, each once.

import { firstInside } from "../base/dom.js";
import { isSpeck, sizeOf } from "../base/geometry.js";
import { Wire } from "../wiring/protocol.js";
import { awaitsScrolling, isInReach } from "./appearance.js";
import { Control, Flag } from "./control.js";
import { entriesOf } from "./delegation.js";
import { faceOfHidden, isNative, isPlainlyVisible, labelInside } from "./faces.js";
import { Hover } from "./hover.js";
import { Hiding, Item } from "./item.js";
import { declaredRole, inferredRole, isRow, startsPointer } from "./roles.js";

/** @typedef {import("./tree.js").Tree} Tree */

/** More text than this is a part of the page that listens, rather than one thing to press. */
const MAX_PRESSABLE_TEXT = 300;
const WHOLE_ROLES = new Set(["button", "link", "checkbox", "radio", "switch"]);
const TEXT_ENTRY_ROLES = new Set(["combobox", "textbox", "searchbox", "spinbutton"]);

/** @param {Item} item */
function lengthOf(item) {
  return item.end - item.start;
}

class Collector {
  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    this.hover = new Hover();
    /** @type {Control[]} Inner ones first. */
    this.found = [];
    /** @type {Map<Element, Item[]>} */
    this.labels = new Map();
    /** @type {Set<Item>} */
    this.entries = new Set();
    /** @type {Set<Item>} */
    this.triggers = new Set();
    /** @type {Set<Item>} Transparent until the pointer comes or they are scrolled to. */
    this.veiled = new Set();
    for (const item of tree.items) {
      if (item.tag === "label") this.noteLabel(item);
      if (item.hiding !== Hiding.shown && item.parent?.hiding === Hiding.shown)
        this.noteHidden(item);
    }
  }

  /** @param {Item} label */
  noteLabel(label) {
    let field = label.element instanceof HTMLLabelElement && label.element.control;
    // Forms and rows repeat their ids, and the browser gives every such label to the first.
    if (field && label.get("for") && !label.parent?.element.contains(field)) {
      const twin = `:is(input, select, textarea)[id="${CSS.escape(label.get("for"))}"]`;
      const around = label.closest((it) => firstInside(it.element, twin), 4);
      if (around) field = /** @type {HTMLElement} */ (firstInside(around.element, twin));
    }
    if (field) this.labels.set(field, [...(this.labels.get(field) ?? []), label]);
  }

  /** @param {Item} item */
  noteHidden(item) {
    const trigger = item.tag === "input" ? null : this.hover.triggerOf(item);
    if (!trigger) {
      if (awaitsScrolling(item)) this.veiled.add(item);
      return;
    }
    const pressable = item.hiding === Hiding.faded && item.style.pointerEvents !== "none";
    if (pressable) this.veiled.add(item);
    else this.triggers.add(trigger);
  }

  /**
   * @param {Item} item
   * @returns {boolean}
   */
  isOffered(item) {
    if (item.inert) return false;
    if (item.hiding === Hiding.faded) {
      if (!item.closest((it) => this.veiled.has(it))) return false;
    } else if (item.hiding !== Hiding.shown) {
      return false;
    }
    if (isSpeck(item.rect)) return item.children.some((child) => this.isOffered(child));
    return isInReach(item);
  }

  /**
   * @param {Item} item
   * @param {string} role
   * @param {Item} face
   */
  add(item, role, face = item) {
    // An element with no box of its own is pressed on what it holds.
    while (isSpeck(face.rect) && face.children.some((child) => this.isOffered(child))) {
      face = face.children.find((child) => this.isOffered(child)) ?? face;
    }
    const control = (item.control = new Control(item, role, face));
    if (this.labels.size > 0) control.labels = this.labels.get(item.element) ?? control.labels;
    const inner = role === "combobox" ? labelInside(item, this.tree) : null;
    if (inner) control.labels = [inner];
    this.found.push(control);
    return control;
  }

  /**
   * The only field in `box`. One in its popup is a filter.
   * @param {number} from
   * @param {Item} box
   */
  inputSince(from, box) {
    const fields = this.found.slice(from).filter((it) => it.isField && it.role !== "select");
    const alone = this.found.length === from + 1;
    return fields.length === 1 && (alone || fields[0].item.role === box.role) ? fields[0] : null;
  }

  /** @param {number} from */
  dropSince(from) {
    for (const control of this.found.splice(from)) control.item.control = null;
  }

  /**
   * @param {Item} item
   * @param {string} outer The role of the nearest declared control around it.
   */
  visit(item, outer) {
    const declared = declaredRole(item);
    const labelling = item.tag === "label" && this.isLabelling(item);
    let inferred = declared || labelling ? "" : this.cueOf(item, outer);
    if (inferred === "clickable" && !this.entries.has(item)) {
      const entries = entriesOf(item);
      for (const entry of entries) this.entries.add(entry);
      if (entries.length > 0) inferred = "";
    }
    const from = this.found.length;
    const around = declared || (labelling ? "button" : outer);
    for (const kid of item.kids) {
      if (typeof kid !== "string" && kid.tag !== "#text") this.visit(kid, around);
    }
    if (declared) this.addDeclared(item, declared, from);
    else if (inferred) this.addInferred(item, inferred, from);
    if (item.wires & Wire.hover || this.triggers.has(item)) this.addTrigger(item, outer, from);
    if (!item.control && (item.scrolls || item.wires & Wire.drop)) this.addRegion(item);
  }

  /** @param {Item} label */
  isLabelling(label) {
    const { element, wires, parent } = label;
    if (!(element instanceof HTMLLabelElement)) return false;
    if (element.control !== null) return true;
    // One that is tied to nothing still names the field after it, whatever its cursor.
    const next = this.tree.items[label.last + 1];
    const leadsField = next?.parent === parent && /^(input|select|textarea)$/.test(next.tag);
    return leadsField && !(wires & (Wire.click | Wire.press));
  }

  /**
   * @param {Item} item
   * @param {string} outer
   */
  cueOf(item, outer) {
    if (item.hiding > Hiding.faded || (outer !== "" && WHOLE_ROLES.has(outer))) return "";
    if (outer !== "" && !(item.wires & Wire.click)) return "";
    const role = inferredRole(item);
    if (role) return role;
    const pointed = this.hover.pointers.size > 0 && this.hover.pointers.has(item.element);
    return pointed || (this.entries.size > 0 && this.entries.has(item)) ? "clickable" : "";
  }

  /**
   * @param {Item} item
   * @param {string} role
   * @param {number} from Where the controls inside it begin.
   */
  addDeclared(item, role, from) {
    if (item.editor) {
      if (this.isOffered(item.editor)) this.add(item, "textbox", item.editor);
      return;
    }
    if (!this.isOffered(item)) {
      if (item.inert || !isNative(item) || role === "button") return;
      const face = faceOfHidden(item, role, this.labels.get(item.element) ?? []);
      if (face) this.add(item, role, face);
      return;
    }
    const inner = this.found.length === from + 1 ? this.found[from] : null;
    // A dropdown's box may hold chips and buttons beside its input.
    const field = role === "combobox" ? this.inputSince(from, item) : inner;
    if (field && TEXT_ENTRY_ROLES.has(role) && TEXT_ENTRY_ROLES.has(field.role)) {
      if (role === "combobox") field.role = role;
      return;
    }
    const same =
      inner &&
      (inner.isField
        ? WHOLE_ROLES.has(role) && WHOLE_ROLES.has(inner.role)
        : lengthOf(inner.item) === lengthOf(item));
    if (!same) {
      this.add(item, role);
    } else if (item.role === role || !inner.isField) {
      this.dropSince(from);
      this.add(item, role, inner.isField ? item : inner.face);
    }
  }

  /**
   * @param {Item} item
   * @param {string} role
   * @param {number} from
   */
  addInferred(item, role, from) {
    if (!this.isOffered(item)) return;
    const inner = this.found.slice(from).filter((control) => !control.isRegion);
    if (role === "draggable" || role === "canvas" || this.isOneThing(item, inner)) {
      this.add(item, role).inferred = true;
    }
  }

  /**
   * Whether an item with a cue is pressed for its own sake, and not for the controls inside it.
   * @param {Item} item
   * @param {Control[]} inner
   */
  isOneThing(item, inner) {
    const sure = startsPointer(item) || isRow(item) || this.entries.has(item);
    if (lengthOf(item) > MAX_PRESSABLE_TEXT * (sure ? 4 : 1)) return false;
    if (inner.length === 0) {
      // A bare backdrop listens, but a person would not take it for a control.
      return lengthOf(item) > 0 || sizeOf(item.rect) < sizeOf(this.tree.root.area.view) * 0.9;
    }
    if (inner.some((control) => control.face === item)) return false;
    /** @type {Set<Item>} */
    const theirs = new Set();
    for (const { face, labels } of inner) {
      theirs.add(face);
      for (const label of labels) theirs.add(label);
    }
    let taken = 0;
    for (const part of theirs) taken += lengthOf(part);
    if (taken >= lengthOf(item)) return false;
    return sure || (inner.length <= 3 && !inner.some((control) => control.isField));
  }

  /**
   * @param {Item} item
   * @param {string} outer
   * @param {number} from
   */
  addTrigger(item, outer, from) {
    const styled = this.triggers.has(item);
    const first = this.found[from];
    const leads =
      first && first.face.start === item.start && (styled || first.face.end === item.end);
    let control = item.control ?? (leads ? first : null);
    if (!control && outer === "" && (styled || !first) && item.tag !== "body") {
      const bare = lengthOf(item) === 0 && item.last === item.order && item.tag === "div";
      if (bare || lengthOf(item) > MAX_PRESSABLE_TEXT || !this.isOffered(item)) return;
      control = this.add(item, "clickable");
      control.inferred = true;
    }
    // Scripts follow the pointer over fields and tabs only to highlight them.
    const highlights = !styled && (control?.isField || control?.role === "tab");
    if (control && !highlights) control.flags |= Flag.revealsOnHover;
  }

  /** @param {Item} item */
  addRegion(item) {
    if (!this.isOffered(item)) return;
    const takesDrops = item.wires & Wire.drop && item.tag !== "body" && item.parent;
    if (takesDrops || item.scrolls) this.add(item, takesDrops ? "droptarget" : "scrollable");
  }

  /** A label may stand for a field in a part of the page that is not drawn at all. */
  addUndrawnFields() {
    for (const [field, labels] of this.labels) {
      if (!(field instanceof HTMLInputElement) || this.tree.itemOf(field)) continue;
      if (!["checkbox", "radio", "file"].includes(field.type) || field.checkVisibility()) continue;
      const face = labels.find((label) => !label.inert && isPlainlyVisible(label));
      if (!face) continue;
      const item = new Item(field, "input", face, face.area);
      Object.assign(item, {
        start: face.start,
        end: face.start,
        order: face.order,
        last: face.order,
      });
      face.control = this.add(item, field.type, face);
    }
  }
}

/**
 * @param {Tree} tree
 * @returns {Control[]} In reading order.
 */
export function collectControls(tree) {
  const collector = new Collector(tree);
  collector.visit(tree.root, "");
  collector.addUndrawnFields();
  return collector.found.sort((a, b) => a.item.order - b.item.order);
}
