// Rendered text as a target, for what is no control.

import { firstChildOf, nextOf } from "../base/dom.js";
import { asPattern, clip, tidy } from "../base/strings.js";
import { MAX_NAME } from "../name/names.js";
import { figureOver } from "../name/spacing.js";
import { Control, Flag } from "../see/control.js";
import { overlap } from "../base/geometry.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/scan.js").Scan} Scan */

const MAX_FOUND = 50;
const MAX_MATCHES = 2000;

/** Some words in an element. */
export class Passage {
  /**
   * @param {Element} element
   * @param {RegExp} pattern
   */
  constructor(element, pattern) {
    this.element = element;
    this.pattern = pattern;
  }

  /** The boxes of the words, where one text node holds them all. */
  fragments() {
    for (let node = firstChildOf(this.element); node; node = nextOf(node)) {
      const match = node instanceof Text && this.pattern.exec(node.data);
      if (!match) continue;
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      return range.getClientRects();
    }
    return undefined;
  }
}

/** @type {WeakMap<Element, Map<string, Passage>>} Keeps each passage, and so its ref, alive. */
const passages = new WeakMap();

/**
 * @param {Element} element
 * @param {RegExp} pattern
 */
function passageOf(element, pattern) {
  const known = passages.get(element) ?? new Map();
  const passage = known.get(pattern.source) ?? new Passage(element, pattern);
  passages.set(element, known.set(pattern.source, passage));
  return passage;
}

/**
 * An item that is no control, described as one.
 * @param {Item} item
 * @param {Scan} scan
 * @param {RegExp | null} pattern Picks the line that names it.
 */
export function textControl(item, { tree, rows, covers }, pattern = null) {
  const control = new Control(item, "text");
  const lines = pattern ? tree.text.slice(item.start, item.end).split("\n") : [];
  control.name = clip(
    tidy(lines.find((line) => pattern?.test(line))) || tree.textOf(item),
    MAX_NAME,
  );
  // Bare words in a card have no element of their own, and the card is their row.
  control.row = lines.length > 1 && rows.rowFrom(item) === item ? item : rows.rowOf(item);
  control.context = rows.steadyText(control.row);
  const figure = pattern && !control.row ? figureOver(item, tree) : "";
  if (figure) control.context = `${figure}\t${control.name}`;
  control.form = item.closest((it) => it.tag === "form")?.element ?? null;
  control.flags = overlap(item.rect, item.area.view) ? Flag.inViewport : 0;
  control.coveredBy = covers.over(control);
  return control;
}

/**
 * The innermost item that holds a span of the page's text.
 * @param {Item[]} items
 * @param {number} start
 * @param {number} end
 */
function holderOf(items, start, end) {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (items[middle].start <= start) low = middle;
    else high = middle - 1;
  }
  return items[low].closest((it) => it.end >= end && it.display !== "contents");
}

/**
 * Where `text` is rendered, whatever its case, spaces and quotes. Exact matches come first.
 * @param {string} text
 * @param {Scan} scan
 * @returns {{control: Control, target: object}[]}
 */
export function findText(text, scan) {
  const source = asPattern(tidy(text))
    .replaceAll(" ", "\\s+")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]');
  if (source === "") return [];
  const pattern = new RegExp(source, "iu");
  /** @type {Set<Item>} */
  const holders = new Set();
  for (const { index, 0: words } of scan.tree.text.matchAll(new RegExp(source, "giu"))) {
    const holder = holderOf(scan.tree.items, index, index + words.length);
    // Words on a button are that button, so that nothing is pressed under another's name.
    const pressed = holder?.closest((it) => it.control && !it.control.isRegion);
    if (holder) holders.add(pressed && !pressed.control?.inferred ? pressed : holder);
    if (holders.size >= MAX_MATCHES) break;
  }
  /** @param {Item} item */
  const surplus = (item) => Number(item.end - item.start > text.length + 1);
  return [...holders]
    .sort((a, b) => surplus(a) - surplus(b))
    .slice(0, MAX_FOUND)
    .map((item) =>
      item.control && !item.control.inferred && !item.control.isRegion
        ? { control: item.control, target: item.element }
        : { control: textControl(item, scan, pattern), target: passageOf(item.element, pattern) },
    );
}
