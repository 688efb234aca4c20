// What lies over the page, and which controls it keeps from a person.

import { matches, pageScroller, scrollingOf } from "../base/dom.js";
import { centreOf, holdsPoint, intersection, overlap, sizeOf } from "../base/geometry.js";
import { elementAt } from "../base/wires.js";
import { titleOfPanel } from "../name/groups.js";
import { Flag } from "./control.js";
import { Hiding } from "./item.js";
import { pressPoint } from "./reach.js";
import { isDialog } from "./roles.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

/** @param {Item} item */
function outermostLayer(item) {
  let layer = item.layer;
  while (layer && layer.position !== "fixed" && layer.parent?.layer) layer = layer.parent.layer;
  return layer;
}

/**
 * A popover or a pinned panel, unlike the rows that a virtual list places inside its own box.
 * @param {Item} layer
 * @param {Tree} tree
 */
function isAfloat(layer, tree) {
  const { parent, rect } = layer;
  if (!parent || sizeOf(rect) > 0.6 * sizeOf(tree.root.area.view)) return false;
  if (layer.position !== "absolute") return layer.position === "fixed";
  if (parent.tag !== "body" && rect.bottom <= parent.rect.bottom + 1) return false;
  return !parent.kids.some(
    (kid) => typeof kid !== "string" && kid !== layer && isPlacedLike(kid, layer),
  );
}

/**
 * @param {Item} one
 * @param {Item} other
 */
function isPlacedLike(one, other) {
  return one.layer === one && one.hiding === Hiding.shown && one.className === other.className;
}

/**
 * @param {Control[]} controls
 * @param {Tree} tree
 */
export function markFloating(controls, tree) {
  /** @type {Map<Item, boolean>} */
  const afloat = new Map();
  for (const control of controls) {
    const layer = outermostLayer(control.face);
    if (!layer || layer === control.face) continue;
    if (!afloat.has(layer)) afloat.set(layer, isAfloat(layer, tree));
    if (afloat.get(layer)) control.flags |= Flag.floats;
  }
}

/**
 * Whether `blocker` is laid on a control, as a transparent file field is, and scrolls with it.
 * @param {Item | null} blocker
 * @param {Item} face
 */
export function isLaidOn(blocker, face) {
  if (blocker?.position !== "absolute" || blocker.parent !== face.parent) return false;
  const shared = sizeOf(intersection(blocker.rect, face.rect));
  return shared > 0.9 * Math.max(sizeOf(blocker.rect), sizeOf(face.rect));
}

