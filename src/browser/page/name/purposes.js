// What a person calls a control that the page does not name, by its kind and its place.

import { hasWords } from "../base/strings.js";
import { isChip } from "../see/dropdowns.js";
import { iconWords } from "./icons.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

const MAX_BOX_PARTS = 8;
const MAX_TAG_TEXT = 40;
const HEADLINE_SCALE = 1.4;

/**
 * "search" or "title", for a field with no label and no placeholder; else "".
 * @param {Control} control
 * @param {boolean} nameless Nothing beside it names it either.
 * @param {Tree} tree
 */
export function purposeOfField({ item, role }, nameless, tree) {
  if (role === "searchbox") return "search";
  if (role !== "textbox" || !(item.element instanceof HTMLInputElement)) return "";
  if (item.element.type !== "text" || !item.parent) return "";
  const box = item.parent.closest((it) => it.last - it.order > 1, 1);
  const parts = box && box.last - box.order <= MAX_BOX_PARTS ? tree.within(box) : [];
  const alone = box?.end === box?.start && !parts.some((it) => it !== item && it.control?.isField);
  if (alone && parts.length > 0 && iconWords(parts).some((it) => /^search\b/i.test(it)))
    return "search";
  if (/(^|[^a-z])title/i.test(item.className)) return "title";
  if (!nameless || !/\p{L}/u.test(item.element.value)) return "";
  const scale = parseFloat(item.style.fontSize) / parseFloat(item.parent.style.fontSize);
  return scale >= HEADLINE_SCALE ? "title" : "";
}

/**
 * Whether an icon is the cross of a tag, which takes the tag off.
 * @param {Item} item
 * @param {string[]} names
 * @param {Tree} tree
 */
export function removesTag(item, names, tree) {
  if (!names.some((it) => /^(x|close|cross|times|remove)\b/i.test(it))) return false;
  const tag = item.closest((it) => it.end - it.start > item.end - item.start + 1, 2);
  if (!tag?.parent || tag.end - tag.start > MAX_TAG_TEXT) return false;
  if (tag.closest((it) => /^(tab|tablist|alert|status)$/.test(it.role), 1)) return false;
  const { top, bottom } = tag.rect;
  const oneLine = bottom - top < 3 * parseFloat(tag.style.fontSize);
  return oneLine && tag.layer !== tag && hasWords(tree.textOf(tag)) && isChip(tag, tag.parent);
}
