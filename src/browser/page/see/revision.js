// Most input to a form changes one field, moves the focus and perhaps scrolls. Where that is known
// to be all, the last scan is brought up to date instead of the page being read again.

import { outlineOf } from "../base/boxes.js";
import { isRendered, matches, pageScroller, parentOf, scrollingOf } from "../base/dom.js";
import { samePlace } from "../base/geometry.js";
import { hasShadowRoots, onlyTrims, scrolled, shapeVersion } from "../base/watch.js";
import { focusedElement, mayRewriteRules } from "../base/wires.js";
import { awaitsScrolling, PAINTED } from "./appearance.js";
import { measureAnew } from "./areas.js";
import { Flag } from "./control.js";
import { buriedIn } from "./legibility.js";
import { redrawnFor, sameMembers, stampOfSheets } from "./state_rules.js";
import { readState } from "./states.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @param {Field} field What it holds, which can change with no event or mutation. */
function entryOf(field) {
  const held =
    field instanceof HTMLSelectElement
      ? Array.from(field.selectedOptions, (option) => option.index)
      : field.value;
  const tick = field instanceof HTMLInputElement && `${field.checked}${field.indeterminate}`;
  return `${field.validity.valid}${tick}${held}`;
}

/** @param {Element | null} element */
function withAncestors(element) {
  const chain = [];
  for (; element; element = parentOf(element)) chain.push(element);
  return chain;
}

/**
 * @param {Element[]} one
 * @param {Element[]} other
 */
function inOnlyOne(one, other) {
  return [...one, ...other].filter((it) => one.includes(it) !== other.includes(it));
}

/** @param {import("./item.js").Item} item */
function isDrawnAsItWas({ painted, element }) {
  return painted === null || painted === isRendered(element, PAINTED);
}

function hasAnimations() {
  return !document
    .getAnimations()
    .every((it) => it instanceof CSSTransition && onlyTrims(it.transitionProperty));
}

/** @param {Element[]} scrollers */
function layoutOf(scrollers) {
  const all = scrollers.map(scrollingOf);
  const sizes = all.flatMap(({ x, rangeX, rangeY }) => [x, rangeX, rangeY]);
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  return {
    frame: [location.href, innerWidth, innerHeight, dark, ...sizes],
    depths: all.map(({ y }) => y),
  };
}

/** The states that no mutation tells of. */
function statesNow() {
  // In quirks mode, only a link matches a bare `:hover`.
  const pointed = matches(document.documentElement, ":is(:hover)");
  const marked = pointed ? [...document.querySelectorAll(":is(:hover, :active)")] : [];
  /** @param {string} selector */
  const having = (selector) => marked.filter((element) => matches(element, `:is(${selector})`));
  return {
    focused: focusedElement(),
    hovered: having(":hover"),
    pressed: having(":active"),
  };
}

export class Revision {
  /**
   * @param {import("./tree.js").Tree} tree
   * @param {Control[]} controls
   */
  constructor(tree, controls) {
    this.tree = tree;
    this.controls = controls;
    this.sheets = hasShadowRoots() ? null : stampOfSheets();
    this.shape = shapeVersion();
    const regions = tree.items.filter((item) => item.scrolls).map((item) => item.element);
    this.scrollers = [pageScroller(), ...regions];
    this.layout = layoutOf(this.scrollers);
    scrolled.clear();
    this.awaited = this.sheets ? tree.items.filter(awaitsScrolling) : [];
    this.states = statesNow();
    this.animated = hasAnimations();
    this.fields = /** @type {Field[]} */ ([
      ...(this.sheets ? document.querySelectorAll("input, textarea, select") : []),
    ]);
    this.entries = this.fields.map(entryOf);
    /** @type {Map<Element | null, number> | null} Each control's place in `controls`. */
    this.places = null;
    /** @type {Set<number>} The places of those that were read again. */
    this.changed = new Set();
  }

  /** @param {Element | null} element */
  placeOf(element) {
    this.places ??= new Map(this.controls.map(({ item }, at) => [item.element, at]));
    return this.places.get(element) ?? -1;
  }

  /** @param {Field} field Whether nothing but its own control shows what it holds. */
  standsAlone(field) {
    const control = this.controls[this.placeOf(field)];
    return (
      control && !control.namesOthers && !control.item.editor && !(control.flags & Flag.hasPopup)
    );
  }

  /**
   * @param {ReturnType<typeof statesNow>} now
   * @param {Element[]} entered
   */
  restyles(now, entered) {
    const was = this.states;
    const focused = [was.focused, now.focused].filter((it) => it !== null);
    /** @type {[import("./state_rules.js").State, Element[]][]} */
    const changes = [
      ["pointer", [...inOnlyOne(was.hovered, now.hovered), ...inOnlyOne(was.pressed, now.pressed)]],
      ["focus", [...focused, ...inOnlyOne(withAncestors(was.focused), withAncestors(now.focused))]],
      // Leaving a field can make it `:user-invalid`, and its form is as valid as it is.
      [
        "entry",
        [...entered, ...focused].flatMap((it) => [
          ...withAncestors(it).filter((outer) => outer === it || matches(outer, "form, fieldset")),
          ...(it instanceof HTMLSelectElement ? it.options : []),
        ]),
      ],
    ];
    return changes.some(([state, elements]) => {
      const selector = elements.length > 0 && redrawnFor(state);
      return selector && elements.some((element) => matches(element, selector));
    });
  }

  /** Measures the tree anew. False if scrolling may have changed what can be seen of it. */
  followScroll() {
    const { tree } = this;
    if (tree.buried || tree.root.control || redrawnFor("scroll")) return false;
    measureAnew(tree);
    const awaited = tree.items.filter(awaitsScrolling);
    return sameMembers(this.awaited, awaited) && buriedIn(tree).size === 0;
  }

  /**
   * Reads the controls that have changed.
   * @returns {"still" | "moved" | null} Null if the page must be read anew.
   */
  catchUp() {
    if (!this.sheets || this.animated || this.shape !== shapeVersion()) return null;
    const { frame, depths } = layoutOf(this.scrollers);
    /** @type {unknown[]} */
    const followed = [document, ...this.scrollers];
    if (![...scrolled].every((it) => followed.includes(it))) return null;
    if (!sameMembers(this.layout.frame, frame)) return null;
    if (!sameMembers(this.sheets, stampOfSheets() ?? [null]) || hasAnimations()) return null;
    const now = statesNow();
    const entries = this.fields.map(entryOf);
    const entered = this.fields.filter((_, at) => entries[at] !== this.entries[at]);
    if (!entered.every((field) => this.standsAlone(field))) return null;
    if (this.restyles(now, entered)) return null;
    const moved = scrolled.size > 0 || !sameMembers(this.layout.depths, depths);
    if (moved) {
      // What was measured no longer holds, so this revision is spent whatever comes of it.
      this.sheets = null;
      if (!this.followScroll()) return null;
    }

    const places = [...entered, this.states.focused, now.focused]
      .map((element) => this.placeOf(element))
      .filter((place) => place >= 0);
    const faces = places.map((place) => this.controls[place].face);
    if (!faces.every(({ rect, element }) => samePlace(rect, outlineOf(element)))) return null;
    if (mayRewriteRules() && !this.tree.items.every(isDrawnAsItWas)) return null;

    for (const place of places) {
      readState(this.controls[place], this.tree, now.focused);
      this.changed.add(place);
    }
    this.states = now;
    this.entries = entries;
    return moved ? "moved" : "still";
  }
}
