// A scan in the form that src/browser/sight/wire.cpp reads.

import { scrollingOf } from "../base/dom.js";
import { intersection } from "../base/geometry.js";
import { nextNumber, numberOf } from "../base/refs.js";
import { Evidence } from "./evidence.js";
import { frameNumberOf, placementOf } from "./frames.js";
import { newSuspects } from "./hollows.js";

/** @typedef {import("./control.js").Control} Control */
/** @typedef {import("./scan.js").Scan} Scan */

/**
 * Neighbours mostly share their row and group, which would be half of a large page's report.
 * @param {string} text
 * @param {string | undefined} previous
 */
function orDitto(text, previous) {
  return text !== "" && text === previous ? true : text;
}

/**
 * @param {Control} control
 * @param {number} id
 * @param {Control} [previous] The one before it in a list.
 * @returns {unknown[]} Without the empty members at its end.
 */
export function encode(control, id = numberOf(control.item.element), previous = undefined) {
  const { left, top, right, bottom } = control.face.rect;
  const fields = [
    id,
    control.role,
    control.flags,
    Math.round(left),
    Math.round(top),
    Math.round(right - left),
    Math.round(bottom - top),
    control.partedName || control.name,
    orDitto(control.context, previous?.context),
    orDitto(control.group, previous?.group),
    control.href,
    control.form ? numberOf(control.form) : 0,
    control.aliases.length > 0 ? control.aliases : 0,
    control.inputType,
    control.value,
    control.autocomplete,
    control.coveredBy,
    control.options.length > 0 ? control.options : 0,
    control.offeredBy ? numberOf(control.offeredBy.element) : 0,
    control.partOf ? numberOf(control.partOf.element) : 0,
    control.shown,
    control.range,
  ];
  while (!fields[fields.length - 1]) fields.pop();
  return fields;
}

/**
 * What a change in the page shows in, though no member of a control does.
 * @param {Control[]} controls
 */
function unlistedState(controls) {
  let state = `${scrollX},${scrollY}`;
  for (const { item, role, inferred } of controls) {
    if (item.scrolls || item.tag === "textarea") state += JSON.stringify(scrollingOf(item.element));
    if (role === "draggable")
      state += ` ${Math.round(item.rect.left)},${Math.round(item.rect.top)}`;
    if (inferred || role === "button") state += item.className;
  }
  return state;
}

/**
 * @param {Scan} scan
 * @param {Control} frame
 */
function encodeFrame({ controls }, { item, name, coveredBy }) {
  const place = controls.findIndex((control) => control.item.order > item.order);
  return {
    number: frameNumberOf(item.element),
    controlsBefore: place < 0 ? controls.length : place,
    view: intersection(item.rect, item.area.view),
    name,
    coveredBy,
    ...placementOf(item.element),
  };
}

/**
 * @param {Scan} scan
 * @param {Control[]} controls
 * @param {(string | number)[]} content Text, and the numbers of the frames that lie between it.
 */
export function report(scan, controls, content) {
  return {
    url: location.href,
    title: document.title,
    content,
    controls: controls.map((control, at) => encode(control, undefined, controls[at - 1])),
    frames: scan.frames.map((frame) => encodeFrame(scan, frame)),
    cover: scan.cover,
    flags: scan.pageFlags,
    state: unlistedState(controls),
    suspects: newSuspects(scan.tree).map(numberOf),
    next: nextNumber(),
  };
}

/**
 * The controls that have changed since the scan was last reported, each after its place.
 * @param {Scan} scan
 */
export function changesIn({ controls, revision }) {
  const changed = Array.from(revision.changed, (place) => [place, encode(controls[place])]);
  return { changed, next: nextNumber() };
}

/**
 * A whole look at the document.
 * @param {Scan} scan
 */
export function fullReport(scan) {
  const { tree, frames, controls } = scan;
  const evidence = new Evidence(tree);
  /** @type {(string | number)[]} */
  const content = [];
  let from = 0;
  for (const { item } of frames) {
    content.push(evidence.between(from, item.start), frameNumberOf(item.element));
    from = item.start;
  }
  content.push(evidence.between(from, tree.text.length));
  return { ...report(scan, controls, content), struck: evidence.struck };
}
