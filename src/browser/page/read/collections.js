// The document's tables and lists in the form that src/deciders/steps/tables.hpp describes.

import { matches, pageScroller, scrollingOf } from "../base/dom.js";
import { numberOf } from "../base/refs.js";
import { tidy } from "../base/strings.js";
import { Evidence, withoutGaps } from "../see/evidence.js";
import { Flag } from "../see/control.js";
import { isHeading } from "../see/roles.js";
import { cardsIn, shapeOf } from "./cards.js";
import { gridsIn } from "./grids.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */
/** @typedef {import("./grids.js").Collection} Collection */

const MAX_LEADS = 3;
const AROUND = 400;
const WAITING = /^\p{L}+( \p{L}+){0,2} ?(…|\.{3})( \p{L}+(…|\.{3}))*$/u;
const DIMMED = /(^|[\s_-])(?<!not[-_])disabled(\s|$)/i;

/** @param {Collection} it */
function hasColumns(it) {
  return !it.cards || it.headings.length > 1;
}

/**
 * Where its records begin and end in the tree.
 * @param {Collection} it
 */
function extentOf({ holder, entries, cards }) {
  const [one, last] = [entries[0]?.item ?? holder, entries.at(-1)?.item ?? holder];
  const whole = holder.tag === "table" || /^(table|grid|treegrid)$/.test(holder.role);
  return { first: whole && !cards ? holder : one, last };
}

/**
 * Text that may title what follows it: no link or button, but the tab or section that is open.
 * @param {Item} item
 */
function isLead(item) {
  if (!item.kids.some((it) => typeof it === "string" && tidy(it))) return false;
  const control = item.closest((it) => it.control && !it.control.isRegion)?.control;
  const open = !control || (control.flags & (Flag.selected | Flag.expanded)) !== 0;
  return open && !item.closest((it) => it.tag === "nav");
}

/**
 * What it is called, surest first: by itself, by the heading above it, by the lines above it.
 * @param {Collection} collection
 * @param {Collection[]} others
 * @param {Tree} tree
 */
function namesOf(collection, others, tree) {
  const { holder, caption } = collection;
  const { first } = extentOf(collection);
  /** @type {string[][]} */
  const [own, above, leads] = [caption ? [caption] : [], [], []];
  /** @param {Item} item */
  const isShared = (item) => others.some((it) => item.holds(it.holder) && !holder.holds(it.holder));
  holder.closest((item) => {
    if (item !== holder && isShared(item)) return true;
    const root = /** @type {Document} */ (item.element.getRootNode());
    const ids = item.aria("labelledby").split(" ");
    own.push(item.aria("label"), ...ids.map((id) => tidy(root.getElementById(id)?.textContent)));
  });
  let from = 0;
  /** @type {Item | null} The last list that was passed on the way up. */
  let passed = null;
  for (let at = first.order - 1; at > 0 && above.length === 0; at--) {
    const item = tree.items[at];
    if (item.end === item.start || item.holds(first)) continue;
    const other = others.find((it) => {
      const extent = extentOf(it);
      return extent.first.order <= at && at <= extent.last.last && extent.last.last < first.order;
    });
    if (other) {
      // The lines between two tables may be about either, and a heading further up is the other's.
      from = first.start;
      if (!other.cards) break;
      passed = extentOf(other).first;
      at = passed.order;
    } else if (isHeading(item)) {
      if (passed && !passed.closest((it) => it.holds(item))?.holds(first)) continue;
      above.push(tree.textOf(item));
      from ||= item.end;
    } else if (!passed && leads.length < MAX_LEADS && isLead(item)) {
      leads.push(tree.textOf(item, 100));
    }
  }
  // A plain list is about the line that leads up to it.
  if (!hasColumns(collection) && leads.length > 0)
    return { names: [own.filter(Boolean), [], [leads[0]]], from };
  if (hasColumns(collection) && others.every((it) => it.cards && !collection.cards)) {
    const title = tree.items.find((it) => it.tag === "h1" && it.end > it.start);
    leads.push(title ? tree.textOf(title) : document.title);
  }
  return { names: [own.filter(Boolean), above, leads], from };
}

/**
 * The lines below and above it, which may say how much it holds.
 * @param {Collection} collection
 * @param {number} from
 * @param {Collection[]} others
 * @param {Tree} tree
 */
function linesAround(collection, from, others, tree) {
  const { first, last } = extentOf(collection);
  const starts = others.map((it) => extentOf(it).first.start).filter((it) => it >= last.end);
  let end = Math.min(last.end + AROUND, ...starts);
  for (let at = last.last + 1; tree.items[at]?.start < end; at++)
    if (isHeading(tree.items[at])) end = tree.items[at].start;
  const below = tree.text.slice(last.end, end).split("\n");
  const above = tree.text.slice(Math.max(from, first.start - AROUND), first.start).split("\n");
  // A line that is cut may have lost digits.
  if (end === last.end + AROUND) below.pop();
  if (from < first.start - AROUND) above.shift();
  return [...below, ...above.reverse()].join("\n").replaceAll("\t", "\n");
}

/**
 * How its rows lie in what scrolls them.
 * @param {Item[]} rows From the top down.
 * @param {Item} holder
 * @param {Tree} tree
 */
