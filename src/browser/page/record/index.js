// The isolated world's entry point while a person is recorded. It only listens.

import { tidy } from "../base/strings.js";
import { elementAt, focusedElement, listenToWiring } from "../base/wires.js";
import { servesEditor } from "../see/editors.js";
import { contentOfField } from "../see/states.js";
import { describe, hoveredOpeners, meet, tell } from "./telling.js";

/** @typedef {import("./telling.js").Met} Met */

const LEAST_DRAG = 8;
const MAX_EXPECTED = 200;
const NO_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
const BROWSER_KEYS =
  /^(F(3|5|11|12)|Alt\+Arrow(Left|Right)|(Control|Meta)\+(Shift\+)?([-+=0cflnrtw]|Tab))$/i;
const EDITING_KEYS =
  /^((Control|Meta|Alt)\+)?(Shift\+)?(Backspace|Delete|Home|End|Insert|Arrow(Left|Right))$|^(Control|Meta)\+(Shift\+)?[avxyz]$/i;
const SCROLLING_KEYS = /^(Space|Page(Up|Down)|Home|End)$/;
const PRESSED_BY_KEY = /^(button|link|checkbox|radio|switch|tab|menuitem\w*)$/;

/** @type {{met: Met, event: PointerEvent} | null} */
let pressed = null;
/** @type {{met: Met, element: Element, value: string, told: boolean} | null} */
let edited = null;
/** @type {Element[]} The last few, since a menu that a click opened needs no hovering. */
let clicked = [];
/** @type {WeakMap<Element, HTMLOptionElement[]>} */
const chosen = new WeakMap();

/** @param {Element | null} element */
function takesText(element) {
  if (!element) return false;
  return element.matches(":read-write") || Boolean(Reflect.get(element, "editContext"));
}

/** @param {Element} element */
function isPlainField(element) {
  return element.matches("input, textarea") && !servesEditor(element);
}

/**
 * The field is described before it changes, since it may go by what it holds.
 * @param {Element} element
 */
function beginEdit(element) {
  if (edited?.element === element) return;
  endEdit();
  edited = { met: meet(element), element, value: contentOfField(element), told: false };
}

function tellEdit(changed = false) {
  if (!edited) return;
  const text = contentOfField(edited.element);
  if (text === edited.value && !changed) return;
  tell(edited.told ? "retype" : "type", { ...(edited.told ? {} : edited.met.told), text });
  Object.assign(edited, { value: text, told: true });
}

/** Editors change their text themselves, a moment after the key and with no event. */
function catchUp() {
  if (edited && !isPlainField(edited.element) && edited.element.isConnected) tellEdit();
}

function endEdit() {
  catchUp();
  edited = null;
}

/**
 * @param {Met} met
 * @param {object} details
 */
function tellClick(met, details = {}) {
  for (const opener of hoveredOpeners(met.control, met.scan, clicked))
    tell("hover", describe(opener, met.scan).told);
  clicked = [...clicked.slice(-8), met.control.item.element];
  tell("click", { ...met.told, ...details });
}

/** @param {Element | null} element */
function noteChosen(element) {
  const list = element?.closest("select");
  if (list) chosen.set(list, Array.from(list.selectedOptions));
  return list;
}

/** @param {PointerEvent} event */
function onPress(event) {
  endEdit();
  const element = elementAt({ x: event.clientX, y: event.clientY });
  pressed = element && !noteChosen(element) ? { met: meet(element), event } : null;
  // A press on a scroll bar.
  const { clientWidth = 0, clientHeight = 0 } = element ?? {};
  const scrolls = pressed?.met.control.item.scrolls || element === document.documentElement;
  if (scrolls && (event.offsetX >= clientWidth || event.offsetY >= clientHeight)) pressed = null;
  if (!pressed || event.button !== 2) return;
  tell("right-click", pressed.met.told);
  pressed = null;
}

/** @param {MouseEvent} event */
function tellDrag(event) {
  const element = elementAt({ x: event.clientX, y: event.clientY });
  if (!pressed || !element) return;
  tell("drag", { ...pressed.met.told, x: pressed.event.clientX, y: pressed.event.clientY });
  tell("drop", { ...meet(element).told, x: event.clientX, y: event.clientY });
}

/** @param {PointerEvent} event */
function onRelease(event) {
  if (!pressed) return;
  const { met, event: start } = pressed;
  const { role, item, face } = met.control;
  const moved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
  const selected = tidy(getSelection()?.toString());
  const { left, top, right, bottom } = face.rect;
  const { clientX: x, clientY: y } = event;
  const stayed = role !== "canvas" && x >= left && x <= right && y >= top && y <= bottom;
  if (role === "slider") {
    if (item.tag !== "input") setTimeout(tellSlider, 0, met);
  } else if (moved > LEAST_DRAG && selected !== "" && !takesText(focusedElement())) {
    if (selected.length <= MAX_EXPECTED) tell("expect", { text: selected });
  } else if (moved <= LEAST_DRAG || stayed) {
    const held = [event.ctrlKey || event.button === 1, event.shiftKey, event.altKey, event.metaKey];
    const text = ["ctrl", "shift", "alt", "cmd"][held.indexOf(true)];
    if (event.button < 2) tellClick(met, { text, x, y });
  } else if (!met.control.isField) {
    tellDrag(event);
  }
  pressed = null;
}

