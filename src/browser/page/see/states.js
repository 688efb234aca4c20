// A control's value and states.

import { contentOf, firstInside, matches, referenced, scrollingOf } from "../base/dom.js";
import { overlap } from "../base/geometry.js";
import { clip, tidy } from "../base/strings.js";
import { isPassword } from "../base/watch.js";
import { Wire } from "../wiring/protocol.js";
import { awaitsScrolling } from "./appearance.js";
import { Flag } from "./control.js";
import { codeOf, isCodeEditor, servesEditor } from "./editors.js";
import { Mark } from "./item.js";
import { valueOfSegments } from "./segments.js";
import { isEditor } from "./tree.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

const MAX_VALUE = 10_000;
const MAX_HREF = 2000;
const CHECKABLE_ROLES = new Set([
  "checkbox",
  "radio",
  "switch",
  "menuitemcheckbox",
  "menuitemradio",
]);
const UNTYPED_INPUTS = new Set(["checkbox", "radio", "file", "button", "submit", "reset", "image"]);
const ARIA_STATES = /** @type {const} */ ([
  ["checked", Flag.checkable, Flag.checked],
  ["pressed", Flag.checkable, Flag.checked],
  ["selected", Flag.selectable, Flag.selected],
  ["current", Flag.selectable, Flag.selected],
  ["expanded", Flag.expandable, Flag.expanded],
  ["disabled", 0, Flag.disabled],
  ["required", 0, Flag.required],
  ["invalid", 0, Flag.invalid],
  ["multiselectable", 0, Flag.multiple],
  ["haspopup", 0, Flag.hasPopup],
]);
/** The words by which class names tell a state; a variant such as `hover:active` tells none. */
const CLASS_STATES = /** @type {const} */ ([
  [
    /(^|\s)([\w-]*[-_])?(?<!(not|un)[-_])(checked|on|toggled|pressed)(\s|$)/i,
    Flag.checkable,
    Flag.checked,
  ],
  [/(^|\s)([\w-]*[-_])?(unchecked|off|checkbox|switch|toggle)(\s|$)/i, Flag.checkable, 0],
  [
    /(^|\s)([\w-]*[-_])?(?<!(not|un|in)[-_])(selected|active|current|chosen)(\s|$)/i,
    Flag.selectable,
    Flag.selected,
  ],
  [/(^|\s)(is-|[\w-]*--)?(open|opened|expanded)(\s|$)/i, Flag.expandable, Flag.expanded],
  [/(^|\s)([\w-]*[-_])?collapsed(\s|$)/i, Flag.expandable, 0],
  [/(^|\s)([\w-]*[-_])?(?<!not[-_])disabled(\s|$)/i, 0, Flag.disabled],
]);
const ANY_CLASS_STATE =
  /check|on\b|off\b|toggle|press|switch|select|active|current|chosen|open|expand|collaps|disabled/i;
const DROPDOWN_CLASS =
  /(^|[\s_-])(select|dropdown|combobox|picker)([_-]+(box|control|toggle|trigger|button|value))?(\s|$)/i;
/** How icon sets call a box, with a tick and without. */
const TICKED_BOX = /check[-_]?(box|square)|square[-_]?check/i;
const EMPTY_BOX =
  /(check[-_]?box|square)[\w-]*(blank|unchecked)|-square(-o)?(\s|$)(?<!check-square(-o)?\s?)/i;
const PLACED = Flag.inViewport | Flag.moreAbove | Flag.moreBelow | Flag.moreLeft | Flag.moreRight;
const OF_STRUCTURE = Flag.revealsOnHover | Flag.inMain | Flag.floats;
const TWO_WAY = Flag.checkable | Flag.selectable | Flag.expandable;

/** @type {WeakMap<Element, number>} A state that a class once showed is off once it is gone. */
const statesOnceShown = new WeakMap();

/** @param {Item} item */
function ariaFlags(item) {
  let flags = 0;
  for (const [name, known, set] of item.marks & Mark.aria ? ARIA_STATES : []) {
    const value = item.aria(name);
    if (value !== "") flags |= value === "false" || value === "mixed" ? known : known | set;
    if (value === "mixed") flags |= Flag.mixed;
  }
  return flags;
}

