// Accessible names, as a screen reader would speak them.

import { attribute, contentOf, firstInside, referenced } from "../base/dom.js";
import { tidy } from "../base/strings.js";
import { Hiding, Mark } from "../see/item.js";
import { isEntry } from "../see/roles.js";

/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/tree.js").Tree} Tree */

const ENOUGH = 400;
/** What lies in these belongs to other controls than the one they hang from. */
const NESTED_ROLES = new Set(["menu", "group", "listbox", "tree", "tooltip"]);

/** @param {Item} item */
function pictureName(item) {
  if (/^(img|area)$/.test(item.tag) || (item.tag === "input" && item.get("type") === "image")) {
    return item.get("alt") || item.get("title");
  }
  const title = item.element instanceof SVGElement && firstInside(item.element, ":scope > title");
  return title ? contentOf(title) : "";
}

/**
 * @param {Item} item
 * @param {Item | null} except
 * @returns {string}
 */
function spokenInside(item, except) {
  let words = "";
  for (const kid of item.kids) {
    if (words.length > ENOUGH && tidy(words).length > ENOUGH) break;
    if (typeof kid === "string") {
      words += kid;
    } else if (kid !== except && kid.hiding <= Hiding.faded && kid.aria("hidden") !== "true") {
      if (kid.tag === "area") continue;
      if (kid.control?.isField || kid.control?.role === "button") continue;
      if (kid.role !== "" && (NESTED_ROLES.has(kid.role) || isEntry(kid))) continue;
      const own = kid.aria("label") || pictureName(kid);
      const part = own || spokenInside(kid, except);
      words +=
        kid.display === "inline" && kid.tag !== "br" && !own && !kid.apart ? part : ` ${part} `;
    }
  }
  return words;
}

/**
 * @param {Item} item
 * @param {Item | null} except A field inside its own label.
 */
export function nameFromContent(item, except = null) {
  return tidy(spokenInside(item, except)) || tidy(pictureName(item));
}

/**
 * The text of the elements that an attribute lists by id, hidden ones too.
 * @param {Item} item
 * @param {string} name
 * @param {Tree} tree
 */
export function referencedText(item, name, tree) {
  if (!(item.marks & Mark.aria)) return "";
  const parts = referenced(item.element, name).map((element) => {
    const source = tree.itemOf(element);
    // A field that names itself would give its value.
    if (source && item.control?.isField && item.holds(source)) return source.aria("label");
    const drawn = source && source.hiding <= Hiding.faded;
    return (
      attribute(element, "aria-label") || (drawn ? nameFromContent(source) : contentOf(element))
    );
  });
  return tidy(parts.join(" "));
}

/**
 * The name that the page's author gave it through ARIA.
 * @param {Item} item
 * @param {Tree} tree
 */
export function authoredName(item, tree) {
  return referencedText(item, "aria-labelledby", tree) || tidy(item.aria("label"));
}
