// A code editor draws its text itself, and only the part that is in view. It takes keys through a
// hidden field, or is an editable element that it keeps redrawing.

import { isSpeck } from "../base/geometry.js";
import { Wire } from "../wiring/protocol.js";
import { Hiding } from "./item.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

const MAX_DEPTH = 3;
/** An editor shows at least this much of its text. */
const SURELY_DRAWN = 60;
const FORM_PARTS = /^(button|input|select|label|form|a)$/;

/** @type {WeakMap<Element, string>} What each editor drew at the last look, by its field. */
const drawings = new WeakMap();
/** @type {WeakMap<Element, {text: string, drawn: string}>} Its whole text, when last copied. */
const copies = new WeakMap();

/** @param {Item} item */
export function takesKeysUnseen(item) {
  const { tag, role, hiding, element } = item;
  if (tag !== "textarea" && !(role === "textbox" && Reflect.get(element, "editContext")))
    return false;
  if (hiding > Hiding.faded || item.end > item.start) return false;
  if (item.aria("hidden") === "true" || item.get("tabindex") === "-1") return false;
  if (item.layer !== item && item.layer !== item.parent) return false;
  return hiding !== Hiding.shown || isSpeck(item.rect) || parseInt(item.style.zIndex) < 0;
}

/**
 * If `box` is the editor that `field` serves, makes the field all that it holds: its drawing is
 * what was typed, and no text of the page's.
 * @param {Tree} tree
 * @param {Item} box The last item that the tree has finished.
 * @param {Item} field
 */
export function foldEditor(tree, box, field) {
  const near = field.closest((it) => it === box, MAX_DEPTH) !== null;
  if (near && (box.hiding !== Hiding.shown || isSpeck(box.rect))) return;
  tree.keyTaker = null;
  const parts = near && box.tag !== "body" ? tree.within(box) : [];
  const shown = parts.filter((it) => it.hiding === Hiding.shown && it.tag !== "textarea");
  const sheet =
    shown.find((it) => it.cursor === "text") ?? shown.find((it) => it.wires & Wire.press);
  if (!sheet || shown.some((it) => FORM_PARTS.test(it.tag))) return;

  drawings.set(field.element, tree.text.slice(sheet.start, sheet.end));
  tree.text = tree.text.slice(0, box.start);
  for (const list of [tree.items, tree.rows, tree.struck, tree.stacked]) {
    while (list.length > 0 && list[list.length - 1].order > box.order) list.pop();
  }
  box.kids = [(box.lastChild = field)];
  field.parent = field.editor = box;
  field.kids = [];
  field.start = field.end = box.end = box.start;
  field.order = field.last = box.last = tree.items.push(field) - 1;
}

/**
 * Takes the line numbers that come just before an editor out of the page's text.
 * @param {Tree} tree
 * @param {Item} gutter
 */
export function dropLineNumbers(tree, gutter) {
  if (!/^\P{L}*\d\P{L}*$/u.test(tree.text.slice(gutter.start))) return;
  tree.text = tree.text.slice(0, gutter.start);
  for (const item of tree.items.slice(gutter.order)) item.start = item.end = gutter.start;
}

/**
 * Whether it is an editable element for code, or the field that serves an editor.
 * @param {Element} editable
 */
export function isCodeEditor(editable) {
  if (servesEditor(editable)) return true;
  if (!(editable instanceof HTMLElement) || !editable.isContentEditable) return false;
  if (editable.getAttribute("spellcheck") !== "false" || editable.role === "spinbutton")
    return false;
  const { fontFamily, whiteSpace } = getComputedStyle(editable);
  const verbatim = editable.getAttribute("autocorrect") === "off" && !editable.translate;
  return whiteSpace !== "normal" && (verbatim || /mono|courier|consolas/i.test(fontFamily));
}

/**
 * Without spacing, and without the lines that may be line numbers.
 * @param {string} text
 */
function gistOf(text) {
  return text.split("\n").flatMap((line) => {
    const bare = line.replace(/[\s\u200b\u200c]/g, "");
    return /^\d*$/.test(bare) ? [] : bare;
  });
}

/**
 * The text that an editor shows: as last copied, while its drawing agrees with that.
 * @param {Element} field
 * @param {string} [drawn]
 */
export function codeOf(field, drawn = drawings.get(field) ?? "") {
  const copy = copies.get(field);
  if (copy) {
    const [lines, whole] = [gistOf(drawn), gistOf(copy.text).join("")];
    const enough =
      lines.length > 0 && lines.join("").length >= Math.min(whole.length, SURELY_DRAWN);
    if (drawn === copy.drawn || (enough && lines.every((it) => whole.includes(it))))
      return copy.text;
  }
  const lines = drawn.replaceAll("\u200b", "").trim().split("\n");
  let number = lines[0] === "1" && servesEditor(field) ? 1 : NaN;
  return lines.filter((line) => line !== String(number) || !number++).join("\n");
}

/**
 * @param {Element} field
 * @param {string} text
 * @param {string} [drawn]
 */
export function noteCopy(field, text, drawn = drawings.get(field) ?? "") {
  copies.set(field, { text, drawn });
}

/** @param {Element} field */
export function servesEditor(field) {
  return drawings.has(field);
}
