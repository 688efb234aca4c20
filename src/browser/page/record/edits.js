// What a field comes to hold while a person writes in it, whoever puts the text there.

import { servesEditor } from "../see/editors.js";
import { valueOfSegments } from "../see/segments.js";
import { contentOfField } from "../see/states.js";
import { meet, tell } from "./telling.js";

/**
 * @typedef {object} Edit
 * @property {import("./telling.js").Met} met
 * @property {Element} element
 * @property {string} value What it held when last told of.
 * @property {boolean} told
 * @property {string} written What the last input was to add.
 * @property {boolean} unheard No event has followed that input, as when a mask takes it over.
 */

/** @type {Edit | null} */
let edited = null;

/** @param {Element | null} element */
export function takesText(element) {
  if (!element) return false;
  return element.matches(":read-write") || Boolean(Reflect.get(element, "editContext"));
}

/** @param {Element} element */
export function isPlainField(element) {
  return element.matches("input, textarea") && !servesEditor(element);
}

/** @param {Pick<Edit, "met" | "element">} edit */
function contentOf({ met: { control }, element }) {
  return control.segments ? valueOfSegments(control.segments) : contentOfField(element);
}

/**
 * The field is described before it changes, since it may go by what it holds.
 * @param {Element} element
 */
function editOf(element) {
  if (edited?.element === element) return edited;
  endEdit();
  const field = { met: meet(element), element };
  return (edited = { ...field, value: contentOf(field), told: false, written: "", unheard: false });
}

/**
 * @param {Edit} edit
 * @param {string} text
 */
function tellEdit(edit, text = contentOf(edit)) {
  tell(edit.told ? "retype" : "type", { ...(edit.told ? {} : edit.met.told), text });
  Object.assign(edit, { value: text, told: true });
}

/** The page has made the text its own, as a tag, and what is typed next is another. */
function endAsTaken() {
  tell("taken");
  edited = null;
}

/** Editors and masks change their text themselves, a moment after the key and with no event. */
export function catchUp() {
  if (!edited?.element.isConnected) return;
  const { element, value, told, written, unheard } = edited;
  const text = contentOf(edited);
  const plain = isPlainField(element) && !edited.met.control.segments;
  if (text === value) return;
  if (plain && told && written !== "" && text === "") {
    if (unheard) tellEdit(edited, value + written);
    endAsTaken();
  } else if (unheard || !plain) {
    tellEdit(edited);
  }
}

export function endEdit() {
  catchUp();
  edited = null;
}

/**
 * @param {Element} element
 * @param {string} written
 */
export function beforeEdit(element, written = "") {
  catchUp();
  return Object.assign(editOf(element), { written, unheard: true });
}

/** @param {Element} element */
export function afterEdit(element) {
  const announced = edited?.element === element && edited.unheard;
  const edit = Object.assign(editOf(element), { unheard: false });
  if (!announced || contentOf(edit) !== edit.value) tellEdit(edit);
}

/**
 * @param {Element} element
 * @param {ClipboardEvent} event
 */
export function pasteInto(element, event) {
  const edit = beforeEdit(element);
  setTimeout(catchUp, 50);
  if (!isPlainField(element) || edit.met.control.segments) return;
  const { value, selectionStart, selectionEnd, maxLength } = /** @type {HTMLInputElement} */ (
    element
  );
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const whole =
    value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? Infinity);
  // A page may spread the text over boxes or tags, so that the field shows little of it.
  setTimeout(() => {
    if (edited !== edit || !(event.defaultPrevented || maxLength === 1)) return;
    tellEdit(edit, whole);
    if (contentOf(edit) === "") endAsTaken();
    edited = null;
  });
}

/**
 * Whether Enter starts a line or sends the text shows only afterwards.
 * @param {Element} element
 * @param {string} chord
 */
export function enterInText(element, chord) {
  const { met, value: before } = Object.assign(beforeEdit(element), { unheard: false });
  setTimeout(() => {
    const after = element.isConnected ? contentOfField(element) : "";
    if (before === "" || (after !== "" && (after !== before || !isPlainField(element)))) return;
    edited = null;
    tell("key", { ...met.told, text: chord });
  });
}
