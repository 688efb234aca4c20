// Focusing, reading back and setting fields; see src/browser/sight/element.hpp.

import { encloses, firstInside, matches, rectOf } from "../base/dom.js";
import { hasWords, tidy } from "../base/strings.js";
import { isPassword, wasTouched } from "../base/watch.js";
import { focusedElement, shadowOf } from "../base/wires.js";
import { Flag } from "../see/control.js";
import { isCodeEditor, servesEditor } from "../see/editors.js";
import { isEntry } from "../see/roles.js";
import { freshScan, lastScan, recentScan } from "../see/scan.js";
import { valueOfSegments } from "../see/segments.js";
import { contentOfField, readState } from "../see/states.js";
import { Wire } from "../wiring/protocol.js";
import { aimedControl, lostClick } from "./guard.js";
import { controlNumbered, elementNumbered } from "./targets.js";

const TYPEABLE =
  "input:not([type=hidden]), textarea, [contenteditable]:not([contenteditable=false])";
const MAX_BOX_LENGTH = 6;
/** A tag has its text and little more, such as a cross. */
const MAX_TAG_TRIM = 10;
const EXAMPLES = new Map([
  ["date", "2027-03-04"],
  ["time", "14:30"],
  ["datetime-local", "2027-03-04T14:30"],
  ["month", "2027-03"],
  ["week", "2027-W09"],
  ["color", "#336699"],
]);

/**
 * The element, or the field that it wraps.
 * @param {number} id
 */
function fieldNumbered(id) {
  const element = elementNumbered(id);
  if (!element || element === document.body || matches(element, TYPEABLE)) return element;
  return shadowOf(element)?.querySelector(TYPEABLE) ?? firstInside(element, TYPEABLE) ?? element;
}

/** @param {Element} field */
function isCodeBox(field) {
  if (!(field instanceof HTMLInputElement) || !/^(text|tel|number|password)$/.test(field.type))
    return false;
  const { width, height } = rectOf(field);
  return (
    width > 0 && (field.maxLength > 0 ? field.maxLength <= MAX_BOX_LENGTH : width < height * 1.6)
  );
}

/**
 * The boxes from `field` on, where it is one of a row that together take one code; else none.
 * @param {Element} field
 * @returns {HTMLInputElement[]}
 */
function boxesFrom(field) {
  if (!isCodeBox(field)) return [];
  const { tree, controls } = lastScan();
  const fields = controls.filter((it) => it.isField);
  const first = fields.findIndex((it) => it.item.element === field);
  let end = first + 1;
  for (; first >= 0 && end < fields.length && isCodeBox(fields[end].item.element); end++) {
    const [before, after] = [fields[end - 1], fields[end]];
    const between = tree.text.slice(before.item.end, after.item.start);
    const inLine = Math.abs(before.face.rect.top - after.face.rect.top) < 4;
    // Words between them, such as "CVC", make them fields of their own.
    if (!inLine || hasWords(between) || !before.item.closest((it) => it.holds(after.item), 3))
      break;
  }
  const boxes = fields
    .slice(first, end)
    .map((it) => /** @type {HTMLInputElement} */ (it.item.element));
  return boxes.length > 1 ? boxes : [];
}

/** @param {Element} field */
function joinedContent(field) {
  const boxes = boxesFrom(field);
  return boxes.length > 0 ? boxes.map(contentOfField).join("") : contentOfField(field);
}

/**
 * Its flags as they are now, also where it has been hidden since, as in a menu that has closed.
 * @param {number} id
 */
function flagsOf(id) {
  const element = elementNumbered(id);
  const aimed = aimedControl(id);
  if (!element || !aimed) return null;
  const native = element instanceof HTMLInputElement;
  const scan = native ? lastScan() : recentScan();
  const control = (!native && scan.tree.itemOf(element)?.control) || aimed;
  control.item.readMarks();
  readState(control, scan.tree, null);
  return control.flags;
}

/**
 * Whether what hovering opens is open. A menu entry may not say, but then more entries show.
 * @param {number} id
 */
function hasOpened(id) {
  const { flags = 0, role } = aimedControl(id) ?? {};
  if (!(flags & Flag.revealsOnHover)) return false;
  if (flags & Flag.expandable) return ((flagsOf(id) ?? 0) & Flag.expanded) !== 0;
  if (role !== "menuitem" || !(flags & Flag.hasPopup)) return false;
  const known = new Set(lastScan().controls.map((it) => it.item.element));
  return freshScan().controls.some((it) => isEntry(it.item) && !known.has(it.item.element));
}

/** @param {number} id */
export function tickOf(id) {
  const flags = flagsOf(id);
  if (flags === null) return { state: "", lost: lostClick() };
  if (flags & Flag.mixed) return { state: "half checked" };
  const on = flags & (flags & Flag.checkable ? Flag.checked : Flag.selected);
  return { state: on ? "checked" : "unchecked" };
}

/**
 * @param {Element} field
 * @param {number} wires
 */
