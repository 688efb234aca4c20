// The isolated world's entry point while a person is recorded. It only listens.

import { tidy } from "../base/strings.js";
import { elementAt, focusedElement, listenToWiring } from "../base/wires.js";
import { afterEdit, beforeEdit, catchUp, endEdit, enterInText } from "./edits.js";
import { isPlainField, pasteInto, takesText } from "./edits.js";
import { describe, hoveredOpeners, meet, tell } from "./telling.js";

/** @typedef {import("./telling.js").Met} Met */

const LEAST_DRAG = 8;
const WIDEST_ICON = 64;
const MAX_EXPECTED = 200;
const NO_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
const BROWSER_KEYS =
  /^(F(3|5|11|12)|Alt\+Arrow(Left|Right)|(Control|Meta)\+(Shift\+)?([-+=0cflnrtw]|Tab))$/i;
const EDITING_KEYS =
  /^((Control|Meta|Alt)\+)?(Shift\+)?(Backspace|Delete|Home|End|Insert|Arrow(Left|Right))$|^(Control|Meta)\+(Shift\+)?[avxyz]$/i;
const SCROLLING_KEYS = /^(Space|Page(Up|Down)|Home|End)$/;
const STEPPED =
  "input:is([type=number], [type=range], [type=color], [type^=date], [type=time], [type=month], [type=week])";
const PRESSED_BY_KEY = /^(button|link|checkbox|radio|switch|tab|menuitem\w*)$/;

/** @type {{met: Met, event: PointerEvent} | null} */
let pressed = null;
/** @type {Element[]} The last few, since a menu that a click opened needs no hovering. */
let clicked = [];
/** @type {WeakMap<Element, HTMLOptionElement[]>} */
const chosen = new WeakMap();
/** How many `input` events the page's own scripts are sending, as they will again in a replay. */
let scripted = 0;
let lookingAgain = 0;

/** Shows what the last click or drag did to the fields, should no other gesture follow. */
function lookAgain() {
  clearTimeout(lookingAgain);
  lookingAgain = setTimeout(() => tell("look", meet(document.documentElement).told), 200);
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
  clearTimeout(lookingAgain);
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
  const wide = right - left > WIDEST_ICON && !met.control.isField;
  const surface = role === "canvas" || (wide && met.control.name === "");
  const stayed = !surface && x >= left && x <= right && y >= top && y <= bottom;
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
  lookAgain();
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
  const segment = element.role === "spinbutton" && meet(element).control.segments !== null;
  if (takesText(element) || segment || element.matches(STEPPED)) {
    const writes = [...event.key].length === 1 && event.ctrlKey === event.altKey && !event.metaKey;
    const lines = element.localName !== "input" && !segment;
    const moves = /Arrow(Up|Down)$/.test(chord) && (lines || segment || element.matches(STEPPED));
    const indents = chord === "Tab" && lines && !isPlainField(element);
    if (lines && /^(Shift\+)?Enter$/.test(chord)) return enterInText(element, chord);
    if (writes) return beforeEdit(element, event.key);
    if (moves || indents || EDITING_KEYS.test(chord)) return beforeEdit(element);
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

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const element = focusedElement() ?? document.documentElement;
  const files = Array.from(event.clipboardData?.files ?? []);
  if (files.length === 0 && takesText(element)) return pasteInto(element, event);
  endEdit();
  if (files.length > 0) tellFiles(element, files);
  else tell("paste", meet(element).told);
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
      if (!element.multiple || !before.includes(it))
        tell("select", { ...told, text: tidy(it.label) });
    noteChosen(element);
  } else if (element instanceof HTMLInputElement && element.type === "file") {
    tellFiles(element, Array.from(element.files ?? []));
  } else if (element && !element.matches("[type=checkbox], [type=radio]")) {
    afterEdit(element);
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
  paste: onPaste,
  beforeinput: (event) =>
    beforeEdit(focusedElement() ?? document.documentElement, event.data ?? ""),
  input: onInput,
  cancel: (event) => event.target instanceof HTMLInputElement && tell("no file"),
};

if (!Object.hasOwn(globalThis, "recording")) {
  Object.defineProperty(globalThis, "recording", { value: true });
  listenToWiring();
  for (const [type, listener] of Object.entries(LISTENERS))
    addEventListener(type, (event) => void (event.isTrusted && listener(event)), true);
  // A password manager fills fields in for the person, with events of its own making.
  addEventListener("input", (event) => void (event.isTrusted || scripted || onInput(event)), true);
  performance.addEventListener("jevbridge-scripting", () => scripted++);
  performance.addEventListener("jevbridge-scripted", () => scripted--);
  performance.addEventListener("jevbridge-closing", () => tell("closing"));
  Reflect.get(globalThis, "navigation")?.addEventListener("navigate", (/** @type {any} */ move) => {
    if (move.navigationType === "traverse" && !move.userInitiated) tell("went by itself");
  });
}
