// The isolated world's entry point: what src/browser/sight/ calls.

import { aimAfter, aimAt, aimAtFocus, aimAtPoint, aimThroughFrame } from "./act/aim.js";
import { copy, paste } from "./act/code.js";
import {
  chooseOption,
  echoOf,
  focusField,
  holds,
  setValue,
  stateOf,
  tickOf,
} from "./act/fields.js";
import { arm, disarm, noteLook, standGuard } from "./act/guard.js";
import { mask } from "./act/mask.js";
import { scrollRegion } from "./act/motion.js";
import { findOpeners } from "./act/openers.js";
import { findText } from "./act/passages.js";
import { followPointer } from "./act/resting.js";
import { planSegments } from "./act/segments.js";
import { findBySelector, isSelector } from "./act/selectors.js";
import { elementNumbered } from "./act/targets.js";
import { nextTurn, scriptsRun } from "./activity/clock.js";
import { matches } from "./base/dom.js";
import { nextNumber, numberFrom, numberOf } from "./base/refs.js";
import { packed } from "./base/strings.js";
import { changeAfter, currentVersion, noteChange, watch } from "./base/watch.js";
import { adoptRoot, listenToWiring, offerFile, refreshWires } from "./base/wires.js";
import { collectionsIn } from "./read/collections.js";
import { adoptFrame } from "./see/frames.js";
import { changesIn, encode, fullReport, report } from "./see/look.js";
import { markdownAndFrames } from "./see/markdown.js";
import { checkedScan, currentScan, freshScan, lastScan, revisedScan } from "./see/scan.js";
import { BEGIN, CALM } from "./wiring/protocol.js";

const POLL_MS = 50;
const MAX_ELEMENTS = 1_000_000;
/** Even with every character escaped, this fits in one message. */
const MAX_ANSWER_LENGTH = 32_000_000;

/** The document's version at the last look. */
let lookedAt = -1;
/** @type {import("./see/scan.js").Scan | null} */
let reported = null;
let edition = 0;
/** @type {Promise<void> | null} */
let turn = null;

/**
 * @param {number} limit
 * @param {string} unit
 */
function excess(limit, unit) {
  return packed({ excess: `${limit / 1e6} million ${unit}` });
}

/**
 * A call that may give out refs. It takes the first free number, and answers in packed JSON.
 * @param {(...args: any[]) => unknown} work
 */
function numbering(work) {
  return async (/** @type {number} */ floor, /** @type {unknown[]} */ ...args) => {
    numberFrom(floor);
    // While a document begins to load, it has no root.
    if (!document.documentElement) return packed({ url: location.href });
    if (document.getElementsByTagName("*").length > MAX_ELEMENTS)
      return excess(MAX_ELEMENTS, "elements");
    const answer = packed(await work(...args));
    return answer.length > MAX_ANSWER_LENGTH ? excess(MAX_ANSWER_LENGTH, "characters") : answer;
  };
}

/** What scripts put into fields, which no event or mutation tells of. */
function fieldContents() {
  const fields = lastScan().controls.filter((control) => control.isField);
  return fields
    .map(({ item: { element } }) =>
      "value" in element ? [element.value, matches(element, ":checked")] : "",
    )
    .join();
}

/** @param {number} milliseconds */
async function awaitChange(milliseconds) {
  if (!document.documentElement) {
    watch(document);
    return changeAfter(currentVersion(), milliseconds);
  }
  const change = changeAfter(lookedAt, milliseconds);
  const contents = fieldContents();
  const poll = setInterval(() => {
    if (refreshWires() || fieldContents() !== contents) noteChange();
  }, POLL_MS);
  return change.finally(() => clearInterval(poll));
}

/** @param {(scan: import("./see/scan.js").Scan) => ReturnType<typeof findText>} find */
function listing(find) {
  const scan = checkedScan();
  const controls = find(scan).map(({ control, target }) => encode(control, numberOf(target)));
  return { ...report(scan, [], []), controls, next: nextNumber() };
}

