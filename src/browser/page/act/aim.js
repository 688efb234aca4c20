// Finds the point where input would reach a target, scrolling to it if need be.

import { outlineOf, reveal } from "../base/boxes.js";
import { matches, pageScroller, scrollBy } from "../base/dom.js";
import { centreOf, holdsPoint, intersection, isEmpty, samePlace } from "../base/geometry.js";
import { nextNumber, numberOf, thingNumbered } from "../base/refs.js";
import { changeAfter, contentVersion, currentVersion } from "../base/watch.js";
import { elementAt, focusedElement } from "../base/wires.js";
import { awaitsScrolling } from "../see/appearance.js";
import { Flag } from "../see/control.js";
import { isLaidOn } from "../see/covers.js";
import { frameNumberOf, placementOf } from "../see/frames.js";
import { encode } from "../see/look.js";
import { pressPoint } from "../see/reach.js";
import { checkedScan, freshScan, recentScan } from "../see/scan.js";
import { readState } from "../see/states.js";
import { noteAim } from "./guard.js";
import { fadeIn, mayBeMoving, nextFrame, rest } from "./motion.js";
import { Passage, textControl } from "./passages.js";
import { restingOffset } from "./resting.js";
import { controlAround } from "./selectors.js";
import { surroundingsOf } from "./surroundings.js";
import { controlNumbered, elementNumbered } from "./targets.js";

/** @typedef {import("../base/geometry.js").Point} Point */
/** @typedef {import("../see/control.js").Control} Control */
/** @typedef {import("../see/item.js").Item} Item */
/** @typedef {import("../see/scan.js").Scan} Scan */

/**
 * How near a target must be: `press` needs a point that reaches it, `show` brings it into view,
 * and `stay` takes it where it is.
 * @typedef {"press" | "show" | "stay"} Need
 */

/** @type {ScrollLogicalPosition[]} A bar that stays in place hides at most some of these. */
const ALIGNMENTS = ["center", "end", "start"];
const MAX_IDLE_MS = 1500;
/** A few links or buttons may stand between two fields. */
const MAX_SKIPPED = 5;
const GONE = { refusal: "gone", obstacle: "it is no longer on the page" };

/**
 * @param {Control} control
 * @param {Scan} scan
 * @param {number} id
 * @param {Point} point
 */
function sighted(control, scan, id, point, withLook = false) {
  if (control.role !== "text" && control.item.parent)
    readState(control, scan.tree, focusedElement());
  noteAim(id, control, scan);
  const surroundings = surroundingsOf(control, scan, withLook);
  const resting = restingOffset(control, scan.tree, point);
  return { id, point, resting, target: encode(control, id), surroundings, next: nextNumber() };
}

/**
 * @param {Item | null} blocker
 * @param {Item} face
 * @param {Scan} scan
 */
function obstruction(blocker, face, { covers }) {
  if (!blocker) return { refusal: "unusable", obstacle: "it cannot be scrolled into view" };
  if (blocker.holds(face) && !covers.modal)
    return { refusal: "unusable", obstacle: "it takes no pointer input" };
  return {
    refusal: "covered",
    obstacle: `it is covered by "${covers.nameOf(covers.modal ?? blocker)}"`,
  };
}

/**
 * @param {Element} element
 * @param {ScrollLogicalPosition} block
 * @returns {Promise<boolean>} Whether it moved.
 */
async function bringIntoView(element, block) {
  const before = outlineOf(element);
  reveal(element, block);
  if (samePlace(before, outlineOf(element))) return false;
  // The page answers a scroll with the next frame, perhaps by drawing other rows.
  await nextFrame();
  return true;
}

/**
 * @param {number} id
 * @param {Need} need
 * @param {number} patienceMs How long to wait for it to rest.
 */
export async function aimAt(id, need, patienceMs) {
  let scan = recentScan();
  let control = controlNumbered(id, scan);
  if (!control) return GONE;
  const { element } = control.face;
  const { context } = control;
  const awaited = need !== "stay" && control.face.closest(awaitsScrolling);
  if (need === "show" || awaited) await bringIntoView(element, "center");
  if (awaited) await fadeIn(awaited.element, performance.now() + patienceMs);
  const shifted = control.item.parent && !samePlace(control.face.rect, outlineOf(element));
  if (need === "press" && (shifted || mayBeMoving(element))) {
    await rest(element, performance.now() + patienceMs);
  }
  scan = shifted ? freshScan() : recentScan();

  for (let attempt = 0; (control = controlNumbered(id, scan)); attempt++) {
    const { face, item } = control;
    const thing = thingNumbered(id);
    const fragments = thing instanceof Passage ? thing.fragments() : undefined;
    const { point, blocker } = pressPoint(control, scan.tree, fragments);
    // These are set rather than pressed, so they need only be uncovered.
    const unpressed = face !== item && (control.role === "select" || control.role === "file");
    if (point || need !== "press" || (unpressed && !control.coveredBy)) {
      const seen = intersection(face.rect, face.area.view);
      return sighted(control, scan, id, point ?? centreOf(isEmpty(seen) ? face.rect : seen));
    }
    // A virtual list has given the element to another row, which is not to be chased.
    if (attempt > 0 && control.context !== context) return GONE;
    const hopeless = scan.covers.isUnderVeil(face) && control.coveredBy;
    if (hopeless || attempt === ALIGNMENTS.length) {
      const refusal = obstruction(hopeless ? scan.covers.veil : blocker, face, scan);
      return { ...refusal, target: encode(control, id), next: nextNumber() };
    }
    const content = contentVersion();
    // A scroll that cannot help would still change which of several is the first on the screen.
    const moved =
      !isLaidOn(blocker, face) && (await bringIntoView(face.element, ALIGNMENTS[attempt]));
    // Most pages are the same after a scroll, so the first try measures only the target again.
    const onlyMoved = moved && attempt === 0 && content === contentVersion();
    if (onlyMoved && face.area.isPage) face.measured = item.measured = null;
    else if (onlyMoved) scan = checkedScan();
    else if (moved || attempt <= 1) scan = freshScan();
  }
  return GONE;
}

