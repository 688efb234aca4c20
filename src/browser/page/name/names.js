// A control's name, and the other names that a person might call it by.

import { clip, hasWords, spelledOut, tidy } from "../base/strings.js";
import { Flag } from "../see/control.js";
import { isCodeEditor } from "../see/editors.js";
import { Hiding, Mark } from "../see/item.js";
import { isEntry, isHeading, isRow } from "../see/roles.js";
import { labelOnShape } from "./drawings.js";
import { commonGlyph, iconWords, sightOfIcon, tipsOf, wordForGlyph } from "./icons.js";
import {
  adjacentText,
  columnHeading,
  endOf,
  isPlumbing,
  looseLabel,
  phraseBefore,
  captionOver,
  titleOfRow,
  writes,
} from "./nearby.js";
import { purposeOfField, removesTag } from "./purposes.js";
import { authoredName, nameFromContent, referencedText } from "./spoken.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

export const MAX_NAME = 200;
const MAX_ALIASES = 5;
const MAX_ENTRY_PARTS = 16;
const MAX_WRAPPERS = 5;
const MAX_CHORD = 30;
const CHORD = /^\(?([⌘⌥⇧⌃]|(Ctrl|Control|Strg|Alt|Shift|Cmd|Meta) ?[+-] ?\S|F\d\d?\)?$)/i;
const LONE_KEY = /^(Del|Delete|Esc|Ins|Enter|Space|Tab|[⌫⌦↵⏎])$/;
/** "Confirm changes to this note" is "Confirm changes", and "Confirm". */
const ON_THIS_RECORD = /^((\w+) changes) (?:to|of|in|on|for) this \w+$/i;
const NAMED_BY_CONTENT = new Set(["checkbox", "radio", "switch"]);

/** @param {Item} item */
function titleOf(item) {
  return item.marks & Mark.title ? tidy(item.get("title")) : "";
}

/**
 * @param {Control} control
 * @param {Tree} tree
 */
function labelText({ labels, item }, tree) {
  if (labels.length === 0) return "";
  return tidy(labels.map((it) => authoredName(it, tree) || nameFromContent(it, item)).join(" "));
}

/**
 * The words beside a field, and those that a dropdown shows. In bold, these are its caption.
 * @param {Control[]} controls
 * @param {number} index
 * @param {Tree} tree
 */
function labelsBeside(controls, index, tree) {
  const { item, role, frame, shown } = controls[index];
  const beside = adjacentText(controls, index, tree);
  if (role !== "combobox" || !shown || shown.includes("\n")) return [beside];
  const text = tree.within(frame ?? item).findLast((it) => tree.textOf(it) === shown);
  const captioned = text && Number(text.style.fontWeight) >= 600 && !looseLabel(item, tree);
  return captioned ? [shown, beside] : [beside, shown];
}

/**
 * What the elements that only wrap a control call it, such as a web component's host.
 * @param {Item} item
 * @param {Tree} tree
 */
function namesOfWrappers(item, tree) {
  const names = [];
  for (let inner = item, level = 0; inner.parent && level < MAX_WRAPPERS; level++) {
    const { parent } = inner;
    const alone = parent.children.every((it) => it === inner || it.hiding === Hiding.absent);
    if (!alone || parent.end !== item.end || parent.control || parent.role.endsWith("group")) break;
    // A tag's tooltip repeats its words, which are no name for its cross.
    if (parent.start < item.start && tipsOf(parent).includes(tree.textOf(parent))) break;
    if (level === 0 || isPlumbing(parent) || isPlumbing(inner))
      names.push(tidy(parent.aria("label")), titleOf(parent), ...tipsOf(parent));
    if (isPlumbing(parent)) names.push(tidy(parent.get("label")));
    inner = parent;
  }
  return names;
}

/**
 * The first line of an entry that goes on to describe itself in other type.
 * @param {Item} item
 * @param {Tree} tree
 */
function titleOfEntry(item, tree) {
  const texts = tree.within(item).filter(writes);
  const [first, next] = texts;
  if (!next || first.tag === "mark") return "";
  const title = tree.text.slice(item.start, item.end).trim().split("\n")[0];
  const smaller = parseFloat(next.style.fontSize) < parseFloat(first.style.fontSize);
  if (smaller && next.start > item.start) return tidy(tree.text.slice(item.start, next.start));
  const below = texts.find((it) => it.start >= item.start + title.length && !it.holds(first));
  return below && (first.holds(below) || below.rect.top >= first.rect.bottom - 2) ? title : "";
}

/**
 * The name that follows an avatar's initials.
 * @param {Item} item
 * @param {Tree} tree
 */
