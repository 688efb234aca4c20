// Scrolling, and waiting for a target to rest.

import { outlineOf } from "../base/boxes.js";
import {
  encloses,
  isRendered,
  pageScroller,
  parentOf,
  scrollBy,
  scrollingOf,
} from "../base/dom.js";
import { intersection, samePlace, sizeOf } from "../base/geometry.js";
import { wasJustRestyled } from "../base/watch.js";
import { recentScan } from "../see/scan.js";

/** A frame that is out of sight is not painted. */
const MAX_FRAME_MS = 50;

/** @returns {Promise<unknown>} */
export function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, MAX_FRAME_MS);
  });
}

/** @param {Animation} animation */
function moves({ effect, playState }) {
  if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  const properties = effect.getKeyframes().flatMap(Object.keys);
  return properties.some((it) =>
    /transform|translate|scale|left|top|right|bottom|margin|height|width/i.test(it),
  );
}

/** @param {Element} element */
export function mayBeMoving(element) {
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    if (wasJustRestyled(at)) return true;
  }
  return document.getAnimations().some((animation) => {
    const target = animation.effect instanceof KeyframeEffect && animation.effect.target;
    return target && encloses(target, element) && moves(animation);
  });
}

/**
 * @param {Element} element
 * @param {number} deadline
 */
export async function rest(element, deadline) {
  let before = outlineOf(element);
  // The first frame may be the one that is already under way.
  for (let still = 0; still < 2 && performance.now() < deadline; ) {
    await nextFrame();
    const now = outlineOf(element);
    still = samePlace(before, now) ? still + 1 : 0;
    before = now;
  }
}

/**
 * Waits for what has just been scrolled to, to fade in.
 * @param {Element} element
 * @param {number} deadline
 */
export async function fadeIn(element, deadline) {
  while (!isRendered(element, { opacityProperty: true }) && performance.now() < deadline)
    await nextFrame();
  await rest(element, deadline);
}

/**
 * @param {Element} scroller
 * @param {number} left
 * @param {number} top
 */
function tryScrolling(scroller, left, top) {
  const before = scrollingOf(scroller);
  scrollBy(scroller, { left, top, behavior: "instant" });
  const after = scrollingOf(scroller);
  return after.x !== before.x || after.y !== before.y;
}

/**
 * Scrolls the nearest region around `element` that can move; without one, the page or else its
 * largest region.
 * @param {Element | null} element
 * @param {number} left
 * @param {number} top
 */
export async function scrollRegion(element, left, top) {
  const { tree, controls, covers } = recentScan();
  const page = pageScroller();
  /** @type {Element[]} */
  let scrollers;
  if (element) {
    const region = tree.itemAround(element)?.closest((it) => it.scrolls || it.tag === "textarea");
    scrollers = [element, region?.element ?? page];
  } else {
    const regions = controls
      .filter((it) => it.item.scrolls && !it.coveredBy)
      .map(({ item }) => ({ item, size: sizeOf(intersection(item.rect, item.area.view)) }))
      .sort((a, b) => b.size - a.size)
      .map(({ item }) => item.element);
    const { rangeX, rangeY } = scrollingOf(page);
    const pageMoves = rangeX > 2 || rangeY > 2;
    scrollers = regions.length > 0 && (covers.veil || !pageMoves) ? [regions[0], page] : [page];
  }
  const moved = scrollers.some((scroller) => tryScrolling(scroller, left, top));
  // The page hears of it with the next frame.
  if (moved) await nextFrame();
  return moved;
}
