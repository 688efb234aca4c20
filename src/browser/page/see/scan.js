// One reading of the document: its tree, and its controls fully described.

import { pageScroller } from "../base/dom.js";
import { overlap } from "../base/geometry.js";
import { currentVersion, noteChange } from "../base/watch.js";
import { focusedElement, refreshWires } from "../base/wires.js";
import { giveContexts, Rows } from "../name/context.js";
import { giveGroups } from "../name/groups.js";
import { nameControls } from "../name/names.js";
import { collectControls } from "./collect.js";
import { Control, Flag } from "./control.js";
import { Covers, markFloating } from "./covers.js";
import { assembleDropdowns } from "./dropdowns.js";
import { isPlainlyVisible } from "./faces.js";
import { giveForms } from "./forms.js";
import { frameNumberOf } from "./frames.js";
import { markMainContent } from "./landmarks.js";
import { Revision } from "./revision.js";
import { withSegmentedFields } from "./segments.js";
import { readPlace, readState, scrollFlags } from "./states.js";
import { readTree } from "./tree.js";

const FRAME_TAGS = new Set(["iframe", "frame", "object", "embed"]);

/** What the document holds, wherever it is scrolled to. */
function readContents() {
  const tree = readTree();
  const controls = withSegmentedFields(collectControls(tree), tree);
  const focused = focusedElement();
  for (const control of controls) readState(control, tree, focused);
  assembleDropdowns(controls, tree);
  nameControls(controls, tree);
  const rows = new Rows(tree);
  giveContexts(controls, rows);
  giveGroups(controls, tree);
  giveForms(controls);
  markMainContent(controls, tree);
  markFloating(controls, tree);
  return { tree, controls, rows };
}

export class Scan {
  /** @param {ReturnType<typeof readContents>} contents */
  constructor({ tree, controls, rows }) {
    this.tree = tree;
    this.controls = controls;
    this.rows = rows;
    this.version = currentVersion();
    this.pageFlags = scrollFlags(pageScroller()) & (Flag.moreAbove | Flag.moreBelow);
    if (this.pageFlags && window.parent !== window) this.offerOwnScrolling();

    /** The visible child frames. Each is judged for cover like one large control. */
    this.frames = tree.items
      .filter((it) => FRAME_TAGS.has(it.tag) && frameNumberOf(it.element))
      .filter((it) => isPlainlyVisible(it) && !it.inert)
      .map((item) => {
        const frame = new Control(item, "frame");
        frame.name = item.aria("label") || item.get("title");
        frame.flags = overlap(item.rect, item.area.view) ? Flag.inViewport : 0;
        return frame;
      });
    this.covers = new Covers(tree);
    this.cover = this.covers.mark(
      this.frames.length > 0 ? [...controls, ...this.frames] : controls,
    );
    this.revision = new Revision(tree, controls);
  }

  /** To its parent's reader, a frame that scrolls is one more scrolling region. */
  offerOwnScrolling() {
    const { root } = this.tree;
    root.measured = root.area.view;
    root.control = new Control(root, "scrollable");
    root.control.name = document.title;
    root.control.flags = this.pageFlags | Flag.inViewport;
    this.controls.unshift(root.control);
  }
}

/** @type {Scan | null} */
let latest = null;
let freshUntil = 0;

export function freshScan() {
  const began = performance.now();
  latest = new Scan(readContents());
  freshUntil = 2 * performance.now() - began;
  return latest;
}

/** For reading on from a look: its scan, if that is still good or no older than it took. */
export function currentScan() {
  const unchanged = latest?.version === currentVersion() && performance.now() < freshUntil;
  return (unchanged && latest) || checkedScan();
}

/** The last scan brought up to date, if only fields, focus and scrolling changed; else null. */
export function revisedScan() {
  if (refreshWires()) noteChange();
  const found = latest?.revision.catchUp();
  if (!latest || !found) return null;
  if (found === "moved") {
    latest.controls.forEach(readPlace);
    latest = new Scan(latest);
  }
  latest.version = currentVersion();
  return latest;
}

/** The document as it is now, read again only if it has to be. */
export function checkedScan() {
  return revisedScan() ?? freshScan();
}

/** For aiming, which measures its own target anew: the last scan, unless the page has changed. */
export function recentScan() {
  return latest?.version === currentVersion() ? latest : checkedScan();
}

/** The last scan, however old. */
export function lastScan() {
  return latest ?? freshScan();
}