/** @param {Control} control */
function classFlags({ item, inferred }) {
  const words =
    item.marks & Mark.data ? `${item.className} ${item.get("data-state")}` : item.className;
  let flags = 0;
  if (words !== "" && ANY_CLASS_STATE.test(words)) {
    for (const [pattern, known, set] of CLASS_STATES) {
      if ((inferred || set) && pattern.test(words)) flags |= known | set;
    }
  }
  const once = statesOnceShown.get(item.element) ?? 0;
  if (flags & TWO_WAY) statesOnceShown.set(item.element, once | (flags & TWO_WAY));
  // A class is too weak a ground on which to refuse a real button.
  return (inferred ? flags : flags & ~Flag.disabled) | once;
}

/**
 * The state that a picture of a box shows at the start of an entry.
 * @param {Item} entry
 * @param {Tree} tree
 */
function drawnTick(entry, tree) {
  const parts = tree.items.slice(entry.order, Math.min(entry.last, entry.order + 3) + 1);
  const pictures = parts
    .filter((it) => it.tag === "svg" || it.tag === "i")
    // An icon font may draw its picture from a word.
    .map((it) => `${it.signature} ${it.end > it.start ? contentOf(it.element) : ""}`);
  if (pictures.some((it) => EMPTY_BOX.test(it))) return Flag.checkable;
  return pictures.some((it) => TICKED_BOX.test(it)) ? Flag.checkable | Flag.checked : 0;
}

/**
 * Among other pictures, that of a box only adorns a command such as "Select all".
 * @param {Item} entry
 * @param {Tree} tree
 */
function pictureFlags(entry, tree) {
  const flags = drawnTick(entry, tree);
  const all = flags ? (entry.parent?.children.filter((it) => it.role === entry.role) ?? []) : [];
  return all.length > 1 && all.every((it) => drawnTick(it, tree)) ? flags : 0;
}

/**
 * What a field holds, as typed. The caller sees to it that a password goes no further.
 * @param {Element} element
 */
export function contentOfField(element) {
  if (servesEditor(element)) return codeOf(element);
  if (element instanceof HTMLSelectElement) {
    return Array.from(element.selectedOptions, (option) => tidy(option.label)).join(", ");
  }
  if (element instanceof HTMLInputElement && element.type === "file") {
    return Array.from(element.files ?? [], (file) => file.name).join(", ");
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    return element.value;
  }
  const text = textOfEditable(element);
  return isCodeEditor(element) ? codeOf(element, text) : text;
}

/** @param {Element} element */
export function textOfEditable(element) {
  const text = element instanceof HTMLElement ? String(element.innerText) : "";
  return text
    .replaceAll("\u00a0", " ")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\n+$/, "");
}

/**
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @param {(option: HTMLOptionElement) => string} labelOf
 * @returns {Control["options"]}
 */
function optionsOf(list, labelOf) {
  return Array.from(list.options, (option) => [
    tidy(labelOf(option)),
    option.value,
    option.selected,
    option.hidden === true || option.matches(":disabled"),
  ]);
}

/**
 * What a custom dropdown shows as chosen, without the list that may be open inside it.
 * @param {Control} control
 * @param {Tree} tree
 */
function shownChoice({ item, labels }, tree) {
  // Some call the box that shows the choice a listbox too, so only the last list is taken out.
  const list = tree
    .within(item)
    .findLast((it) => /^(listbox|menu)$/.test(it.role) && it.end > it.start);
  const cut =
    list && list !== item && (item.aria("expanded") === "true" || list.start > item.start);
  const start = labels.find((it) => item.holds(it) && it.start === item.start)?.end ?? item.start;
  const text = tree.textOf({ start, end: cut ? list.start : item.end });
  return text.replaceAll("\u200b", "");
}

