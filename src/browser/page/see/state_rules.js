// The elements whose state, such as the focus or a tick, the style sheets redraw the page for.

import { onlyTrims } from "../base/watch.js";

/** @typedef {"pointer" | "focus" | "entry" | "scroll"} State */
/** @typedef {Record<State, string[]>} Triggers Selectors of those elements, by kind of state. */

const STATE = new RegExp(
  String.raw`(?<![\\:]):(?:(hover|active)|(focus(?:-visible|-within)?)|checked|indeterminate|` +
    String.raw`placeholder-shown|(?:user-)?(?:in)?valid|(?:in|out-of)-range|open)(?![\w-])`,
  "g",
);
/** What these depend on is not followed. */
const UNTOLD = /\[value|:defined|:state\(/;
/** These decide only whether text can be read, and a field's content is no text of the page. */
const COLOUR = /^(color|background)/;

/** @type {WeakMap<CSSStyleSheet, {stamp: unknown[], triggers: Triggers}>} */
const known = new WeakMap();

/**
 * A selector for at least the elements that the pseudo-class at `end` is asked of.
 * @param {string} selector
 * @param {number} end
 * @returns {string}
 */
function subjectBefore(selector, end) {
  let start = end;
  for (let depth = 0; start > 0; start--) {
    const sign = selector[start - 2] === "\\" ? "" : selector[start - 1];
    if (depth === 0 && (sign === "," || sign === "(")) break;
    depth += Number(sign === ")") - Number(sign === "(");
  }
  const wrapper = start === end && /:(not|is|where)\($/.exec(selector.slice(0, end));
  if (wrapper) return subjectBefore(selector, wrapper.index);
  const subject = `${selector.slice(start, end)}:is(*)`;
  return /&|:scope/.test(subject) || !CSS.supports(`selector(${subject})`) ? "*" : subject;
}

/**
 * @param {CSSRuleList} rules
 * @param {Triggers} found
 * @param {string} outer The selector that a nested rule's `&` stands for.
 */
function gather(rules, found, outer = "") {
  for (const rule of rules) {
    if (rule instanceof CSSImportRule && rule.styleSheet) gather(rule.styleSheet.cssRules, found);
    if (!(rule instanceof CSSStyleRule)) {
      if (rule instanceof CSSContainerRule && rule.conditionText.includes("scroll-state"))
        found.scroll.push("*");
      if (rule instanceof CSSGroupingRule) gather(rule.cssRules, found, outer);
      continue;
    }
    const selector = outer ? rule.selectorText.replaceAll("&", `:is(${outer})`) : rule.selectorText;
    const nests = rule.cssRules.length > 0;
    if (nests) gather(rule.cssRules, found, selector);
    if (UNTOLD.test(selector)) found.entry.push("*");
    if (selector.includes(":target-")) found.scroll.push("*");
    if (selector.search(STATE) < 0) continue;
    const properties = [...rule.style].filter((name) => !onlyTrims(name));
    if (properties.length === 0 && !nests) continue;
    const onlyColours = !nests && properties.every((name) => COLOUR.test(name));
    for (const { 0: pseudo, 1: pointer, 2: focus, index } of selector.matchAll(STATE)) {
      const ownColours = onlyColours && /^(,[^()]*)?$/.test(selector.slice(index + pseudo.length));
      const spared = ownColours ? ":not(:read-write:is(input, textarea), select)" : "";
      const state = pointer ? "pointer" : focus ? "focus" : "entry";
      found[state].push(subjectBefore(selector, index) + spared);
    }
  }
}

/**
 * Changes when a script adds, drops or replaces rules. Throws for another origin's sheet.
 * @param {CSSStyleSheet} sheet
 */
function stampOf(sheet) {
  const rules = sheet.cssRules;
  return [sheet, sheet.disabled, rules.length, rules[0], rules[rules.length - 1]];
}

function allSheets() {
  return [...document.styleSheets, ...document.adoptedStyleSheets];
}

/**
 * @param {unknown[]} one
 * @param {unknown[]} other
 */
export function sameMembers(one, other) {
  return one.length === other.length && one.every((member, at) => member === other[at]);
}

/** @returns {unknown[] | null} Null if a sheet cannot be read. */
export function stampOfSheets() {
  try {
    return allSheets().flatMap(stampOf);
  } catch {
    return null;
  }
}

/** @param {CSSStyleSheet} sheet */
function triggersOf(sheet) {
  const stamp = stampOf(sheet);
  const kept = known.get(sheet);
  if (kept && sameMembers(kept.stamp, stamp)) return kept.triggers;
  /** @type {Triggers} */
  const triggers = { pointer: [], focus: [], entry: [], scroll: [] };
  try {
    gather(sheet.cssRules, triggers);
  } catch {
    for (const selectors of Object.values(triggers)) selectors.push("*");
  }
  known.set(sheet, { stamp, triggers });
  return triggers;
}

/**
 * A selector, or "" if no rule depends on that state.
 * @param {State} state
 */
export function redrawnFor(state) {
  const selectors = new Set(allSheets().flatMap((sheet) => triggersOf(sheet)[state]));
  return [...selectors].join();
}