/**
 * An aim at the field or submit button after `id`, if that needs no waiting and no scrolling.
 * It goes with a look at `scan`.
 * @param {number} id
 * @param {Scan} scan
 */
export function aimAfter(id, scan) {
  const from = scan.revision.placeOf(elementNumbered(id)) + 1;
  const control = scan.controls
    .slice(from, from + MAX_SKIPPED)
    .find((it) => it.isField || it.flags & Flag.submits);
  if (from === 0 || !control || !(control.flags & Flag.inViewport)) return undefined;
  const { face, item } = control;
  if (face.closest(awaitsScrolling) || mayBeMoving(face.element)) return undefined;
  if (!samePlace(face.rect, outlineOf(face.element))) return undefined;
  const { point } = pressPoint(control, scan.tree);
  return point ? sighted(control, scan, numberOf(item.element), point, true) : undefined;
}

/**
 * The control that input to `element` would work, or else the element as text.
 * @param {Element} element
 * @param {Point | null} point
 */
function aimAtElement(element, point) {
  const scan = point ? freshScan() : recentScan();
  const item = scan.tree.itemAround(element) ?? scan.tree.root;
  // The body may stand in for a hidden file input, but a key pressed there is not meant for that.
  const faced = (/** @type {Control} */ it) =>
    it.face === item && !it.isRegion && item.tag !== "body";
  const found = controlAround(item, scan) ?? scan.controls.find(faced);
  const control = found ?? textControl(item, scan);
  // The page as a whole has no name that an action on it could be judged by.
  if (!found && item.end - item.start > 200) control.name = "";
  if (!found && item.tag === "body") [control.name, control.flags] = ["", Flag.inViewport];
  return sighted(
    control,
    scan,
    numberOf(control.item.element),
    point ?? centreOf(control.face.rect),
  );
}

/** @param {Point} point */
export function aimAtPoint(point) {
  const element = elementAt(point);
  if (!element) return { refusal: "unusable", obstacle: "the position is outside the viewport" };
  const frame = frameNumberOf(element);
  if (!frame) return aimAtElement(element, point);
  const { x, y, scale } = placementOf(element);
  return { frame, point: { x: (point.x - x) / scale, y: (point.y - y) / scale } };
}

function focusTakesText() {
  const element = focusedElement();
  if (!element || frameNumberOf(element) || Reflect.get(element, "editContext")) return true;
  return matches(element, "canvas, :read-write");
}

/** @param {number} patienceMs How long to wait for a field to take the focus. */
export async function aimAtFocus(patienceMs = 0) {
  const began = performance.now();
  while (patienceMs > 0 && !focusTakesText()) {
    // With the focus on no control, the page as a whole may be meant to get the keys.
    const onControl = matches(focusedElement() ?? document.documentElement, "a, button, [role]");
    const left =
      began + Math.min(patienceMs, onControl ? Infinity : MAX_IDLE_MS) - performance.now();
    if (left <= 0) break;
    await changeAfter(currentVersion(), left);
  }
  const element = focusedElement() ?? document.documentElement;
  const frame = frameNumberOf(element);
  return frame ? { frame } : aimAtElement(element, null);
}

/**
 * Carries a point of a child frame out into this document, where it must be uncovered too.
 * @param {number} number
 * @param {Point} inner
 * @param {Need} need
 * @param {number} patienceMs
 */
export async function aimThroughFrame(number, inner, need, patienceMs) {
  const owner = recentScan().frames.find((it) => frameNumberOf(it.item.element) === number)?.item
    .element;
  if (!owner) return GONE;
  if (need === "press" && mayBeMoving(owner)) await rest(owner, performance.now() + patienceMs);
  for (let attempt = 0; ; attempt++) {
    const placement = placementOf(owner);
    const point = {
      x: placement.x + inner.x * placement.scale,
      y: placement.y + inner.y * placement.scale,
    };
    const hit = elementAt(point);
    if (hit === owner || need === "stay" || (need === "show" && attempt > 0))
      return { point, placement };
    const scan = freshScan();
    const item = scan.tree.itemOf(owner);
    if (!item) return GONE;
    if (attempt > ALIGNMENTS.length) {
      return obstruction(
        holdsPoint(item.area.view, point) ? scan.tree.itemAround(hit) : null,
        item,
        scan,
      );
    }
    if (attempt > 0) {
      await bringIntoView(owner, ALIGNMENTS[attempt - 1]);
    } else {
      // The frame may be taller than the viewport, so it is the point that is brought to the middle.
      const region = item.parent?.closest((it) => it.scrolls)?.element ?? pageScroller();
      scrollBy(region, { top: point.y - centreOf(item.area.view).y, behavior: "instant" });
      await nextFrame();
    }
  }
}
