// What a control is part of: a legend, a named group, a dialog, a month or a heading.

import { clip } from "../base/strings.js";
import { Hiding, Mark } from "../see/item.js";
import { isDialog, isHeading, isRow } from "../see/roles.js";
import { Calendars } from "./calendar.js";
import { endOf, phraseBefore } from "./nearby.js";
import { authoredName, nameFromContent } from "./spoken.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

const MAX_GROUP = 120;
const GROUP_ROLES = new Set([
  "group",
  "radiogroup",
  "listbox",
  "menu",
  "tablist",
  "tabpanel",
  "toolbar",
  "tree",
  "grid",
  "region",
  "search",
  "form",
  "navigation",
]);
const GROUP_TAGS = new Set(["fieldset", "form", "nav", "section", "table"]);
/** A heading inside one of these says nothing about what comes after it. */
const SECTION_TAGS = new Set(["section", "aside", "nav", "form", "fieldset", "footer", "main"]);

/**
 * What a dialog or an overlay is called: its label, its heading or its first words.
 * @param {Item} item
 * @param {Tree} tree
 */
export function titleOfPanel(item, tree) {
  const heading = tree.within(item).find((it) => isHeading(it) && it.end > it.start);
  const first = tree.text.slice(item.start, Math.min(item.end, item.start + MAX_GROUP * 2));
  const words =
    first
      .trim()
      .split("\n")
      .find((line) => line.length > 1) ?? "";
  return clip(authoredName(item, tree) || (heading ? tree.textOf(heading) : words), MAX_GROUP);
}

/**
 * @param {Item} item
 * @param {Tree} tree
 */
function nameOfGroup(item, tree) {
  if (isDialog(item)) return titleOfPanel(item, tree);
  if (!GROUP_TAGS.has(item.tag) && !(item.marks & Mark.role && GROUP_ROLES.has(item.role)))
    return "";
  const caption = item.children.find((it) => it.tag === "legend" || it.tag === "caption");
  return clip(authoredName(item, tree) || (caption ? nameFromContent(caption) : ""), MAX_GROUP);
}

/**
 * Whether a block is only styled as the heading before it is, and so begins the next section.
 * @param {Item} item
 * @param {Item} heading
 * @param {Tree} tree
 */
function isPeerOf(item, heading, tree) {
  const inFlow = item.parent === heading.parent && item.display === "block";
  if (!inFlow || item.marks === 0 || item.last - item.order > 2) return false;
  if (item.start <= heading.end + 1 || item.end - item.start > MAX_GROUP) return false;
  /** @param {Item | null} it */
  const sizeOf = (it) => parseFloat(it?.style.fontSize ?? "");
  const size = sizeOf(item);
  if (size < sizeOf(heading) * 0.9 || size < sizeOf(item.parent) * 1.1) return false;
  return (
    /^\p{L}\D*$/u.test(tree.textOf(item).slice(0, 3)) && !tree.within(item).some((it) => it.control)
  );
}

/** @typedef {{name: string, last: number, heading: boolean}} Scope */

/**
 * The groups and headings in force at each item, the innermost last.
 * @param {Tree} tree
 * @param {(item: Item, scopes: Scope[]) => void} each
 */
function withScopes(tree, each) {
  /** @type {Scope[]} */
  const scopes = [];
  let headingEnd = 0;
  /** @type {Item | undefined} */
  let heading;
  for (const item of tree.items) {
    while (scopes.length > 0 && scopes[scopes.length - 1].last < item.order) scopes.pop();
    each(item, scopes);
    if (item.hiding !== Hiding.shown) continue;
    if (heading && !isHeading(item) && isPeerOf(item, heading, tree)) item.peerOf = heading;
    if ((isHeading(item) || item.peerOf) && item.end > item.start) {
      heading = item.peerOf ?? item;
      const section = item.parent?.closest(
        (it) => SECTION_TAGS.has(it.tag) || isRow(it) || it.layer === it,
      );
      const last = Math.min((section ?? tree.root).last, scopes.at(-1)?.last ?? Infinity);
      if (scopes.at(-1)?.heading && scopes.at(-1)?.last === last) scopes.pop();
      scopes.push({ name: clip(tree.textOf(item), MAX_GROUP), last, heading: true });
      headingEnd = item.end;
    } else if (item.tag === "hr") {
      // A rule ends a section, unless it only underlines the heading.
      if (scopes.at(-1)?.heading && item.start > headingEnd + 1) scopes.pop();
    } else if (item.last > item.order) {
      const name = nameOfGroup(item, tree);
      if (name) scopes.push({ name, last: item.last, heading: false });
    }
  }
}

/** @type {WeakMap<Tree, string[]>} By each item's order. */
const headingsAbove = new WeakMap();

/**
 * The nearest heading above an item.
 * @param {Item} target
 * @param {Tree} tree
 */
export function headingAbove(target, tree) {
  const names = headingsAbove.get(tree) ?? [];
  if (names.length === 0)
    withScopes(tree, (_, scopes) => names.push(scopes.findLast((it) => it.heading)?.name ?? ""));
  headingsAbove.set(tree, names);
  return tree.items[target.order] === target ? names[target.order] : "";
}

/**
 * Radio buttons with no legend are known by the words before the first of them.
 * @param {Control[]} controls
 * @param {Set<Control>} grouped
 * @param {Tree} tree
 */
function groupRadios(controls, grouped, tree) {
  /** @type {Map<string, string>} */
  const questions = new Map();
  controls.forEach((control, index) => {
    const { item, labels } = control;
    const family = control.role === "radio" && !grouped.has(control) && item.get("name");
    if (!family) return;
    const previous = controls[index - 1];
    if (!questions.has(family) || previous?.item.get("name") !== family) {
      const start = Math.min(item.start, ...labels.map((label) => label.start));
      const question = phraseBefore(tree, endOf(previous), start);
      if (question || !questions.has(family)) questions.set(family, question || family);
    }
    control.group = questions.get(family) ?? "";
  });
}

/**
 * An entry answers to its list's name. A group within the list only tells namesakes apart.
 * @param {Control} control
 * @param {Tree} tree
 */
function groupEntry(control, tree) {
  const list = control.item.closest((it) => it.role === "listbox" || it.role === "tree");
  const inner = control.item.closest((it) => it.role === "group" || it === list);
  if (!list || inner === list || !inner) return;
  control.context ||= nameOfGroup(inner, tree);
  control.group = nameOfGroup(list, tree) || control.group;
}

/**
 * @param {Control[]} controls
 * @param {Tree} tree
 */
export function giveGroups(controls, tree) {
  const calendars = new Calendars(tree, controls);
  /** @type {Set<Control>} */
  const grouped = new Set();
  withScopes(tree, (item, scopes) => {
    const { control } = item;
    if (!control) return;
    const scope = isHeading(item) ? scopes.findLast((it) => !it.heading) : scopes.at(-1);
    control.group = calendars.monthOf(item) || (scope?.name ?? "");
    if (control.role === "option" || control.role === "treeitem") groupEntry(control, tree);
    if (control.role !== "radio" || !scope || scope.heading) return;
    const holder = item.closest(
      (it) => it.last === scope.last && (it.tag === "fieldset" || it.role.endsWith("group")),
    );
    if (holder) grouped.add(control);
  });
  groupRadios(controls, grouped, tree);
}
