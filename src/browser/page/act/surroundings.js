// What lies around a target, for the approval gate; see `core::Surroundings`.

import { attribute, firstInside } from "../base/dom.js";
import { numberOf } from "../base/refs.js";
import { clip } from "../base/strings.js";
import { focusedElement } from "../base/wires.js";
import { headingAbove } from "../name/groups.js";
import { Flag } from "../see/control.js";
import { isButton } from "../see/forms.js";
import { frameNumberOf } from "../see/frames.js";
import { encode } from "../see/look.js";
import { isDialog, isRow } from "../see/roles.js";
import { readState } from "../see/states.js";

/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/scan.js").Scan} Scan */

const MAX_TEXT = 2000;
/** More text than this is a card or a row, and no label. */
const MAX_LABEL = 80;
const MAX_FIELDS = 200;
const SECTIONS = new Set(["section", "form", "aside", "main", "nav", "header", "footer", "body"]);

/**
 * The text of `region`; of a long one, the part that leads up to `item`.
 * @param {Item | null} region
 * @param {Item} item
 * @param {Scan} scan
 */
function textAround(region, item, { tree }) {
  if (!region) return "";
  const start = Math.max(
    region.start,
    Math.min(item.start - MAX_TEXT * 0.75, region.end - MAX_TEXT),
  );
  const text = tree.text.slice(start, Math.min(region.end, start + MAX_TEXT * 2));
  return clip((start > region.start ? text.replace(/^[!-~]+/, "") : text).trim(), MAX_TEXT);
}

/**
 * Of a form with very many controls, those around `item`.
 * @param {Control[]} members
 * @param {Item} item
 */
function nearest(members, item) {
  const place = members.findIndex((it) => it.item.order >= item.order);
  const first = Math.max(0, Math.min(place - MAX_FIELDS / 2, members.length - MAX_FIELDS));
  const submitter = members.find((it) => it.flags & Flag.submits);
  return members.filter((it, at) => it === submitter || (at >= first && at < first + MAX_FIELDS));
}

/**
 * @param {Control} control
 * @param {Control[]} members
 * @param {Scan} scan
 */
function defaultButtonOf(control, members, scan) {
  if (!control.isField) return null;
  const submitter = members.find((it) => it.flags & Flag.submits);
  if (submitter) return submitter;
  // Without a submit button it is a script that answers Enter, most likely as the next button would.
  const { item } = control;
  const near =
    members.length > 0
      ? members
      : scan.controls.filter((it) => item.parent?.parent?.holds(it.item));
  const later = near.filter((it) => it.item.order > item.order);
  return later.find(isButton) ?? later.findLast((it) => it.role === "button") ?? null;
}

/**
 * @param {HTMLFormElement} form
 * @param {Control | null} submitter
 * @param {string} name
 */
function formSetting(form, submitter, name) {
  return submitter?.item.get(`form${name}`) || attribute(form, name) || "";
}

/** @param {Element} link */
function actsAsButton(link) {
  if (!(link instanceof HTMLAnchorElement)) return false;
  const sendsOtherwise = [...link.attributes].some(
    ({ name, value }) => name.endsWith("method") && /^(post|put|patch|delete)$/i.test(value),
  );
  if (sendsOtherwise) return true;
  const written = attribute(link, "href") ?? "";
  // A fragment with a slash is a route of the page's own.
  if (!written.startsWith("#") || written.includes("/")) return false;
  const name = CSS.escape(written.slice(1));
  return !name || !firstInside(document.documentElement, `#${name}, a[name=${name}]`);
}

/**
 * What matters only where a button or link is activated.
 * @param {Item} item
 * @param {Item | null} region
 * @param {Scan} scan
 */
function factsOfButton(item, region, { frames, tree }) {
  return {
    frames: frames
      .filter((it) => region?.holds(it.item))
      .map((it) => frameNumberOf(it.item.element)),
    linkActs: actsAsButton(item.element),
    shown: item.end - item.start > MAX_LABEL ? "" : tree.text.slice(item.start, item.end).trim(),
  };
}

/**
 * @param {Control} control
 * @param {Scan} scan
 * @param {boolean} withLook A look goes in the same answer, so its fields need only be named.
 */
export function surroundingsOf(control, scan, withLook) {
  const { item, form } = control;
  const members = form
    ? nearest(
        scan.controls.filter((it) => it.form === form),
        item,
      )
    : [];
  const focused = focusedElement();
  for (const member of withLook ? [] : members) readState(member, scan.tree, focused);
  const defaultButton = defaultButtonOf(control, members, scan);
  const submitter = control.flags & Flag.submits ? control : defaultButton;
  const activated = defaultButton ?? control;
  const real = form instanceof HTMLFormElement;
  const section = item.parent?.closest(
    (it) =>
      (SECTIONS.has(it.tag) || isRow(it) || isDialog(it)) &&
      it.end - it.start > item.end - item.start,
  );
  const region = (form && scan.tree.itemOf(form)) ?? section ?? null;
  const { veil } = scan.covers;
  const panel =
    veil && scan.cover && !control.coveredBy ? item.closest((it) => it.position === "fixed") : null;
  return {
    // A blank or inline frame is its creator's.
    frameUrl: location.protocol === "about:" && origin !== "null" ? `${origin}/` : location.href,
    formAction: real ? resolved(formSetting(form, submitter, "action") || location.href) : "",
    formMethod: real
      ? formSetting(form, submitter, "method").toLowerCase() === "post"
        ? "post"
        : "get"
      : "",
    fields: withLook ? [] : members.map((member) => encode(member)),
    fieldsInLook: withLook ? members.map((member) => numberOf(member.item.element)) : undefined,
    text: textAround(region, item, scan),
    heading: headingAbove(item, scan.tree),
    dialogText: textAround(item.closest(isDialog) ?? panel, item, scan),
    defaultButton: defaultButton && encode(defaultButton),
    ...(!activated.isField && factsOfButton(activated.item, region, scan)),
  };
}

/** @param {string} address */
function resolved(address) {
  return URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : "";
}
