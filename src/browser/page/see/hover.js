// What the style sheets say happens under the pointer.

import { firstInside, matches, rootOf } from "../base/dom.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {{trigger: string, target: string}} Reveal */
/** @typedef {{count: number, reveals: Reveal[], pointers: string[]}} HoverRules */

const REVEALING = ["display", "visibility", "opacity", "max-height", "height", "left", "transform"];
const HOVER_THEN_MORE = /^(.*):hover([^\s>+~]*)\s*[\s>+~]\s*\S/;

/** @type {WeakMap<CSSStyleSheet, HoverRules>} */
const rulesOfSheet = new WeakMap();

/**
 * @param {CSSRuleList} rules
 * @param {HoverRules} found
 * @param {string} outer The selector that a nested rule's `&` stands for.
 */
function gather(rules, found, outer = "") {
  for (const rule of rules) {
    if (!(rule instanceof CSSStyleRule)) {
      if (rule instanceof CSSGroupingRule) gather(rule.cssRules, found, outer);
      continue;
    }
    const whole = outer ? rule.selectorText.replaceAll("&", outer) : rule.selectorText;
    if (rule.cssRules.length > 0) gather(rule.cssRules, found, whole);
    if (!whole.includes(":hover")) continue;
    const { style } = rule;
    const reveals = style.display !== "none" && REVEALING.some((it) => style.getPropertyValue(it));
    for (const selector of whole.split(/,(?![^(]*\))/)) {
      const target = selector.replaceAll(":hover", ":is(*)");
      if (target === selector || target.includes("::") || !CSS.supports(`selector(${target})`))
        continue;
      if (style.cursor === "pointer") found.pointers.push(target);
      const parts = reveals && HOVER_THEN_MORE.exec(selector.replace(/:hover(?=[^(]*\))/, ""));
      // A rule for the hovered element itself can reveal it only from being transparent.
      if (!reveals || (!parts && selector.endsWith(":hover") && !style.opacity)) continue;
      found.reveals.push({ trigger: parts ? `${parts[1]}:is(*)${parts[2]}` : "", target });
    }
  }
}

/** @param {CSSStyleSheet} sheet */
function hoverRulesOf(sheet) {
  let found = rulesOfSheet.get(sheet);
  if (found?.count === -1) return found;
  try {
    const rules = sheet.cssRules;
    if (found?.count === rules.length) return found;
    found = { count: rules.length, reveals: [], pointers: [] };
    gather(rules, found);
  } catch {
    // Another origin's sheet cannot be read.
    found = { count: -1, reveals: [], pointers: [] };
  }
  rulesOfSheet.set(sheet, found);
  return found;
}

/** The hover rules of one document or shadow root. */
class Sheets {
  /** @param {Document | ShadowRoot} root */
  constructor(root) {
    const all = [...root.styleSheets, ...root.adoptedStyleSheets].map(hoverRulesOf);
    this.unreadable = all.some((rules) => rules.count === -1);
    this.reveals = all.flatMap((rules) => rules.reveals);
    this.anyTarget = this.reveals.map((reveal) => reveal.target).join();
    this.anyPointer = all.flatMap((rules) => rules.pointers).join();
  }
}

export class Hover {
  constructor() {
    const sheets = new Sheets(document);
    /** @type {Map<Node, Sheets>} */
    this.byRoot = new Map([[document, sheets]]);
    /** The elements that show the pointing hand only once the pointer is on them. */
    this.pointers = new Set(sheets.anyPointer ? document.querySelectorAll(sheets.anyPointer) : []);
  }

  /**
   * The item whose hovering would reveal a hidden one.
   * @param {Item} hidden
   * @returns {Item | null}
   */
  triggerOf({ element, parent, style }) {
    const root = rootOf(element);
    const sheets = this.byRoot.get(root) ?? new Sheets(root);
    this.byRoot.set(root, sheets);
    if (!parent) return null;
    if (sheets.anyTarget && matches(element, sheets.anyTarget)) {
      const trigger = sheets.reveals.find((it) => matches(element, it.target))?.trigger;
      if (!trigger) return parent;
      /** @param {Item} item */
      const triggers = (item) => matches(item.element, trigger);
      return parent.closest(triggers) ?? parent.children.find(triggers) ?? null;
    }
    const submenu = sheets.unreadable && parent.tag === "li" && style.position === "absolute";
    return submenu && firstInside(element, "a[href]") ? parent : null;
  }
}
