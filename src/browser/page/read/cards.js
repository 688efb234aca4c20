// Repeated cards and list items as records, and tables that only their styles make.

import { spelledOut, tidy } from "../base/strings.js";
import { isHeading } from "../see/roles.js";
import { areBold, gridOf } from "./grids.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */
/** @typedef {import("./grids.js").Collection} Collection */
/** @typedef {import("./grids.js").TextOf} TextOf */
/** @typedef {{item: Item, text: string, label?: string}} Field */

const MAX_CARD = 3000;
const LABELLED = /^([^:\d]{1,30}): (.+)$/;
const LABEL_CLASS = /(^|[\s_-])(label|key|term)(\s|$)/i;
const HEAD_CLASS = /(^|[\s_-])t?(head|header|heading|headings)([\s_-]|$)/i;
/** Classes that say how something looks, not what it is. */
const STYLE_CLASS =
  /\d|[:[]|^(text|font|bg|border|rounded|is|has|justify|items|align|d|w|h|[mp][trblxyse]?|css|sc|ng)-|^(flex|grid|block|row|col|cell|bold|small|muted|truncate|value|active|odd|even)$/;

/** @param {Item} item */
function writtenKids(item) {
  return item.children.filter((it) => it.end > it.start);
}

/** @param {Item} item */
function isNavigation({ tag, role, className }) {
  return (
    tag === "nav" ||
    /^(navigation|tablist|menu|menubar|toolbar)$/.test(role) ||
    /(^|[\s_-])(pagination|pager|breadcrumbs?|navbar|toolbar)(\s|$)/.test(className)
  );
}

/** @param {Item} item */
function ownText(item) {
  return tidy(item.kids.filter((it) => typeof it === "string").join(" "));
}

/**
 * Its tag, and those above it, by which a list is known again on the next page.
 * @param {Item | null} item
 * @returns {string}
 */
export function shapeOf(item) {
  return item ? `${shapeOf(item.parent)}>${item.tag}` : "";
}

/** @param {Item} item */
function nameOf(item) {
  const given = item.get("data-label") || item.get("itemprop") || item.get("data-field");
  const classes = item.className.split(/\s+/).filter((it) => it && !STYLE_CLASS.test(it));
  return given || spelledOut(classes[0]?.split(/__|^(?:card|item|product)-/).at(-1) ?? "");
}

class Cards {
  /**
   * @param {Tree} tree
   * @param {TextOf} textOf
   * @param {string[]} labels Those that the list's other pages had.
   */
  constructor(tree, textOf, labels) {
    this.labels = labels;
    this.tree = tree;
    this.textOf = textOf;
  }

  /**
   * The runs of text in a card, less its buttons.
   * @param {Item} item
   * @returns {Field[]}
   */
  runsIn(item, top = true) {
    if (!top && item.control?.role === "button") return [];
    const [kids, own] = [writtenKids(item), ownText(item)];
    /** @param {Item} kid */
    const standsAlone = (kid) => kid.display !== "inline" || (top && kid.className !== "");
    // "<span>$</span><span>12</span>" is one word, and spans that nothing names are one phrase.
    const standing = kids.filter((it) => this.textOf(it));
    const joined =
      kids.every((it) => it.display === "inline") &&
      (kids.every((it) => it.className === "") ||
        standing.slice(1).every((it) => /\S/.test(this.tree.text[it.start])));
    const whole = own ? !kids.some(standsAlone) : joined && standing.length > 1 && !top;
    if (whole || kids.length === 0 || isHeading(item)) {
      const text = this.textOf(item);
      return text ? [{ item, text }] : [];
    }
    const runs = kids.flatMap((it) => this.runsIn(it, false));
    return own && !item.styling?.strikes ? [{ item, text: own }, ...runs] : runs;
  }

  /** @param {Item} card */
  fieldsOf(card) {
    /** @type {Field[]} */
    const fields = [];
    /** @type {Field | null} */
    let label = null;
    for (const run of this.runsIn(card)) {
      const { item, text } = run;
      const labels = item.tag === "dt" || text.endsWith(":") || LABEL_CLASS.test(item.className);
      if (label && !labels && label.item.parent?.holds(item)) {
        fields[fields.length - 1] = { item, text, label: label.text.replace(/\s*:$/, "") };
      } else {
        fields.push(run);
      }
      label = labels ? run : null;
    }
    return fields;
  }

  /**
   * Each card's texts by their labels, or else by what the page calls them.
   * @param {Item[]} cards
   */
  recordsOf(cards) {
    const fields = cards.map((it) => this.fieldsOf(it));
    /** @param {Field} field */
    const leadOf = ({ item, text }) => {
      if (isHeading(item)) return undefined;
      const [first] = writtenKids(item);
      const bold = first?.start === item.start && /^(b|strong|label)$/.test(first.tag);
      const words = bold ? this.textOf(first) : "";
      return LABELLED.exec(text)?.[1] ?? (words && words !== text ? words : undefined);
    };
    const leads = Map.groupBy(fields.flat(), leadOf);
    return cards.map((card, at) => {
      /** @type {Map<string, string>} */
      const record = new Map();
      for (const field of fields[at]) {
        let { label, text } = field;
        const lead = leadOf(field);
        // A label is the same on each card, where a name before a colon or in bold is not.
        const uses = leads.get(lead)?.length ?? 0;
        const punctuated = lead && text[lead.length] === ":";
        const shared = punctuated
          ? uses >= Math.min(cards.length, 2)
          : uses > cards.length / 2 && uses > 1;
        if (!label && lead && (shared || this.labels.includes(lead)))
          [label, text] = [lead, text.slice(lead.length + (punctuated ? 1 : 0)).trim()];
        const named = field.item.closest((it) => it === card || nameOf(it) || isHeading(it), 2);
        const own = named && named !== card && nameOf(named);
        const given = label ?? (own || (named && isHeading(named) ? "title" : ""));
        let key = given || "text";
        for (let count = 2; !given && record.has(key); count++) key = `text ${count}`;
        record.set(key, record.has(key) ? `${record.get(key)}, ${text}` : text);
      }
      return record;
    });
  }

  /**
   * Rows of plain boxes under a row of headings.
   * @param {Item} holder
   * @param {Item[]} kids
   */
  styledGrid(holder, kids) {
    const { tree } = this;
    /** @type {(row: Item) => Item[]} */
    const cellsOf = (row) =>
      row.children.length === 1
        ? cellsOf(row.children[0])
        : row.children.filter((it) => !it.hiding);
    /** @type {{item: Item, cells: Item[], index: number}[]} */
    let lines = [];
    const width =
      holder.display === "grid" ? holder.style.gridTemplateColumns.split(" ").length : 0;
    const all = holder.children.filter((it) => !it.hiding);
    const flat = width > 1 && all.length % width === 0 && kids.every((it) => ownText(it));
    for (let at = 0; flat && at < all.length; at += width)
      lines.push({ item: all[at], cells: all.slice(at, at + width), index: 0 });
    if (!flat) lines = kids.map((item) => ({ item, cells: cellsOf(item), index: 0 }));
    const last = lines.at(-1)?.cells ?? [];
    /** @param {{item: Item, cells: Item[]}} line */
    const heads = ({ item, cells }) =>
      cells.length === last.length &&
      cells.length > 1 &&
      cells[1].rect.left !== cells[0].rect.left &&
      (HEAD_CLASS.test(item.className) || (areBold(cells, tree) && !areBold(last, tree)));
    let outer = holder;
    if (lines.length > 0 && !heads(lines[0])) {
      const top = holder.closest((it) => it.parent && it.parent.start < it.start);
      const above = top?.parent && writtenKids(top.parent).find((it) => it.end === top.start);
      if (!top?.parent || !above) return null;
      lines.unshift({ item: above, cells: cellsOf(above), index: 0 });
      outer = top.parent;
    }
    if (lines.length < 2 || !heads(lines[0])) return null;
    const even = lines.filter((it) => it.cells.length === last.length).length > lines.length * 0.8;
    return even ? gridOf(outer, lines.slice(0, 1), lines.slice(1), tree, this.textOf) : null;
  }

  /**
   * The children of `holder` that are alike, as records.
   * @param {Item} holder
   * @param {boolean} known It is known to be a list, so that one child is enough.
   * @returns {Collection | null}
   */
  listIn(holder, known) {
    const kids = writtenKids(holder).filter((it) => !isHeading(it));
    if (kids.length < (known ? 1 : 2) || ownText(holder)) return null;
    const [commonest] = [...Map.groupBy(kids, (it) => it.tag).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (commonest.some((it) => it.end - it.start > MAX_CARD || it.display === "inline"))
      return null;
    const grid = this.styledGrid(holder, kids);
    if (grid) return grid;
    // A layout may put its cards in rows of a few.
    const inner = commonest.flatMap(writtenKids);
    const inRows =
      inner.length > commonest.length &&
      inner.every(
        (it) =>
          it.tag === inner[0].tag &&
          it.className === inner[0].className &&
          this.fieldsOf(it).length > 1,
      );
    const cards = inRows ? inner : commonest;
    const records = this.recordsOf(cards);
    const uses = Map.groupBy(
      records.flatMap((it) => [...it.keys()]),
      (key) => key,
    );
    const usual = [...uses].filter(([, all]) => all.length > cards.length / 2).map(([key]) => key);
    const entries = cards
      .map((item, at) => ({ item, record: records[at] }))
      .filter(
        ({ item, record }) =>
          (usual.some((key) => record.has(key)) && (record.size > 1 || usual.length < 3)) ||
          !this.textOf(item),
      );
    if (entries.length < (known ? 1 : 2) || usual.length === 0) return null;
    const headings = [...new Set(entries.flatMap((it) => [...it.record.keys()]))];
    const members = new Set(entries.map((it) => it.item));
    return {
      holder,
      headings,
      cards: true,
      entries: entries.map(({ item, record }) => ({
        item,
        cells: headings.map((key) => record.get(key) ?? ""),
      })),
      remarks: inRows ? [] : kids.filter((it) => !members.has(it)),
    };
  }
}

/**
 * @param {Tree} tree
 * @param {TextOf} textOf
 * @param {Collection[]} grids Nothing in or around these is a card.
 * @param {(item: Item) => boolean} isList
 * @param {string[]} labels
 */
export function cardsIn(tree, textOf, grids, isList, labels) {
  const cards = new Cards(tree, textOf, labels);
  /** @type {Collection[]} */
  const lists = [];
  /** @type {Set<Item>} */
  const listed = new Set();
  const taken = new Set(grids.map((it) => it.holder));
  for (let at = 0; at < tree.items.length; at++) {
    const item = tree.items[at];
    if (taken.has(item) || item.end === item.start || isNavigation(item)) {
      at = item.last;
      continue;
    }
    const list = cards.listIn(
      item,
      /^[ou]l$/.test(item.tag) || item.role === "list" || isList(item),
    );
    if (!list || grids.some((grid) => list.entries.some((it) => it.item.holds(grid.holder))))
      continue;
    // Paragraphs and buttons are no list, and the cards of one row are part of a longer one.
    const { item: first } = list.entries[0] ?? { item };
    const prose =
      list.headings.length < 2 && (first.tag === "p" || first.control?.role === "button");
    if (prose || listed.has(first)) continue;
    for (const entry of list.entries) listed.add(entry.item);
    lists.push(list);
    if (!list.cards) at = item.last;
  }
  return lists;
}
