// Which controls are the page's own, and which belong to the site around it.

import { Flag } from "./control.js";
import { Hiding } from "./item.js";
import { isDialog } from "./roles.js";

/** @typedef {import("./item.js").Item} Item */

const SITE_ROLES = new Set(["banner", "navigation", "contentinfo", "complementary"]);

/** @param {Item} item */
function isMain({ tag, role, hiding }) {
  return (tag === "main" || role === "main") && hiding === Hiding.shown;
}

/** @param {Item} item */
function isOfSite(item) {
  const { tag, role } = item;
  if (role !== "") return SITE_ROLES.has(role);
  if (tag !== "nav" && tag !== "aside" && tag !== "header" && tag !== "footer") return false;
  return !item.closest((it) => it.tag === "article" || it.tag === "section");
}

/**
 * Where a page marks no main part, all is its own that is not marked as the site's.
 * @param {import("./control.js").Control[]} controls In reading order.
 * @param {import("./tree.js").Tree} tree
 */
export function markMainContent(controls, { items }) {
  const marked = items.some(isMain);
  const parts = items.filter((it) => (marked ? isMain(it) || isDialog(it) : isOfSite(it)));
  let place = 0;
  for (const control of controls) {
    while (parts[place] && parts[place].last < control.item.order) place++;
    if (Boolean(parts[place]?.holds(control.item)) === marked) control.flags |= Flag.inMain;
  }
}
