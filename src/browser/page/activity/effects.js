// Whether the page shows a result yet. While it shows none, even slow work is worth waiting for.

import { forgetSigns, noteSigns } from "./busy.js";
import { inBackground, noteProgress } from "./tasks.js";

/** Past this many changes there is no doubt left, and watching would only slow the page. */
const MAX_RECORDS = 2000;
const MAX_NODES = 200;
const INDICATOR = "[aria-busy=true], [role=progressbar], progress";
/** "Loading…" and its kin, in any language. */
const UNFINISHED_TEXT = /^.{0,40}(…|\.\.\.)$/;
const CONTENT = "input, button, select, textarea, canvas, embed";
const CONTROL = "a, button, input, select, textarea, label, [role=tab], [role=button]";
const EDITS = new Set(["beforeinput", "input", "change", "keydown", "keyup"]);

const observer = new MutationObserver(absorb);
let loading = true;
let changed = false;
let wrote = false;
let records = 0;
let restyles = 0;
/** @type {Node[]} */
let touched = [];
/** @type {Node | undefined} */
let restyled;
/** @type {Event | undefined} */
let edit;

/** True until the document's first action. */
export function isLoading() {
  return loading;
}

export function watchEffects() {
  observer.takeRecords();
  observer.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  loading = changed = wrote = false;
  records = 0;
  touched = [];
  forgetSigns();
}

export function noteEffect() {
  changed = true;
}

/** @param {Event} event */
export function noteEdit(event) {
  if (EDITS.has(event.type)) edit = event;
}

/** Whether a key or a field's new value is being handled. */
export function isEditing() {
  return edit !== undefined && edit.eventPhase !== Event.NONE;
}

/** Whether the page has answered the action with something that a timer may take away again. */
export function hasAnswered() {
  absorb(observer.takeRecords());
  return wrote;
}

/** Whether what was last restyled holds text or a control. */
export function movesContent() {
  if (!(restyled instanceof Element)) return false;
  return (
    restyled.matches(CONTROL) || /\p{L}.*\p{L}/su.test(restyled.textContent?.slice(0, 200) ?? "")
  );
}

/** @param {MutationRecord[]} batch */
function absorb(batch) {
  if (batch.length === 0) return;
  if (inBackground()) {
    noteProgress();
    return;
  }
  for (const record of batch.slice(0, MAX_RECORDS)) {
    const { type, target, attributeName, addedNodes } = record;
    noteSigns(record);
    // A button that only looks pressed is no result yet.
    if (type !== "attributes" || !(target instanceof Element && target.matches(CONTROL))) {
      changed = true;
      wrote ||=
        type !== "attributes" || !(edit?.target instanceof Node && target.contains(edit.target));
    }
    if (attributeName === "style" || attributeName === "transform") {
      restyles += 1;
      restyled = target;
    }
    const node = type === "childList" ? addedNodes[0] : target;
    if (node && touched.length < MAX_NODES) touched.push(node);
  }
  records += batch.length;
  if (records > MAX_RECORDS) observer.disconnect();
  noteProgress();
}

/** How often the action has changed an inline style or an SVG transform so far. */
export function countRestyles() {
  absorb(observer.takeRecords());
  return restyles;
}

/** @param {Node} node */
function isShown(node) {
  const element = node instanceof Element ? node : node.parentElement;
  return element?.checkVisibility({ checkVisibilityCSS: true }) ?? false;
}

/** @param {Node} node */
function saysBusy(node) {
  if (node instanceof Element && node.matches(INDICATOR)) return isShown(node);
  if (node instanceof Element && node.childElementCount > 2) return false;
  return UNFINISHED_TEXT.test(node.textContent?.trim() ?? "") && isShown(node);
}

function loadedWithoutResult() {
  if (!document.body) return false;
  const walker = document.createTreeWalker(document.body);
  let blank = true;
  for (let count = 0; walker.nextNode(); count += 1) {
    if (count > MAX_NODES) return false;
    const node = walker.currentNode;
    if (node instanceof Text) {
      if (!node.data.trim() || !isShown(node)) continue;
      if (saysBusy(node) && !node.parentElement?.closest("a, button")) return true;
      blank = false;
    } else if (node instanceof Element) {
      if (node.matches("[aria-busy=true]")) return true;
      if (node.shadowRoot || node.matches(CONTENT)) blank = false;
    }
  }
  return blank;
}

/** Whether the page is blank, unchanged, or says that it is busy. */
export function awaitsResult() {
  if (loading) return loadedWithoutResult();
  absorb(observer.takeRecords());
  return !changed || touched.some(saysBusy);
}
