// The text beside a control, which a person takes for its label.

import { hasWords, tidy } from "../base/strings.js";
import { followsItsWords, titleBeside } from "./spacing.js";
import { authoredName } from "./spoken.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

const MAX_LABEL = 120;
/** The most text, and the most elements, that one row of a list of settings is taken to have. */
const MAX_ROW_TEXT = 400;
const MAX_ROW_ITEMS = 80;

/**
 * The lines and cells of a span of the page's text.
 * @param {Tree} tree
 * @param {number} start
 * @param {number} end
 */
function phrases(tree, start, end) {
  return start < end
    ? tree.text
        .slice(start, end)
        .split(/[\n\t]/)
        .map(tidy)
        .filter(hasWords)
    : [];
}

/**
 * The last phrase that ends by `end`, and begins no earlier than `floor`.
 * @param {Tree} tree
 * @param {number} floor
 * @param {number} end
 */
export function phraseBefore(tree, floor, end) {
  const phrase = phrases(tree, Math.max(floor, end - MAX_LABEL * 2), end).at(-1) ?? "";
  return phrase.length <= MAX_LABEL ? phrase : "";
}

/**
 * Where the text that belongs to a control ends.
 * @param {Control | undefined} control
 */
export function endOf(control) {
  if (!control || control.isRegion) return 0;
  const labels = control.labels.filter((label) => label.start <= control.item.end + 1);
  return Math.max(control.item.end, ...labels.map((label) => label.end));
}

/**
 * The heading of the column that a control is in.
 * @param {Item} item
 * @param {Tree} tree
 */
export function columnHeading(item, tree) {
  const heading = tree.tables.headingOver(item);
  return heading ? tree.textOf(heading, MAX_LABEL) : "";
}

/**
 * Whether the text between two fields hangs under the upper one, as under a line to sign on.
 * @param {Control | undefined} upper
 * @param {Item} lower
 * @param {Tree} tree
 */
function isCaptionOf(upper, lower, tree) {
  if (!upper?.isField || upper.labels.length > 0 || lower.order !== upper.item.last + 2)
    return false;
  const { top, bottom } = tree.items[lower.order - 1].rect;
  const [above, below] = [top - upper.item.rect.bottom, lower.rect.top - bottom];
  return above > -2 && below > 2 * above + 8;
}

/**
 * @param {Control[]} controls
 * @param {number} index
 * @param {Tree} tree
 */
export function adjacentText(controls, index, tree) {
  const { role, frame, shown } = controls[index];
  // What lies in a dropdown's box is its choice, and not its label.
  const item = frame ?? controls[index].item;
  let [first, last] = [index, index];
  while (frame && first > 0 && frame.holds(controls[first - 1].item)) first--;
  while (frame && controls[last + 1] && frame.holds(controls[last + 1].item)) last++;
  while (first > 0 && controls[first - 1].isRegion && controls[first - 1].item.holds(item)) first--;
  const previous = controls[first - 1];
  const next = controls[last + 1];
  // A control around this one does not own the text before it.
  const free = previous?.item.holds(item) ? previous.item.start : endOf(previous);
  // A box that picks a row is not named by the end of the row above.
  const row = role === "checkbox" && item.closest((it) => it.tag === "tr" || it.role === "row");
  const floor = row && row.end > item.end ? Math.max(free, row.start) : free;
  const ceiling = next && !item.holds(next.item) ? next.item.start : Infinity;
  const trailing = role === "checkbox" || role === "radio" || role === "switch";
  for (let around = item.parent, level = 0; around && level < 5; around = around.parent) {
    const before = phraseBefore(tree, Math.max(around.start, floor), item.start);
    const end = Math.min(around.end, ceiling, item.end + MAX_LABEL * 2);
    const after = phrases(tree, item.end, end)[0] ?? "";
    const onSameLine = tree.text[item.end] !== "\n";
    const alone = !(previous && around.holds(previous.item)) && !(next && around.holds(next.item));
    if (after && after.length <= MAX_LABEL) {
      const follows =
        trailing && before ? followsItsWords(controls, index, around, tree) : undefined;
      if (trailing && !(follows ?? (before && !onSameLine))) return after;
      // What follows a field that has a label is only a hint.
      if (!trailing && !before && alone && level < 2 && !shown)
        return looseLabel(item, tree) || after;
    }
    if (before && !trailing && isCaptionOf(previous, item, tree)) return after;
    if (before) return (trailing && alone && titleBeside(controls[index], around, tree)) || before;
    if (previous?.isField && around.holds(previous.item)) break;
    if (!isPlumbing(around)) level++;
  }
  return "";
}