/**
 * @param {Control} control
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function readInput(control, field) {
  const { type } = field;
  const secret = isPassword(field);
  control.inputType = secret ? "password" : type;
  control.autocomplete = control.item.get("autocomplete");
  if (field instanceof HTMLInputElement) {
    if (type === "checkbox" || type === "radio") {
      if (type === "checkbox" && field.indeterminate) control.flags |= Flag.mixed;
      // Some libraries mark the half tick only in an attribute of their own.
      if (field.dataset.indeterminate === "true") control.flags |= Flag.mixed;
      const ticked = field.checked && !(control.flags & Flag.mixed);
      control.flags =
        (control.flags & ~Flag.checked) | Flag.checkable | (ticked ? Flag.checked : 0);
    }
    if (field.list && !secret) control.options = optionsOf(field.list, (it) => it.value);
    if (field.multiple) control.flags |= Flag.multiple;
    if ((type === "submit" || type === "image") && field.form) control.flags |= Flag.submits;
  }
  if (field.required) control.flags |= Flag.required;
  if (type === "file" || !UNTYPED_INPUTS.has(type)) {
    const content = contentOfField(field);
    control.value = secret && content ? "[redacted]" : clip(content, MAX_VALUE);
    if (content !== "" && !field.validity.valid) control.flags |= Flag.invalid;
    if (type !== "file" && !field.readOnly) control.flags |= Flag.editable;
    // A text field that answers a press opens something, such as a calendar.
    if (type === "text" && control.item.wires & (Wire.click | Wire.press))
      control.flags |= Flag.hasPopup;
  }
}

/**
 * @param {Control} control
 * @param {HTMLSelectElement} select
 */
function readSelect(control, select) {
  control.value = contentOfField(select);
  control.autocomplete = control.item.get("autocomplete");
  control.options = optionsOf(select, (option) => option.label);
  if (select.multiple) control.flags |= Flag.multiple;
  if (select.required) control.flags |= Flag.required;
}

/**
 * The number that stands alone just after a slider's track, or else just before it.
 * @param {Item} thumb
 * @param {Tree} tree
 */
function readoutOf({ start, end }, tree) {
  const after = /^\s*(-?\d[\d.,]*)(\s|$)/.exec(tree.text.slice(end, end + 24));
  const before = /(?:^|\s)(-?\d[\d.,]*)\s*$/.exec(tree.text.slice(Math.max(0, start - 24), start));
  return (after ?? before)?.[1] ?? "";
}

/**
 * @param {Control} control
 * @param {Tree} tree
 */
function readWidget(control, tree) {
  const { item, role } = control;
  const { element } = item;
  if (control.segments) {
    control.value = valueOfSegments(control.segments);
    const [first] = control.segments;
    if (first.item.aria("readonly") !== "true") control.flags |= Flag.editable;
    if (first.item.aria("disabled") === "true") control.flags |= Flag.disabled;
    return;
  }
  if (isEditor(item) || item.editor) {
    control.inputType = "richtext";
    control.value = clip(contentOfField(element), MAX_VALUE);
    control.flags |= Flag.editable;
    return;
  }
  if (role === "slider" || role === "spinbutton") {
    control.value = item.aria("valuetext") || item.aria("valuenow");
    if (!control.value && item.role === "" && role === "slider")
      control.value = readoutOf(item, tree);
  } else if (
    control.inferred &&
    DROPDOWN_CLASS.test(item.className) &&
    item.end - item.start < 80
  ) {
    control.flags |= Flag.hasPopup;
    control.value = tree.textOf(item);
  } else if (role === "combobox" || role === "textbox" || item.aria("haspopup") === "listbox") {
    control.value = shownChoice(control, tree);
  }
  if (element instanceof HTMLButtonElement) {
    if (element.type === "submit" && element.form) control.flags |= Flag.submits;
    if (element.popoverTargetElement) control.flags |= Flag.hasPopup;
  } else if (item.tag === "summary" && item.parent?.element instanceof HTMLDetailsElement) {
    control.flags |= Flag.expandable | (item.parent.element.open ? Flag.expanded : 0);
  }
  const link = item.marks & Mark.href ? element : control.face.element;
  if (link instanceof HTMLAnchorElement) control.href = clip(link.href, MAX_HREF);
  if (role === "menuitem" && !(control.flags & Flag.checkable))
    control.flags |= pictureFlags(item, tree);
  // A bare picture of a box that answers a press is a checkbox.
  const bare = control.inferred && role === "clickable" && item.last - item.order < 3;
  if (bare && /^(\w+_\w+)?$/.test(tree.textOf(item))) control.flags |= drawnTick(item, tree);
  const known = control.flags & TWO_WAY;
  // Each state's value is the bit above the one that says it has that state.
  if (!control.isRegion) control.flags |= classFlags(control) & ~(known << 1);
  if (CHECKABLE_ROLES.has(role)) control.flags |= Flag.checkable;
}

