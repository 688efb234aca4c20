// Whether text that is drawn can also be read, and where its words part.

import { contentOf, rectOf } from "../base/dom.js";
import { centreOf, holdsPoint, intersection, isSpeck, overlap, sizeOf } from "../base/geometry.js";
import { elementAt } from "../base/wires.js";
import { Hiding, Mark } from "./item.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {import("./tree.js").Tree} Tree */

const TRANSPARENT = /^rgba\(.*, 0(\.0[0-4]\d*)?\)$/;
const TRANSLUCENT = /^rgba|\//;
const OPERABLE = "a[href], button, input, select, textarea, [tabindex], [role]";
/** Summed over red, green and blue. */
const LEAST_CONTRAST = 12;
const CURRENCY = /\p{Sc}|\b(USD|EUR|GBP|CHF|kr|zł|Kč)/u;
const MAX_STACK = 30;

/** @param {Item} item */
function isStencil(item) {
  return item.style.backgroundClip.includes("text");
}

/**
 * @param {Item} item
 * @returns {string} The colour of its own background, or "" if it has none.
 */
function groundOf(item) {
  if (item.styling?.ground !== undefined) return item.styling.ground;
  const { backgroundColor } = item.style;
  const colour = TRANSPARENT.test(backgroundColor) ? "" : backgroundColor;
  if (item.styling) item.styling.ground = colour;
  return colour;
}

/**
 * @param {string} one
 * @param {string} other
 */
function lookAlike(one, other) {
  if (!one.startsWith("rgb(") || !other.startsWith("rgb(")) return one === other;
  const [a, b] = [one, other].map((it) => it.slice(4).split(",").map(parseFloat));
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]) < LEAST_CONTRAST;
}

/** @param {Element} element */
function hasPseudoContent(element) {
  return ["::before", "::after"].some((it) => getComputedStyle(element, it).content !== "none");
}

/**
 * Whether it is written in the colour of what lies behind it. Any doubt about that counts as no.
 * @param {Item} item
 */
function blendsIn(item) {
  const { style } = item;
  const holder = item.closest(groundOf);
  const ground = holder ? groundOf(holder) : "rgb(255, 255, 255)";
  if (!lookAlike(style.color, ground) || item.element instanceof SVGElement) return false;
  if (!holder && (window.parent !== window || style.colorScheme.includes("dark"))) return false;
  if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return false;
  if (style.webkitTextFillColor !== style.color) return false;
  const centre = centreOf(item.rect);
  /** @param {Element} other */
  const mayLieBehind = (other) =>
    holdsPoint(rectOf(other), centre) || (isSpeck(rectOf(other)) && other.childElementCount > 0);
  for (let part = /** @type {Item | null} */ (item); part; part = part.parent) {
    const { backgroundImage, boxShadow, mixBlendMode } = part.style;
    if (backgroundImage !== "none" || boxShadow.includes("inset")) return false;
    if (mixBlendMode !== "normal" || hasPseudoContent(part.element)) return false;
    const { element } = part;
    if ([...(part === item ? element.children : [])].some(mayLieBehind)) return false;
    if (part === holder) break;
    const beside = [...(element.parentNode?.children ?? [])].filter((it) => it !== element);
    if (part.layer === part || beside.some((it) => it !== document.head && mayLieBehind(it)))
      return false;
  }
  return true;
}

/** @param {Item} item */
function isLegible(item) {
  // Nobody hides text by its tags alone.
  if (!item.closest((it) => it.marks !== 0, 2)) return true;
  const { style } = item;
  if (item.marks & Mark.hidden && style.contentVisibility === "hidden") return false;
  if (parseFloat(style.fontSize) < 2 || parseFloat(style.textIndent) < -500) return false;
  if (item.closest((it) => it.marks !== 0 && parseFloat(it.style.opacity) < 0.05, 1)) return false;
  // Transparent letters may be a window onto a gradient.
  if (TRANSPARENT.test(style.color)) return item.closest(isStencil, 3) !== null;
  return !blendsIn(item);
}

/**
 * Whether text directly inside a shown item is drawn so that it can be read.
 * @param {Item} item
 */
