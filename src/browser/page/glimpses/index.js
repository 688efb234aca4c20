// Runs in the isolated world. After an input it tells of each short text that comes into sight and
// goes again, since a toast may be gone, or its page left, before the page is looked at.

import { isDrawn, isInSight, isRow } from "./seen.js";

/** Most actions are over before the first glance; the second sees what fades in. */
const GLANCES_MS = [40, 250];
const MAX_ELEMENTS = 60;
const MAX_TEXT = 400;
/** A page that keeps changing is watched this many times, or for this many changes. */
const MAX_GLANCES = 60;
const MAX_RECORDS = 2000;
const ALERT = "[role=alert], [aria-live=assertive]";
const CHANGES = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style", "hidden", "open"],
};

/** @type {Set<Element>} */
const touched = new Set();
/** @type {Set<string>} */
const told = new Set();
/** @type {Map<HTMLElement, {content: string | null, text: string, at: number}>} */
const sighted = new Map();
const observer = new MutationObserver(absorb);
/** @type {WeakRef<ShadowRoot>[]} Those that a look has met, and how many of them are observed. */
let roots = [];
let observedRoots = 0;
let records = 0;
let glances = 0;
let timer = 0;
let glanceDue = false;

/**
 * @param {string} text
 * @param {number | "!"} age For how long it was shown, or that it is an alert's.
 */
function tell(text, age) {
  const key = age === "!" ? `!${text}` : text;
  if (text.trim().length < 2 || told.has(key)) return;
  told.add(key);
  Reflect.get(window, "jevbridgeShown")?.(`${age} ${text}`);
}

/** @param {boolean} all The document is leaving. */
function tellOfGone(all) {
  for (const [element, { content, text, at }] of sighted) {
    if (!all && element.textContent === content && isDrawn(element)) continue;
    sighted.delete(element);
    tell(text, all ? 0 : Math.round(performance.now() - at));
  }
}

/** @param {number} round */
function glance(round) {
  glanceDue = false;
  glances += 1;
  tellOfGone(false);
  for (const element of touched) {
    if (!(element instanceof HTMLElement) || element.isContentEditable) continue;
    const inner = element.shadowRoot?.children ?? [];
    for (const child of inner) if (touched.size < MAX_ELEMENTS) touched.add(child);
    const content = element.textContent;
    if (!content || content.length > MAX_TEXT || !isDrawn(element) || isRow(element)) continue;
    if (!isInSight(element)) {
      for (const child of element.children) if (touched.size < MAX_ELEMENTS) touched.add(child);
    } else if (sighted.size < MAX_ELEMENTS) {
      const known = sighted.get(element);
      sighted.set(element, {
        content,
        text: element.innerText,
        at: known?.at ?? performance.now(),
      });
      const root = element.getRootNode();
      if (root !== document) observer.observe(root, CHANGES);
    }
  }
  if (round + 1 < GLANCES_MS.length) timer = setTimeout(glance, GLANCES_MS[round + 1], round + 1);
  else touched.clear();
}

/** @param {MutationRecord[]} batch */
function absorb(batch) {
  records += batch.length;
  if (records > MAX_RECORDS) {
    observer.disconnect();
    roots = roots.filter((root) => root.deref());
    observedRoots = 0;
  }
  tellOfGone(false);
  for (const { type, target, addedNodes } of batch.slice(0, MAX_ELEMENTS)) {
    for (const node of type === "childList" ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element || touched.size >= MAX_ELEMENTS) continue;
      touched.add(element);
      const alert = element.closest(ALERT);
      if (alert) tell(alert.textContent?.slice(0, MAX_TEXT) ?? "", "!");
    }
  }
  if (touched.size === 0 || glanceDue || glances > MAX_GLANCES) return;
  glanceDue = true;
  clearTimeout(timer);
  timer = setTimeout(glance, GLANCES_MS[0], 0);
}

function watch() {
  records = glances = 0;
  told.clear();
  sighted.clear();
  touched.clear();
  observer.observe(document, CHANGES);
  for (; observedRoots < roots.length; observedRoots++) {
    const root = roots[observedRoots].deref();
    if (root) observer.observe(root, CHANGES);
  }
}

if (!("jevbridgeGlimpses" in window)) {
  Reflect.set(window, "jevbridgeGlimpses", (/** @type {ShadowRoot} */ root) =>
    roots.push(new WeakRef(root)),
  );
  for (const type of ["pointerdown", "keydown", "input", "drop"]) {
    window.addEventListener(type, watch, { capture: true, passive: true });
  }
  for (const type of ["transitionend", "animationend"]) {
    window.addEventListener(type, () => tellOfGone(false), { capture: true, passive: true });
  }
  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (!event.destination.sameDocument && event.downloadRequest === null) tellOfGone(true);
  });
}