export class Covers {
  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    this.view = tree.root.area.view;
    const drawn = tree.items.filter(
      (it) => (it.layer === it || isDialog(it)) && it.hiding <= Hiding.faded,
    );
    /** Only what is out of the flow can lie over something else, so only there do we test. */
    this.layers = drawn.filter((it) => it.layer === it && overlap(it.rect, this.view));
    this.dialogs = drawn.filter(
      (it) => isDialog(it) && it.hiding === Hiding.shown && it.end > it.start,
    );
    const modals = drawn.filter((it) => it.tag === "dialog" && matches(it.element, ":modal"));
    /** The browser makes all outside the top one inert. */
    this.modal = modals.find((it) => this.isOnTop(it)) ?? modals.at(-1) ?? null;
    /** A sheet over the whole viewport, which also covers whatever is scrolled under it. */
    this.veil = this.modal ?? this.layers.findLast((it) => this.isVeil(it)) ?? null;
    /** @type {Map<Item, string>} */
    this.names = new Map();
    /** @type {Map<Item, boolean>} */
    this.exposed = new Map();
  }

  /** @param {Item} item */
  topAt(item) {
    return this.tree.itemAround(elementAt(centreOf(intersection(item.rect, this.view))));
  }

  /** @param {Item} item */
  isOnTop(item) {
    const top = this.topAt(item);
    return top !== null && item.holds(top);
  }

  /** @param {Item} layer */
  isVeil(layer) {
    if (layer.position !== "fixed" || layer.style.pointerEvents === "none") return false;
    if (sizeOf(intersection(layer.rect, this.view)) < sizeOf(this.view) * 0.9) return false;
    // A backdrop behind the page has the page's own flow on top of it.
    const corner = this.tree.itemAround(
      elementAt({ x: this.view.right * 0.06, y: this.view.bottom * 0.5 }),
    );
    const shows = [corner, this.topAt(layer)].some((top) => top && layer.holds(top));
    return shows && Boolean(this.topAt(layer)?.layer) && parseInt(layer.style.zIndex) !== -1;
  }

  /**
   * What a person would call the thing that `hit` is part of.
   * @param {Item} hit
   */
  nameOf(hit) {
    let name = this.names.get(hit);
    if (name !== undefined) return name;
    const layer =
      hit.closest(isDialog) ?? hit.closest((it) => it.layer === it && it.end > it.start);
    const backdrop = sizeOf(intersection(hit.rect, this.view)) > sizeOf(this.view) / 2;
    const above = backdrop && this.dialogs.findLast((it) => this.isOnTop(it));
    const beside = backdrop && this.layers.findLast((it) => it.end > it.start && this.isOnTop(it));
    const panel = above || layer || beside || hit;
    // A field that lies over a button is no part of a panel that does.
    const field = hit.control?.role === "file" && hit.position === "absolute" && !backdrop;
    name = field ? "a file field" : titleOfPanel(panel, this.tree);
    name ||= hit.control?.name || "an overlay";
    this.names.set(hit, name);
    return name;
  }

  /** @param {Item} item */
  isUnderVeil(item) {
    const { veil } = this;
    if (!veil || veil.holds(item)) return false;
    const layer = !this.modal && outermostLayer(item);
    if (!layer) return true;
    if (!this.exposed.has(layer)) this.exposed.set(layer, this.isOnTop(layer));
    return !this.exposed.get(layer);
  }

  /**
   * Whether scrolling would bring a control out from under a bar that stays in place.
   * @param {Item} face
   * @param {Item} blocker
   */
  canScrollClear(face, blocker) {
    const bar = blocker.closest((it) => it.position === "fixed" || it.position === "sticky");
    const scroller = face.closest((it) => it.scrolls || it.position === "fixed");
    if (!bar || bar.holds(face) || (scroller && !scroller.scrolls)) return false;
    const scrolling = scrollingOf(scroller?.element ?? pageScroller());
    const { y } = centreOf(face.rect);
    const { top, bottom } = face.area.view;
    const room = face.rect.bottom - face.rect.top;
    const upwards =
      bar.rect.top - top > room && y - (scrolling.rangeY - scrolling.y) < bar.rect.top;
    return upwards || (bottom - bar.rect.bottom > room && y + scrolling.y > bar.rect.bottom);
  }

  /**
   * The name of what lies over a control, or "".
   * @param {Control} control
   */
  over(control) {
    const { face } = control;
    const veiled = this.veil && this.isUnderVeil(face) ? this.veil : null;
    if (!(control.flags & Flag.inViewport) || this.modal) return veiled ? this.nameOf(veiled) : "";
    const centre = centreOf(intersection(face.rect, face.area.view));
    const suspect = this.layers.some(
      (it) => holdsPoint(it.rect, centre) && !it.holds(face) && !face.holds(it),
    );
    const blocker = suspect && pressPoint(control, this.tree).blocker;
    if (!blocker || blocker.holds(face) || face.holds(blocker)) return "";
    return !veiled && this.canScrollClear(face, blocker) ? "" : this.nameOf(blocker);
  }

  /**
   * Sets each control's `coveredBy`.
   * @param {Control[]} controls
   * @returns {string} The name of the dialog or overlay on top, or "".
   */
  mark(controls) {
    const bare = this.layers.length === 0 && !this.veil;
    for (const control of controls) control.coveredBy = bare ? "" : this.over(control);
    if (bare) return "";
    const { veil } = this;
    /** @param {Item} item */
    const behind = (item) => !veil?.holds(item);
    const hides =
      veil &&
      (this.modal ||
        controls.some((it) => it.coveredBy && behind(it.face)) ||
        this.tree.items.some((it) => it.inert && behind(it)));
    if (hides) return this.nameOf(veil);
    const modal = this.dialogs.findLast((it) => it.aria("modal") === "true");
    return modal ? titleOfPanel(modal, this.tree) : "";
  }
}