export function showsText(item) {
  if (item.tag === "details") return item.element.hasAttribute("open");
  return item.styling ? (item.styling.legible ??= isLegible(item)) : true;
}

/** @param {Item} item */
function keepsDistance({ style, tag, element }) {
  const [margin, padding] = [style.marginInline, style.paddingInline].map((it) =>
    Math.max(...it.split(" ").map(parseFloat)),
  );
  // What is highlighted may be a part of a word.
  return margin >= 3 || (tag !== "mark" && (padding >= 4 || hasPseudoContent(element)));
}

/**
 * Whether an inline item stands apart from the words beside it, with no space to say so.
 * @param {Item} item
 */
export function standsApart(item) {
  return item.styling !== null && (item.styling.spaced ??= keepsDistance(item));
}

/**
 * The decimal mark that a price leaves out before its small cents; else "".
 * @param {string} digits What `item` writes.
 * @param {Item} item
 * @param {string} whole What `writer` wrote before that.
 * @param {Item} writer
 */
export function markBeforeRaised(digits, item, whole, writer) {
  if (!/^\d\d$/.test(digits) || !/\d$/.test(whole) || /[.,]\d\d?$/.test(whole)) return "";
  const price = item.closest((it) => it === writer || it === writer.parent, 2);
  if (!price || item === writer) return "";
  if (parseFloat(item.style.fontSize) > parseFloat(writer.style.fontSize) * 0.9) return "";
  const inLine =
    price === writer ? item.display.startsWith("inline") : item.rect.top < writer.rect.bottom - 2;
  const beside = price === writer || item.rect.left - writer.rect.right < 8;
  if (!inLine || !beside || !CURRENCY.test(contentOf(price.element))) return "";
  return /\.\d{3}$/.test(whole) ? "," : ".";
}

/** @param {Item} item */
function isOpaque(item) {
  if (item.hiding !== Hiding.shown || item.position === "fixed" || item.position === "sticky")
    return false;
  const ground = groundOf(item);
  if (ground === "" || TRANSLUCENT.test(ground)) return false;
  const placed = item.position === "absolute" || overlap(item.rect, item.area.view);
  return placed && item.style.opacity === "1";
}

/**
 * @param {Item} cover
 * @param {Item} item
 * @param {Tree} tree
 */
function buries(cover, item, tree) {
  if (item === cover || item.hiding !== Hiding.shown || item.end === item.start) return false;
  const size = sizeOf(item.rect);
  if (size === 0 || sizeOf(intersection(item.rect, cover.rect)) < size * 0.98) return false;
  // A menu or a tooltip lies over whatever happens to be there, and soon goes again.
  const filled = cover.parent && sizeOf(cover.rect) / Math.max(sizeOf(cover.parent.rect), 1);
  if (size < sizeOf(cover.rect) * 0.8 && !(filled && filled > 0.8 && filled < 1.2)) return false;
  // Controls under a mere sheet stay, to be reported as covered.
  const [under, over] = [item, cover].map(
    ({ element }) => element.matches(OPERABLE) || element.querySelector(OPERABLE) !== null,
  );
  if ((under && !over) || /^(menu|listbox|tooltip|dialog)$/.test(cover.role)) return false;
  if (!overlap(item.rect, item.area.view)) {
    const [above, below] = [cover, item].map((it) => parseInt(it.style.zIndex) || 0);
    const later = cover.order > item.order || item.position === "static";
    return cover.position === "absolute" && (above === below ? later : above > below);
  }
  const hit = tree.itemAround(elementAt(centreOf(intersection(item.rect, item.area.view))));
  return hit !== null && cover.holds(hit);
}

/**
 * The elements that a sibling hides wholly, as a later view does the one before it.
 * @param {Tree} tree
 */
export function buriedIn(tree) {
  /** @type {Set<Element>} */
  const buried = new Set();
  for (const stack of new Set(tree.stacked.map((it) => it.parent))) {
    if (!stack?.lastChild?.place || stack.lastChild.place > MAX_STACK) continue;
    const layers = stack.end > stack.start ? stack.children : [];
    for (const cover of layers.filter(isOpaque)) {
      for (const item of layers) if (buries(cover, item, tree)) buried.add(item.element);
    }
  }
  return buried;
}