/** @param {Element} scroller */
export function scrollFlags(scroller) {
  const { x, y, rangeX, rangeY } = scrollingOf(scroller);
  const flags = (y > 1 ? Flag.moreAbove : 0) | (y < rangeY - 1 ? Flag.moreBelow : 0);
  if (rangeX <= 2) return flags;
  // What reads from right to left scrolls into the negative.
  const left = getComputedStyle(scroller).direction === "rtl" ? x + rangeX : x;
  return flags | (left > 1 ? Flag.moreLeft : 0) | (left < rangeX - 1 ? Flag.moreRight : 0);
}

/**
 * @param {Control} control
 * @param {Tree} tree
 */
function readRange(control, tree) {
  const { item } = control;
  const native = item.element instanceof HTMLInputElement;
  const now = parseFloat(native ? control.value : item.aria("valuenow"));
  const ends = ["min", "max"].map((end) => parseFloat(item.aria(`value${end}`) || item.get(end)));
  control.range = [now, ...ends].map((number) => (Number.isFinite(number) ? number : null));
  control.shown = native ? item.aria("valuetext") : tree.textOf(item);
}

/**
 * Reads everything about a control that can change while the DOM does not.
 * @param {Control} control
 * @param {Tree} tree
 * @param {Element | null} focused
 */
export function readState(control, tree, focused) {
  const { item, face, role } = control;
  const { element, tag } = item;
  control.flags = (control.flags & OF_STRUCTURE) | ariaFlags(item);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    readInput(control, element);
  } else if (element instanceof HTMLSelectElement) {
    readSelect(control, element);
  } else {
    readWidget(control, tree);
  }
  if (role === "slider" || role === "spinbutton") readRange(control, tree);
  if (role === "combobox") {
    const holder = item.closest((it) => it.role === role, 3) ?? item;
    control.flags |= Flag.hasPopup | ariaFlags(holder);
    const list = referenced(element, "aria-controls")[0];
    // It asks for no keyboard: its input only holds the focus.
    if (item.get("inputmode") === "none") control.flags &= ~Flag.editable;
    if (list?.ariaMultiSelectable === "true") control.flags |= Flag.multiple;
  }
  if (role === "button" && item.role === "menu") control.flags |= Flag.hasPopup;
  if (role === "option" && item.closest((it) => it.aria("multiselectable") === "true", 3))
    control.flags |= Flag.multiple;
  if (role === "menuitem" && firstInside(element, "[role=menu]")) control.flags |= Flag.hasPopup;
  if (role === "menuitem" && control.flags & Flag.hasPopup) control.flags |= Flag.revealsOnHover;
  if (tag !== "a" && matches(element, ":disabled")) control.flags |= Flag.disabled;
  if (item.parent?.aria("disabled") === "true") control.flags |= Flag.disabled;
  if (item.aria("readonly") === "true") control.flags &= ~Flag.editable;
  if (face.hiding && face.closest(awaitsScrolling)) control.flags |= Flag.transparent;
  if (element === focused) control.flags |= Flag.focused;
  readPlace(control);
}

/**
 * Reads what scrolling changes of a control.
 * @param {Control} control
 */
export function readPlace(control) {
  const { item, face } = control;
  control.flags &= ~PLACED;
  if (item.scrolls || item.tag === "textarea") control.flags |= scrollFlags(item.element);
  if (overlap(face.rect, face.area.view)) control.flags |= Flag.inViewport;
}