function withoutInitials({ start, end }, tree) {
  const text = tree.text.slice(start, Math.min(end, start + MAX_NAME)).trim();
  return /^(\p{Lu})\p{Lu}?\n(\1.+)$/u.exec(text)?.[2] ?? "";
}

/**
 * The line in the largest type, of a card that begins with a smaller one such as its category.
 * @param {Item} item
 * @param {Tree} tree
 */
function headlineOf(item, tree) {
  if (item.last - item.order > MAX_ENTRY_PARTS) return "";
  const lines = tree.text.slice(item.start, item.end).trim().split("\n");
  const texts = lines.length > 1 ? tree.within(item).filter(writes) : [];
  const sizes = texts.map((it) => parseFloat(it.style.fontSize));
  const largest = sizes.indexOf(Math.max(...sizes));
  if (largest < 1 || sizes.lastIndexOf(sizes[largest]) !== largest) return "";
  const headline = tree.textOf(texts[largest]);
  return lines.some((line) => tidy(line) === headline) ? headline : "";
}

/**
 * @param {Control[]} controls
 * @param {number} index
 * @param {Tree} tree
 */
function namesOfField(controls, index, tree) {
  const control = controls[index];
  const { item, role } = control;
  const holder = item.closest((it) => it.role === (control.segments ? "group" : role), 3) ?? item;
  const label = labelText(control, tree);
  // A range has two such fields in one group, which their segments' names tell apart.
  const own = control.segments?.[0].item.aria("label").split(",")[1];
  const given = [
    tidy(own),
    authoredName(item, tree) || authoredName(holder, tree),
    label,
    NAMED_BY_CONTENT.has(role) ? nameFromContent(item) : "",
    // A slider may call itself by its value.
  ].filter((it) => role !== "slider" || !/^[-\d.,]+$/.test(it));
  const hints = ["placeholder", "aria-placeholder", "data-placeholder"].map((it) =>
    tidy(item.get(it)).replace(/^true$/, ""),
  );
  // A dropdown or an editor tends to bear the name that its library gave it.
  const generic = role === "combobox" || (item.tag !== "input" && isCodeEditor(item.element));
  const described = given.some(Boolean) && !(generic && !label);
  const title = label || item.aria("labelledby") ? "" : titleOfRow(control, tree);
  const nearby = described
    ? [title]
    : [columnHeading(item, tree), title, ...labelsBeside(controls, index, tree)];
  if (!described && role === "textbox" && item.tag !== "input")
    nearby.push(captionOver(controls, index, tree));
  const shown = control.labels.map((it) =>
    it.holds(item) && item.end > item.start ? "" : tree.textOf(it),
  );
  const identifiers = [role === "radio" ? item.get("value") : "", item.get("name"), item.get("id")];
  const spelled = identifiers.filter((it) => !/[:«]|\d{3}/.test(it)).map(spelledOut);
  const edits = control.inputType === "richtext" || (generic && role === "textbox");
  const names = [...given, titleOf(item), ...hints, ...nearby, ...shown, ...spelled];
  if (!given.some(Boolean) && !hints.some(Boolean))
    names.push(purposeOfField(control, !names.some(Boolean), tree));
  // One with no name at all is found by the text above it.
  return edits && names.some(Boolean) ? [...names, "editor"] : names;
}

/**
 * Whether it is one of several of a kind.
 * @param {Item} item
 * @param {Tree} tree
 */
function isListed(item, tree) {
  const next = tree.items[item.last + 1];
  if (isRow(item) || item.control?.role === "draggable") return true;
  return next?.parent === item.parent && next.signature === item.signature && !isHeading(item);
}

/**
 * A menu entry's words without the keys that are written beside them; else "".
 * @param {Item} item
 * @param {Tree} tree
 */
function withoutShortcut(item, tree) {
  if (item.last === item.order || item.last - item.order > MAX_ENTRY_PARTS) return "";
  const keys = tree.within(item).find((it) => {
    if (it.start === item.start || it.end === it.start) return false;
    const rest = tidy(tree.text.slice(it.start, item.end));
    const lone = item.role.startsWith("menuitem") && (it.tag === "kbd" || LONE_KEY.test(rest));
    return rest.length < MAX_CHORD && (lone || CHORD.test(rest));
  });
  const words = keys ? tidy(tree.text.slice(item.start, keys.start)) : "";
  return hasWords(words) ? words : "";
}

/**
 * @param {Control[]} controls
 * @param {number} index
 * @param {Tree} tree
 */
