// Which controls make up one dropdown, list, menu or tree, and what its box shows.

import { referenced } from "../base/dom.js";
import { clip, tidy } from "../base/strings.js";
import { Flag } from "./control.js";
import { Hiding, Mark } from "./item.js";
import { isEntry, isHeading, startsPointer } from "./roles.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

const LIST_ROLES = new Set(["listbox", "menu", "menubar", "tree"]);
const MAX_SHOWN = 1000;
/** A box of chips may run over a few lines. */
const MAX_FRAME_LINES = 6;
const TRANSPARENT = /^rgba\(.*, 0\)$/;

/** @param {Item} item */
function isOutlined({ style }) {
  const lined = parseFloat(style.borderBottomWidth) > 0;
  return (lined && !TRANSPARENT.test(style.borderBottomColor)) || style.boxShadow !== "none";
}

/**
 * Whether `part` is drawn as a thing of its own inside a dropdown, as a chip is.
 * @param {Item} part
 * @param {Item} whole
 */
export function isChip(part, whole) {
  const narrow = part.rect.right - part.rect.left < (whole.rect.right - whole.rect.left) * 0.9;
  return (
    narrow &&
    (startsPointer(part) || !TRANSPARENT.test(part.style.backgroundColor) || isOutlined(part))
  );
}

/**
 * The box that a person takes for the field, where a bare input is only its caret.
 * @param {Control} control
 * @param {Tree} tree
 */
function frameOf(control, tree) {
  const { item, labels } = control;
  if (isOutlined(item)) return null;
  const line = Math.max(item.rect.bottom - item.rect.top, 24);
  /** @param {Item} it */
  const isForeign = (it) =>
    it.hiding === Hiding.shown &&
    it.layer === frame?.layer &&
    it !== item &&
    (it.control?.isField || isHeading(it) || (it.tag === "label" && !labels.includes(it)));
  /** @type {Item | null} */
  let cued = null;
  let frame = item.parent;
  for (let level = 0; frame && level < 5; frame = frame.parent, level++) {
    if (frame.rect.bottom - frame.rect.top > line * MAX_FRAME_LINES) break;
    if (tree.within(frame).some(isForeign)) break;
    if (isOutlined(frame)) return frame;
    if (frame.role === "combobox" || frame.cursor !== frame.parent?.cursor) cued = frame;
  }
  return cued;
}

/**
 * Whether `part` is a popup that lies above or below the box that holds it.
 * @param {Item | null} part
 * @param {Item} box
 */
function hangsFrom(part, box) {
  if (!part || part.layer !== part || part === box || !box.holds(part)) return false;
  return part.rect.top >= box.rect.bottom - 2 || part.rect.bottom <= box.rect.top + 2;
}

/**
 * @param {Item} field
 * @param {Item} label
 */
function isNamedBy(field, label) {
  return field.tag === "input" && referenced(field.element, "aria-labelledby")[0] === label.element;
}

/**
 * The words in a dropdown's box, a line for each piece, without its label and its list.
 * @param {Item} item
 * @param {Control} control
 * @returns {string[]}
 */
function piecesIn(item, control) {
  const pieces = [""];
  for (const kid of item.kids) {
    if (typeof kid === "string") {
      pieces[pieces.length - 1] += kid;
    } else if (kid.hiding === Hiding.shown && kid.end > kid.start && !isEntry(kid)) {
      const offered = kid.control?.offeredBy === control.item;
      if (
        !offered &&
        !control.labels.includes(kid) &&
        !(kid.position === "absolute" && isNamedBy(control.item, kid)) &&
        !hangsFrom(kid, control.frame ?? control.item)
      )
        pieces.push(...piecesIn(kid, control), "");
    }
  }
  return pieces.map(tidy).filter(Boolean);
}

/**
 * What each list that a control says it opens belongs to.
 * @param {Control[]} controls
 * @param {Tree} tree
 */
function openersOfLists(controls, tree) {
  /** @type {Map<Item, Item>} */
  const openers = new Map();
  for (const { item, role, flags } of controls) {
    if (!(flags & Flag.hasPopup) && role !== "treeitem") continue;
    for (const source of [item, item.parent?.closest((it) => it.role === "combobox", 3)]) {
      if (!source || !(source.marks & Mark.aria)) continue;
      for (const name of role === "treeitem" ? ["aria-owns"] : ["aria-controls", "aria-owns"]) {
        for (const element of referenced(source.element, name)) {
          const list = tree.itemOf(element);
          // The search box inside a popup names that list too, but did not open it.
          if (list && !list.holds(item) && !openers.has(list)) openers.set(list, item);
        }
      }
    }
  }
  return openers;
}

/**
 * The control that opens a list which none has named, or else the list itself.
 * @param {Item} list
 * @param {Tree} tree
 */
function openerOf(list, tree) {
  /** @param {Item | null | undefined} it */
  const opens = (it) => it?.control && it.control.flags & Flag.hasPopup;
  const before = list.parent?.children[list.place - 1];
  if (opens(before) && before?.control && before.control.flags & Flag.expanded) return before;
  const label = tree.itemOf(referenced(list.element, "aria-labelledby")[0] ?? null);
  return (opens(label) && label) || list;
}

/**
 * @param {Control[]} controls
 * @param {Tree} tree
 */
function giveOfferers(controls, tree) {
  const openers = openersOfLists(controls, tree);
  for (const [list, opener] of openers) {
    if (list.control?.inferred) list.control.partOf = opener;
    for (const { control } of tree.within(list)) if (control) control.offeredBy = opener;
  }
  /** @type {Item[]} The last tree item of each level, for a tree that is drawn flat. */
  const branch = [];
  for (const control of controls) {
    const { item } = control;
    if (!isEntry(item)) continue;
    const holder = item.parent?.closest(
      (it) => openers.has(it) || LIST_ROLES.has(it.role) || it.role === "treeitem",
    );
    if (!holder) continue;
    const level = item.role === "treeitem" ? Number(item.aria("level")) : 0;
    if (level > 0) branch[level] = item;
    if (!openers.has(holder) && holder.role !== "treeitem") {
      const around = holder.closest((it) => it.control && it.control.flags & Flag.hasPopup, 4);
      openers.set(holder, around ?? openerOf(holder, tree));
    }
    control.offeredBy = (level > 1 && branch[level - 1]) || (openers.get(holder) ?? holder);
  }
}

/**
 * @param {Control[]} controls
 * @param {Tree} tree
 */
export function assembleDropdowns(controls, tree) {
  giveOfferers(controls, tree);
  for (const control of controls) {
    const { item, flags } = control;
    if (item.tag !== "input") {
      if (!(flags & Flag.hasPopup) || control.role === "select") continue;
    } else if (control.role === "combobox" || (control.role === "textbox" && opensFrame(control))) {
      control.frame = frameOf(control, tree);
    }
    const { frame } = control;
    for (const { control: entry, layer } of tree.within(frame ?? item)) {
      if (entry && hangsFrom(layer, frame ?? item)) entry.offeredBy ??= item;
    }
    if (frame || item.tag !== "input")
      control.shown = clip(piecesIn(frame ?? item, control).join("\n"), MAX_SHOWN);
    for (const { control: part, layer } of frame ? tree.within(frame) : []) {
      if (part && !part.isField && !part.offeredBy && layer === frame?.layer) part.partOf = item;
    }
  }
}

/** @param {Control} control */
function opensFrame({ item, flags }) {
  return flags & Flag.hasPopup || item.aria("autocomplete") || item.parent?.cursor === "pointer";
}