/** @param {Met} met */
function tellSlider({ control, told }) {
  tell("set", { ...told, text: control.item.element.getAttribute("aria-valuenow") ?? "" });
}

/** @param {DragEvent} event */
function onDrop(event) {
  const files = Array.from(event.dataTransfer?.files ?? []);
  const element = elementAt({ x: event.clientX, y: event.clientY });
  if (files.length > 0 && element) tellFiles(element, files);
  else tellDrag(event);
  pressed = null;
}

/**
 * @param {Element} element
 * @param {File[]} files
 */
function tellFiles(element, files) {
  const { told } = meet(element);
  for (const { name } of files) tell("upload", { ...told, text: name });
}

/** @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const plain = key.length === 1 && !ctrlKey && !metaKey;
  const held = [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt"];
  return [...held, shiftKey && !plain && "Shift", key === " " ? "Space" : key]
    .filter(Boolean)
    .join("+");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const chord = chordOf(event);
  const element = focusedElement() ?? document.documentElement;
  if (NO_KEYS.test(event.key) || BROWSER_KEYS.test(chord) || event.isComposing) return;
  if (noteChosen(element) && chord !== "Tab") return;
  if (takesText(element) || element.matches("input[type=range]")) {
    const writes = [...event.key].length === 1 && event.ctrlKey === event.altKey && !event.metaKey;
    const lines = element.localName !== "input";
    const moves = /Arrow(Up|Down)$/.test(chord) && (lines || element.matches("[min], [step]"));
    const indents = chord === "Tab" && lines && !isPlainField(element);
    // Whether Enter starts a line or sends the text shows only afterwards.
    if (lines && /^(Shift\+)?Enter$/.test(chord)) return onEnterInText(element, chord);
    if (writes || moves || indents || EDITING_KEYS.test(chord)) return beginEdit(element);
  }
  endEdit();
  if (/^(Shift\+)?Tab$/.test(chord)) return tell("tab");
  const met = meet(element);
  const { role } = met.control;
  const activates = chord === "Enter" ? !met.control.isField : chord === "Space";
  if (activates && PRESSED_BY_KEY.test(role)) tellClick(met);
  else if (role !== "text" || !SCROLLING_KEYS.test(chord))
    tell("key", { ...met.told, text: chord });
}

/**
 * @param {Element} element
 * @param {string} chord
 */
function onEnterInText(element, chord) {
  beginEdit(element);
  catchUp();
  const before = contentOfField(element);
  const told = edited?.met.told;
  const settle = () => {
    const after = element.isConnected ? contentOfField(element) : "";
    if (before === "" || (after !== "" && (after !== before || !isPlainField(element)))) return;
    edited = null;
    tell("key", { ...told, text: chord });
  };
  setTimeout(settle);
}

/** @param {Event} event */
function onInput(event) {
  const [first] = event.composedPath();
  const shown = first instanceof Element && first.matches("input, select, :read-write");
  // The event does not tell what it met inside a closed shadow root.
  const element = shown ? first : focusedElement();
  if (element instanceof HTMLSelectElement) {
    const { told } = meet(element);
    const [before, now] = [chosen.get(element) ?? [], Array.from(element.selectedOptions)];
    for (const it of element.multiple ? before : [])
      if (!now.includes(it)) tell("deselect", { ...told, text: tidy(it.label) });
    for (const it of now)
      if (!before.includes(it)) tell("select", { ...told, text: tidy(it.label) });
    noteChosen(element);
  } else if (element instanceof HTMLInputElement && element.type === "file") {
    tellFiles(element, Array.from(element.files ?? []));
  } else if (element && !element.matches("[type=checkbox], [type=radio]")) {
    const unannounced = edited?.element !== element;
    beginEdit(element);
    tellEdit(unannounced);
  }
}

/** @type {Record<string, (event: any) => unknown>} */
const LISTENERS = {
  pointerdown: onPress,
  pointerup: onRelease,
  dblclick: () => tell("double"),
  drop: onDrop,
  keydown: onKey,
  keyup: catchUp,
  paste: () => setTimeout(catchUp, 50),
  beforeinput: () => beginEdit(focusedElement() ?? document.documentElement),
  input: onInput,
  cancel: (event) => event.target instanceof HTMLInputElement && tell("no file"),
};

if (!Object.hasOwn(globalThis, "recording")) {
  Object.defineProperty(globalThis, "recording", { value: true });
  listenToWiring();
  for (const [type, listener] of Object.entries(LISTENERS))
    addEventListener(type, (event) => void (event.isTrusted && listener(event)), true);
  performance.addEventListener("jevbridge-closing", () => tell("closing"));
  Reflect.get(globalThis, "navigation")?.addEventListener("navigate", (/** @type {any} */ move) => {
    if (move.navigationType === "traverse" && !move.userInitiated) tell("went by itself");
  });
}
