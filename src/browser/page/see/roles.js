// What an element says it is, and the cues that it is a control where it says nothing.

import { Wire } from "../wiring/protocol.js";
import { Mark } from "./item.js";
import { isEditor } from "./tree.js";

/** @typedef {import("./item.js").Item} Item */

const WIDGET_ROLES = new Set([
  "button",
  "link",
  "checkbox",
  "radio",
  "switch",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "combobox",
  "textbox",
  "searchbox",
  "slider",
  "spinbutton",
  "treeitem",
]);
/** These are controls only with a cue, but then keep their role. */
const CELL_ROLES = new Set(["gridcell", "row", "columnheader", "rowheader"]);
/** These take the focus or listen on behalf of what they hold. */
const HOLDER_ROLES = new Set([
  "dialog",
  "alertdialog",
  "tabpanel",
  "tablist",
  "menu",
  "menubar",
  "listbox",
  "tree",
  "grid",
  "treegrid",
  "radiogroup",
  "toolbar",
  "main",
  "region",
  "document",
  "application",
  "navigation",
  "rowgroup",
]);
const HOLDER_TAGS = new Set(["html", "body", "form", "main", "dialog", "iframe", "frame", "slot"]);
const ROLE_OF_INPUT = new Map([
  ["button", "button"],
  ["submit", "button"],
  ["reset", "button"],
  ["image", "button"],
  ["checkbox", "checkbox"],
  ["radio", "radio"],
  ["range", "slider"],
  ["number", "spinbutton"],
  ["search", "searchbox"],
  ["file", "file"],
  ["hidden", ""],
]);
const DRAG_CURSOR = /^(move|grab|grabbing|all-scroll|(col|row|ew|ns|se|nwse)-resize)$/;
const ACTION_ATTRIBUTE = / data-[\w-]*(action|toggle|click|href)=/;
const THUMB_CLASS = /(slider|range)[\w-]*?(handle|thumb|knob)\b/i;
const BUTTON_CLASS = /(^|[\s_-])(btn|button)(\s|$)/i;

/** @param {Item} item */
function nativeRole(item) {
  const { element } = item;
  switch (item.tag) {
    case "a":
    case "area":
      return item.marks & Mark.href || item.get("xlink:href") ? "link" : "";
    case "button":
    case "summary":
      return "button";
    case "select":
      return "select";
    case "textarea":
      return "textbox";
    case "input":
      if (!(element instanceof HTMLInputElement)) return "";
      return ROLE_OF_INPUT.get(element.type) ?? (element.list ? "combobox" : "textbox");
    default:
      return isEditor(item) ? "textbox" : "";
  }
}

/**
 * Whether it is one of the things that a list, menu or tree offers.
 * @param {Item} item
 */
export function isEntry({ role }) {
  return role === "option" || role === "treeitem" || role.startsWith("menuitem");
}

/**
 * Some dropdowns give the role of their list to the box that opens it.
 * @param {Item} item
 */
function opensItself(item) {
  if (item.role !== "menu" && item.role !== "listbox") return false;
  const says = item.aria("expanded") || item.aria("haspopup");
  return says !== "" && item.marks & Mark.tabindex && !item.children.some(beginsList);

  /**
   * @param {Item} part
   * @returns {boolean}
   */
  function beginsList(part) {
    if (part.layer !== item.layer || part.start > item.start || part.end === part.start)
      return false;
    return isEntry(part) || part.children.some(beginsList);
  }
}

/**
 * The role of an element that is a control by its tag or its ARIA role; else "".
 * @param {Item} item
 */
export function declaredRole(item) {
  const native = nativeRole(item);
  if (native === "select" || native === "file") return native;
  if (opensItself(item)) return item.role === "menu" ? "button" : "combobox";
  // Some sliders say what they are only by the class of the part that takes the keys.
  const isBare = native === "" && item.role === "" && item.marks & Mark.tabindex;
  if (isBare && THUMB_CLASS.test(item.className)) return "slider";
  return item.role !== "" && WIDGET_ROLES.has(item.role) ? item.role : native;
}

/**
 * Whether the pointing hand starts here rather than further out.
 * @param {Item} item
 */
export function startsPointer({ cursor, parent }) {
  return cursor === "pointer" && parent?.cursor !== "pointer";
}

/**
 * The role that an element's listeners, cursor or attributes suggest; else "".
 * @param {Item} item
 */
export function inferredRole(item) {
  const { marks, wires, cursor, role } = item;
  const ownCursor = cursor !== item.parent?.cursor;
  if (item.tag === "canvas") return "canvas";
  if (marks === 0 && wires === 0 && !ownCursor) return "";
  if (HOLDER_TAGS.has(item.tag)) return "";
  if (marks & Mark.draggable && item.get("draggable") === "true") return "draggable";
  if (ownCursor && DRAG_CURSOR.test(cursor)) return "draggable";
  const pressed = (wires & (Wire.click | Wire.press)) !== 0;
  if (role !== "" && CELL_ROLES.has(role)) {
    const live = pressed || marks & Mark.tabindex || item.aria("selected") || cursor === "pointer";
    return live ? role : "";
  }
  if (role !== "" && HOLDER_ROLES.has(role)) return "";
  const cued =
    pressed ||
    startsPointer(item) ||
    (marks & Mark.tabindex && !item.scrolls && parseInt(item.get("tabindex")) >= 0) ||
    (marks & Mark.aria && (item.aria("expanded") || item.aria("haspopup"))) ||
    (marks & Mark.data && ACTION_ATTRIBUTE.test(item.signature)) ||
    (marks & Mark.class && BUTTON_CLASS.test(item.className));
  return cued ? "clickable" : "";
}

/** @param {Item} item */
export function isDialog({ tag, role }) {
  return tag === "dialog" || role === "dialog" || role === "alertdialog";
}

/** @param {Item} item */
export function isHeading({ tag, role }) {
  return role === "heading" || (tag.length === 2 && tag[0] === "h" && tag[1] <= "6");
}

/** @param {Item} item */
export function isRow({ tag, role }) {
  if (tag === "tr" || tag === "li" || tag === "article") return true;
  return role === "row" || role === "listitem" || role === "article";
}