function mannerOf(field, wires) {
  if (isCodeEditor(field)) return "code";
  // Most fields that listen for a key going down only wait for Enter.
  const heard = field.role === "combobox" ? Wire.keyDown | Wire.keyUp : Wire.keyUp;
  const counts = field instanceof HTMLInputElement && wires & heard && !(wires & Wire.input);
  return counts && !isPassword(field) ? "keys" : "";
}

/**
 * @param {number} id
 * @param {Element | null} field
 */
export function stateOf(id, field = fieldNumbered(id)) {
  if (!field) return { connected: false };
  /** @param {string} content */
  const shown = (content) =>
    isPassword(field) ? "•".repeat([...content].length) : content.toWellFormed();
  const limited = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  const { segments, item } = aimedControl(id) ?? {};
  // What it has drawn is read with the page.
  if (servesEditor(field)) recentScan();
  return {
    connected: true,
    focused: encloses(field, focusedElement()) || elementNumbered(id) === focusedElement(),
    value: segments ? valueOfSegments(segments) : shown(contentOfField(field)),
    joined: shown(joinedContent(field)),
    boxes: boxesFrom(field).map((box) => Math.max(box.maxLength, 1)),
    expanded: !limited && hasOpened(id),
    manner: mannerOf(field, item?.element === field ? item.wires : 0),
    // Nobody has put the caret there, in front of the text.
    strayCaret:
      limited && field.selectionEnd === 0 && /^\S/.test(field.value) && !wasTouched(field),
    onMac: navigator.platform.startsWith("Mac"),
    maxLength: limited ? Math.max(field.maxLength, 0) : 0,
  };
}

/**
 * @param {number} id
 * @param {string} text
 */
export function holds(id, text) {
  const field = fieldNumbered(id);
  return field !== null && (contentOfField(field) === text || joinedContent(field) === text);
}

/**
 * How the page shows `text`, if more often than when the field was aimed at.
 * @param {number} _id
 * @param {string} text
 */
export function echoOf(_id, text) {
  const words = text.replace(/[\s,;]+$/, "");
  const [before, now] = [lastScan().tree.text, freshScan().tree.text];
  if (words === "" || now.split(words).length <= before.split(words).length) return "";
  return now.length - before.length <= words.length + MAX_TAG_TRIM ? "alone" : "in words";
}

/**
 * @param {number} id
 * @param {boolean} selectAll
 * @param {number} box
 */
export function focusField(id, selectAll, box) {
  const first = selectAll ? fieldNumbered(id) : elementNumbered(id);
  const segment = aimedControl(id)?.segments?.[box].item.element;
  const field = segment ?? (first && box > 0 ? (boxesFrom(first)[box] ?? null) : first);
  if (field instanceof HTMLElement || field instanceof SVGElement) {
    if (!encloses(field, focusedElement()) || field.tabIndex >= 0)
      field.focus({ preventScroll: true });
    // These keep a selection of their own.
    if ((segment && !(segment instanceof HTMLInputElement)) || isCodeEditor(field))
      return stateOf(id, field);
    if (selectAll && (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
      field.select();
    } else if (selectAll && field instanceof HTMLElement && field.isContentEditable) {
      getSelection()?.selectAllChildren(field);
    }
  }
  return stateOf(id, field);
}

/** @param {HTMLElement} field */
function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {number} id
 * @param {string} text
 */
export function setValue(id, text) {
  const field = elementNumbered(id);
  if (!(field instanceof HTMLInputElement)) return "it is no longer on the page";
  // The browser turns a value that it does not take into another, so try it on a copy.
  const copy = /** @type {HTMLInputElement} */ (field.cloneNode());
  copy.value = text;
  if (field.type === "range") {
    if (text.trim() === "" || Number(copy.value) !== Number(text)) {
      return `it takes a number from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`;
    }
  } else if (
    field.type === "color" ? copy.value !== text.toLowerCase() : copy.value === "" && text !== ""
  ) {
    return `it takes a value like ${EXAMPLES.get(field.type)}`;
  } else if (copy.validity.rangeUnderflow || copy.validity.rangeOverflow) {
    return `it takes a value from ${field.min || "any"} to ${field.max || "any"}`;
  }
  field.focus({ preventScroll: true });
  field.value = text;
  announce(field);
  return "";
}

/**
 * @param {number} id
 * @param {number} index
 * @param {string} label
 * @param {boolean} chosen
 */
export function chooseOption(id, index, label, chosen) {
  const select = elementNumbered(id);
  if (!(select instanceof HTMLSelectElement)) return "it is no longer on the page";
  const option = select.options[index];
  if (!option || tidy(option.label).toWellFormed() !== label) return "its options have changed";
  if (option.matches(":disabled")) return "that option is disabled";
  // Focusing a select that hides behind a custom one would open that.
  if (controlNumbered(id, lastScan())?.face.element === select)
    select.focus({ preventScroll: true });
  option.selected = chosen;
  announce(select);
  return "";
}
