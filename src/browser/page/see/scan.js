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
import { Covers } from "./covers.js";
import { assembleDropdowns } from "./dropdowns.js";
import { isPlainlyVisible } from "./faces.js";
import { giveForms } from "./forms.js";
import { frameNumberOf } from "./frames.js";
import { markMainContent } from "./landmarks.js";
import { Revision } from "./revision.js";
import { withSegmentedFields } from "./segments.js";
import { readState, scrollFlags } from "./states.js";
import { readTree } from "./tree.js";

const FRAME_TAGS = new Set(["iframe", "frame", "object", "embed"]);

export class Scan {
  constructor() {
    const tree = (this.tree = readTree());
    this.version = currentVersion();
    this.pageFlags = scrollFlags(pageScroller()) & (Flag.moreAbove | Flag.moreBelow);
    const controls = (this.controls = withSegmentedFields(collectControls(tree), tree));
    const focused = focusedElement();
    for (const control of controls) readState(control, tree, focused);
    assembleDropdowns(controls, tree);
    nameControls(controls, tree);
    this.rows = new Rows(tree);
    giveContexts(controls, this.rows);
    giveGroups(controls, tree);
    giveForms(controls);
    markMainContent(controls, tree);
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
  latest = new Scan();
  freshUntil = 2 * performance.now() - began;
  return latest;
}

/** For reading on from a look: its scan, if that is still good or no older than it took. */
export function currentScan() {
  const unchanged = latest?.version === currentVersion() && performance.now() < freshUntil;
  return (unchanged && latest) || (revisedScan() ?? freshScan());
}

/** The last scan brought up to date, if only the fields and the focus have changed; else null. */
export function revisedScan() {
  if (refreshWires()) noteChange();
  if (!latest?.revision.catchUp()) return null;
  latest.version = currentVersion();
  return latest;
}

/** For aiming, which measures its own target anew: the last scan, unless the page has changed. */
export function recentScan() {
  return latest?.version === currentVersion() ? latest : (revisedScan() ?? freshScan());
}

/** The last scan, however old. */
export function lastScan() {
  return latest ?? freshScan();
}