function scrollingFor(rows, holder, tree) {
  const region = (rows[0] ?? holder).closest(
    (it) => it.scrolls && scrollingOf(it.element).rangeY > 2,
  );
  const { y, rangeY } = scrollingOf(region?.element ?? pageScroller());
  const { top, bottom } = region?.rect ?? tree.root.area.view;
  const [first, last] = [(rows[0] ?? holder).rect, (rows.at(-1) ?? holder).rect];
  const next = tree.items.find(
    (it) => it.order > holder.last && it.end > it.start && (region ?? tree.root).holds(it),
  );
  const end = next ? next.rect.top : bottom + rangeY - y;
  return {
    scroller: region ?? (tree.root.control ? tree.root : null),
    origin: top - y,
    moreAbove: y > 0 && first.top < top + (bottom - top) / 3,
    below: Math.max(0, Math.floor(Math.min(rangeY - y, last.bottom - top - (bottom - top) / 3))),
    vacant: end - last.bottom > bottom - top,
    top: first.top,
    bottom: last.bottom,
  };
}

/**
 * @param {import("../see/scan.js").Scan} scan
 * @param {string} prefix What this frame's refs begin with.
 * @param {string} selector If given, only what it picks or what lies in that.
 * @param {string} like The shape and headings, a line each, of a list that may have one item now.
 */
export function collectionsIn({ tree, controls }, prefix, selector, like) {
  const [shape, ...labels] = like.split("\n");
  const evidence = new Evidence(tree).text;
  /** @param {Item} item */
  const textOf = ({ start, end }) => tidy(withoutGaps(evidence.slice(start, end)));
  /** @param {Item} item */
  const isPicked = (item) => selector !== "" && matches(item.element, selector);
  /** @param {Item} item */
  const markOf = (item) => `${shapeOf(item)}.${tidy(item.className)}`;
  const grids = gridsIn(tree, textOf);
  const lists = cardsIn(
    tree,
    textOf,
    grids,
    (it) => isPicked(it) || (!!shape && markOf(it) === shape),
    labels,
  );
  /** @type {(outer: Collection, inner: Collection) => Item | undefined} */
  const rowAround = (outer, inner) =>
    outer !== inner && outer.holder.holds(inner.holder)
      ? outer.entries.find((it) => it.item.holds(inner.holder))?.item
      : undefined;
  // Sections that each hold a list are no list themselves.
  const holdsList = (/** @type {Collection} */ outer) =>
    lists.some((inner) => {
      const row = hasColumns(inner) && rowAround(outer, inner);
      const filled = row && inner.holder.end - inner.holder.start > (row.end - row.start) * 0.6;
      return (
        filled && (!inner.cards || inner.entries.every((it) => it.cells.filter(Boolean).length > 1))
      );
    });
  const all = [...grids, ...lists.filter((it) => !it.cards || !holdsList(it))];
  const wide = all.filter(hasColumns);
  const isInner = (/** @type {Collection} */ it) => wide.some((outer) => rowAround(outer, it));
  const outermost = wide.filter((it) => !isInner(it));
  const dimmed = controls
    .filter(({ item }) => item.closest((it) => DIMMED.test(it.className), 1))
    .map(({ item }) => prefix + numberOf(item.element));

  return all
    .filter(
      (it) =>
        !selector || it.holder.closest(isPicked) || it.entries.some((row) => isPicked(row.item)),
    )
    .filter(
      (it) =>
        !isInner(it) || it.holder.closest(isPicked, 0) || /^([ou]l|table)$/.test(it.holder.tag),
    )
    .sort((a, b) => a.holder.order - b.holder.order)
    .map((collection) => {
      const { holder, headings, cards = false, stated, fault } = collection;
      const others = outermost.filter((it) => it !== collection);
      const { names, from } = namesOf(collection, others, tree);
      const waits = (/** @type {Item} */ item) => WAITING.test(tree.textOf(item));
      const entries = collection.entries.filter(
        ({ item, cells }) =>
          (item.end > item.start || cells.some(Boolean)) &&
          !(waits(item) && new Set(cells.filter(Boolean)).size === 1),
      );
      // A virtual list draws its rows in any order.
      if (entries.some(({ item }) => item.position === "absolute"))
        entries.sort(
          (a, b) => a.item.rect.top - b.item.rect.top || a.item.rect.left - b.item.rect.left,
        );
      const rows = entries.map((it) => it.item);
      const { scroller, origin, ...scrolling } = scrollingFor(rows, holder, tree);
      const kept = new Set(rows);
      const remarks = [...collection.remarks, ...collection.entries.map((it) => it.item)].filter(
        (it) => !kept.has(it) && it.end > it.start,
      );
      const view = scroller?.rect ?? tree.root.area.view;
      const numbered = entries.every((it, at) => (it.index ?? 0) > (entries[at - 1]?.index ?? 0));
      return {
        names,
        headings,
        rows: entries.map(({ item, cells, index }) => ({
          cells,
          place: numbered ? index : Math.round(item.rect.top - origin),
        })),
        numbered,
        cards,
        inner: isInner(collection),
        shape: markOf(holder),
        stamp: rows[0] ? numberOf(tree.items[rows[0].last].element) : 0,
        scroller: scroller ? prefix + numberOf(scroller.element) : "",
        ...scrolling,
        busy:
          holder.closest((it) => it.aria("busy") === "true") !== null ||
          remarks.some((it) => waits(it) && it.rect.top < Math.max(view.bottom, scrolling.bottom)),
        remarks: remarks
          .filter((it) => it.parent?.tag !== "tfoot")
          .map((it) => tree.textOf(it, 200)),
        around: linesAround(collection, from, others, tree),
        stated,
        fault,
        dimmed,
      };
    });
}