/** @param {import("./see/scan.js").Scan} scan */
function tellOf(scan) {
  const answer = scan === reported ? changesIn(scan) : fullReport(scan);
  scan.revision.changed.clear();
  reported = scan;
  lookedAt = scan.version;
  return { ...answer, edition: ++edition };
}

/** @param {number} held The edition that this look may build on, or 0. */
function look(held) {
  noteLook();
  return tellOf(held > 0 && held === edition ? checkedScan() : freshScan());
}

/** Resolves when the page has had a turn, which the calls of one message share. */
function afterTurn() {
  return (turn ??= scriptsRun() ? nextTurn() : Promise.resolve());
}

/**
 * A look that may turn out to be too early, and so is taken only where it costs little.
 * @param {number} held
 * @param {number} entered
 */
async function lookAhead(held, entered) {
  await afterTurn();
  const scan = held === edition && revisedScan();
  if (!scan || scan !== reported) return {};
  return { ...tellOf(scan), aim: aimAfter(entered, scan), next: nextNumber() };
}

/** @param {number} id */
async function tick(id) {
  await afterTurn();
  return tickOf(id);
}

async function isCalm() {
  await afterTurn();
  return !performance.dispatchEvent(new Event(CALM, { cancelable: true })) || !scriptsRun();
}

/**
 * @param {[string, ...unknown[]][]} calls
 * @returns {Promise<unknown[]>}
 */
function together(calls) {
  turn = null;
  return Promise.all(calls.map(([name, ...all]) => Reflect.get(jevbridge, name)(...all)));
}

/**
 * For what only the browser can show us, which makes every earlier scan incomplete.
 * @param {(...args: any[]) => void} adopt
 */
function adopting(adopt) {
  return (/** @type {unknown[]} */ ...args) => {
    adopt(...args);
    noteChange();
  };
}

const jevbridge = {
  together,
  begin: (/** @type {number} */ detail) =>
    performance.dispatchEvent(new UIEvent(BEGIN, { detail })),
  isCalm,
  look: numbering(look),
  lookAhead: numbering(lookAhead),
  markdown: numbering((/** @type {string} */ prefix) => {
    const scan = currentScan();
    return report(scan, [], markdownAndFrames(scan, prefix));
  }),
  findText: numbering((/** @type {string} */ text) => listing((scan) => findText(text, scan))),
  findOpeners: numbering((/** @type {string} */ text) =>
    listing((scan) => findOpeners(text, scan)),
  ),
  findBySelector: numbering((/** @type {string} */ selector, /** @type {boolean} */ toRead) =>
    isSelector(selector)
      ? listing((scan) => findBySelector(selector, toRead, scan))
      : { ...listing(() => []), invalid: true },
  ),
  tables: numbering((/** @type {string[]} */ ...[prefix, selector, shape]) => {
    const scan = checkedScan();
    const valid = selector === "" || isSelector(selector);
    const tables = valid ? collectionsIn(scan, prefix, selector, shape) : [];
    return { ...report(scan, [], []), tables };
  }),
  aimAt: numbering(aimAt),
  aimAtPoint: numbering(aimAtPoint),
  aimAtFocus: numbering(aimAtFocus),
  aimThroughFrame: numbering(aimThroughFrame),

  /**
   * @param {number} id
   * @param {number} left
   * @param {number} top
   */
  scrollBy: (id, left, top) => scrollRegion(elementNumbered(id), left, top),
  awaitChange,
  element: elementNumbered,
  focus: focusField,
  state: stateOf,
  tick,
  paste,
  copy,
  planSegments,
  offerFile,
  arm,
  disarm,
  holds,
  echoOf,
  setValue,
  chooseOption,
  mask,
  adoptFrame: adopting(adoptFrame),
  adoptRoot: adopting(adoptRoot),
};

// An element with this id is a property of the window too, but not its own.
if (!Object.hasOwn(globalThis, "jevbridge")) {
  Object.defineProperty(globalThis, "jevbridge", { value: jevbridge });
  listenToWiring();
  standGuard();
  followPointer();
}