function namesOfRegion(controls, index, tree) {
  const { item } = controls[index];
  const floor = Math.max(item.parent?.start ?? 0, endOf(controls[index - 1]));
  const opening = tree.items.slice(item.order + 1, Math.min(item.last, item.order + 8) + 1);
  // What its first entry says is the name of that entry alone.
  const entry = opening.find(
    (it) => it.start === item.start && it.end > it.start && isListed(it, tree),
  );
  const heading = entry ? null : opening.find(isHeading);
  const first = tree.text.slice(item.start, Math.min(item.end, item.start + MAX_NAME)).trim();
  return [
    authoredName(item, tree),
    heading ? tree.textOf(heading) : "",
    titleOf(item),
    // What a scrolling region begins with may change as it scrolls.
    item.scrolls || entry ? "" : first.split("\n")[0],
    phraseBefore(tree, floor, item.start),
    spelledOut(item.get("id")),
    item.role || (/^(nav|main|aside)$/.test(item.tag) ? item.tag : ""),
  ];
}

/**
 * @param {Control[]} controls
 * @param {number} index
 * @param {Tree} tree
 */
function namesOfAction(controls, index, tree) {
  const control = controls[index];
  const { item, face } = control;
  const shown = tree.textOf(item);
  const plain = item.last === item.order && shown !== "";
  if (plain && control.role === "link" && !(item.marks & (Mark.aria | Mark.title))) return [shown];

  const names = [
    authoredName(item, tree) || (face === item ? "" : authoredName(face, tree)),
    labelText(control, tree),
    withoutShortcut(item, tree),
    plain ? shown : nameFromContent(item),
    titleOf(item),
    ...tipsOf(item),
    shown,
  ];
  if (item.tag === "input" && item.get("value") === "")
    names.push(control.inputType.replace(/button|image/, ""));
  if (
    !names.some((name) => (name.length > 1 ? hasWords(name) : /[\p{L}\d](?<![xX])/u.test(name)))
  ) {
    const label = labelOnShape(item, tree);
    const written = label ? tree.textOf(label) : "";
    names.push(
      // A label that is a control itself has the first claim to its words.
      label?.control ? "" : written,
      ...namesOfWrappers(item, tree),
      referencedText(item, "aria-describedby", tree),
      commonGlyph(shown),
      ...iconWords(tree.within(item)),
      wordForGlyph(shown),
      written,
    );
    if (removesTag(item, names, tree)) names.splice(names.findIndex(Boolean) + 1, 0, "remove");
    // The words beside an icon are not its own where they name the control that it is in.
    const inside = item.parent?.closest((it) => it.control && !it.control.isRegion);
    if (!names.some(Boolean) && !inside) names.push(adjacentText(controls, index, tree));
  } else if (shown === "" && item.last > item.order) {
    names.push(sightOfIcon(tree.within(item), names.find(Boolean) ?? ""));
  }
  if (control.role === "button")
    names.push(...(ON_THIS_RECORD.exec(names.find(Boolean) ?? "")?.slice(1) ?? []));
  if (!plain) names.push(withoutInitials(item, tree));
  if (isEntry(item) && !plain) names.push(titleOfEntry(item, tree));
  if (control.role === "link" && !plain) names.push(headlineOf(item, tree));
  if (control.flags & Flag.hasPopup) names.push(columnHeading(item, tree));
  if (control.flags & Flag.hasPopup && control.value)
    names.push(adjacentText(controls, index, tree));
  if (control.inferred || control.flags & (Flag.hasPopup | Flag.expandable))
    names.push(looseLabel(item, tree));
  return names;
}

/**
 * @param {Control[]} controls
 * @param {Tree} tree
 */
export function nameControls(controls, tree) {
  controls.forEach((control, index) => {
    let names;
    if (control.isField) names = namesOfField(controls, index, tree);
    else if (control.isRegion) names = namesOfRegion(controls, index, tree);
    else names = namesOfAction(controls, index, tree);

    // A button is not pressed for its column's sake: under "Archive" it may say "Restore".
    const { role, item, href } = control;
    const acts = /^(button|clickable)$/.test(role) || (role === "link" && href.endsWith("#"));
    if (!control.isRegion && !(acts && item.end > item.start))
      names.push(columnHeading(item, tree));

    for (const candidate of names) {
      if (candidate === "" || candidate === control.name) continue;
      const name = clip(candidate, MAX_NAME);
      if (control.name === "") {
        control.name = name;
      } else if (control.aliases.length < MAX_ALIASES) {
        const lower = name.toLowerCase();
        const known = [control.name, ...control.aliases].some((it) => it.toLowerCase() === lower);
        if (!known) control.aliases.push(name);
      }
    }
  });
}