/**
 * A slot, or the host of a web component, which adds a level and draws nothing.
 * @param {Item} item
 */
export function isPlumbing({ tag }) {
  return tag === "slot" || tag.includes("-");
}

/** @param {Item} part */
export function writes(part) {
  return part.end > part.start && part.kids.some((it) => typeof it === "string" && hasWords(it));
}

/**
 * The first words of the row that a field has to itself, as in a list of settings: a title, perhaps
 * with a description under it, and the field beside them.
 * @param {Control} control
 * @param {Tree} tree
 */
export function titleOfRow({ item, face, frame }, tree) {
  const own = frame ?? item;
  const row = own.closest((it) => it.start < own.start - 1 || it.last - it.order > MAX_ROW_ITEMS);
  if (!row || row.end - row.start > MAX_ROW_TEXT || row.last - row.order > MAX_ROW_ITEMS) return "";
  const parts = tree.within(row).filter((it) => !own.holds(it));
  if (parts.some((it) => it.control?.isField)) return "";
  const box = (frame ?? face).rect;
  const texts = parts.filter(
    (it) => it.order < own.order && it.display !== "contents" && writes(it),
  );
  const isBeside = (/** @type {Item} */ it) =>
    (it.rect.right <= box.left + 20 || it.rect.left >= box.right - 20) &&
    it.control?.role !== "button";
  if (texts.length === 0 || !texts.every(isBeside)) return "";
  if (!texts.some(({ rect }) => rect.top < box.bottom + 10 && rect.bottom > box.top - 10))
    return "";
  // A lone letter is an avatar's.
  const title = phrases(tree, row.start, own.start).find((it) => !/^\w$/.test(it)) ?? "";
  return title.length <= MAX_LABEL ? title : "";
}

/**
 * The tab or title of a panel that holds this field and no other. A toolbar may lie between.
 * @param {Control[]} controls
 * @param {number} index
 * @param {Tree} tree
 */
export function captionOver(controls, index, tree) {
  const { item } = controls[index];
  const others = controls.filter((it) => it.isField && it.role !== "file" && it.item !== item);
  for (let panel = item.parent; panel; panel = panel.parent) {
    const around = panel;
    if (others.some((it) => around.holds(it.item))) break;
    const id = panel.get("id");
    const opens = (/** @type {Control} */ { item: tab }) =>
      tab.aria("controls") === id || tab.get("href") === `#${id}`;
    const tab = id && controls.findLast((it) => it.item.last < around.order && opens(it));
    if (tab) return tree.textOf(tab.item, MAX_LABEL);
    if (panel.role === "tabpanel") return authoredName(panel, tree);
    const tools = controls.filter(
      (it) =>
        !it.isRegion &&
        it.item.tag !== "label" &&
        around.holds(it.item) &&
        it.item.last < item.order,
    );
    const floors = [panel.start, ...tools.map((it) => it.item.end)];
    const titles = floors.flatMap((floor, at) =>
      phrases(tree, floor, (tools[at]?.item ?? item).start),
    );
    if (titles.length > 0)
      return titles.length === 1 && titles[0].length <= MAX_LABEL ? titles[0] : "";
  }
  return "";
}

/**
 * The text of a `<label>` just before a control that it cannot be tied to.
 * @param {Item} item
 * @param {Tree} tree
 */
export function looseLabel(item, tree) {
  for (let order = item.order - 1; order > 0 && order >= item.order - 6; order--) {
    const { element, end, control } = tree.items[order];
    if (control || item.start - end > 2) break;
    if (element instanceof HTMLLabelElement) {
      return element.control ? "" : tree.textOf(tree.items[order], MAX_LABEL);
    }
  }
  return "";
}
