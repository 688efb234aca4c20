// Tells src/browser/tabs/onlooker.cpp what a person's input met, and how the page looked then.

import { findText, textControl } from "../act/passages.js";
import { controlAround } from "../act/selectors.js";
import { attribute, encloses, rootOf, tagOf } from "../base/dom.js";
import { numberOf } from "../base/refs.js";
import { packed, tidy } from "../base/strings.js";
import { encode, fullReport } from "../see/look.js";
import { isRow } from "../see/roles.js";
import { freshScan } from "../see/scan.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/scan.js").Scan} Scan */
/** @typedef {{control: Control, scan: Scan, told: object}} Met */

const MAX_TEXT = 80;
const DOCUMENT = Math.random().toString(36).slice(2);

/**
 * @param {string} kind
 * @param {object} [details]
 */
export function tell(kind, details) {
  Reflect.get(globalThis, "jevbridgeGesture")(packed({ kind, ...details }));
}

/**
 * A selector that picks `element` alone. Ids with digits or signs are mostly made anew each time.
 * @param {Element} element
 * @returns {string}
 */
function selectorOf(element) {
  const root = rootOf(element);
  const host = root instanceof ShadowRoot ? `${selectorOf(root.host)} ` : "";
  const tag = CSS.escape(tagOf(element));
  for (const name of ["data-testid", "id", "name"]) {
    const value = attribute(element, name) ?? "";
    const selector = name === "id" ? `#${value}` : `${tag}[${name}=${value}]`;
    if (/^[a-z][a-z_-]*$/i.test(value) && root.querySelectorAll(selector).length === 1)
      return host + selector;
  }
  const alike = Array.from(element.parentNode?.children ?? []).filter(
    (it) => tagOf(it) === tagOf(element),
  );
  const own = alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(element) + 1})` : tag;
  const parent = element.parentElement;
  return parent && tag !== "body" ? `${selectorOf(parent)} > ${own}` : host + own;
}

/**
 * Whether it serves one row among several, and may show only under the pointer.
 * @param {Control} control
 * @param {Scan} scan
 */
function servesRow({ role, item, row, isField }, { tree }) {
  const others = row?.parent?.children.filter((it) => it !== row && it.tag === row.tag) ?? [];
  if (!row || others.length === 0) return false;
  const wordless = item.end === item.start;
  if (isRow(row) && (role === "button" || (role === "clickable" && wordless))) return true;
  const isEntry = item.closest((it) => it === row || isRow(it)) !== row;
  if (role === "text" || isEntry || (isField && role !== "checkbox")) return false;
  /** @param {Item} it */
  const controlsIn = (it) => tree.within(it).filter((part) => part.control).length;
  // The row's own title is there all the time.
  const most = controlsIn(row);
  return (wordless || item.start > row.start) && others.every((it) => controlsIn(it) < most);
}

/**
 * The words to point at, where a namesake elsewhere would be taken for a row's hidden control.
 * @param {Control} control
 * @param {Scan} scan
 */
function rowToHover(control, scan) {
  const { row, role } = control;
  const name = control.name.toLowerCase();
  const namesakes = scan.controls.filter((it) => it !== control && it.name.toLowerCase() === name);
  const hasPeer = namesakes.some((it) => it.role === role && it.row?.parent === row?.parent);
  if (!row || namesakes.length === 0 || hasPeer || !servesRow(control, scan)) return [];
  /** @param {Item} item */
  const firstWords = (item) =>
    tidy(item.kids.find((it) => typeof it === "string" && tidy(it))?.toString());
  const holder = scan.tree.within(row).find(firstWords);
  if (!holder || control.item.holds(holder)) return [];
  // What follows them may show only under the pointer too.
  const words = Object.assign(textControl(holder, scan), { name: firstWords(holder) });
  return [controlAround(holder, scan) ?? words];
}

/**
 * @param {Control} control
 * @param {Scan} scan
 * @returns {Met}
 */
export function describe(control, scan) {
  const { element } = control.item;
  const worded = control.role === "text" && control.name.length <= MAX_TEXT;
  const namesakes = worded ? findText(control.name, scan).map((it) => it.control) : [];
  const told = {
    key: DOCUMENT + numberOf(element),
    target: encode(control),
    texts: namesakes.filter((it) => it.role === "text").map((it) => encode(it)),
    selector: selectorOf(element),
    servesRow: servesRow(control, scan),
    look: fullReport(scan),
  };
  return { control, scan, told };
}

/**
 * The control that input to `element` works, or else its text.
 * @param {Element} element
 */
export function meet(element) {
  const scan = freshScan();
  const item = scan.tree.itemAround(element) ?? scan.tree.root;
  const faced = item.closest((it) => scan.controls.some((each) => each.face === it), 2);
  const control =
    scan.controls.find((it) => it.segments?.some((part) => part.item.holds(item))) ??
    controlAround(item, scan) ??
    scan.controls.find((it) => it.face === faced && !it.isRegion);
  const whole = control?.partOf?.control;
  // A dropdown's box and arrow stand for it; a button inside it may clear it.
  const meant = whole && control?.inferred && !control.item.aria("label") ? whole : control;
  return describe(meant ?? textControl(item, scan), scan);
}

/**
 * The controls that were pointed at to show `control`, the outermost first.
 * @param {Control} control
 * @param {Scan} scan
 * @param {Element[]} clicked A menu that one of these opened needs no hovering.
 * @returns {Control[]}
 */
export function hoveredOpeners(control, scan, clicked) {
  const ofRow = rowToHover(control, scan);
  if (ofRow.length > 0) return ofRow;
  const { layer } = control.item;
  const holder = layer?.parent;
  if (!layer || !holder || layer === control.item) return [];
  const hangs = layer.rect.bottom > holder.rect.bottom + 2 || layer.rect.left >= holder.rect.right;
  const first = scan.controls.find((it) => holder.holds(it.item) && !it.isRegion);
  const beside = hangs && holder.parent?.parent && first && first.item.order < layer.order;
  const opener = control.offeredBy?.control ?? (beside ? first : null);
  if (!opener || opener.isField || opener.item.order >= control.item.order) return [];
  const around = control.offeredBy?.control ? opener.item : holder;
  if (clicked.some((it) => encloses(around.element, it))) return [];
  return [...hoveredOpeners(opener, scan, clicked), opener];
}
