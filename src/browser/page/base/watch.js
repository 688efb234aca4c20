// Follows the document between looks: whether it changed, and what only history can tell.

import { attribute, contentOf, matches } from "./dom.js";

const INPUT_EVENTS = ["pointerdown", "keydown", "input"];
// What leaves the page's shape alone, unless a style sheet says otherwise.
const STATE_EVENTS = ["change", "focusin"];
// What changes the view without changing the DOM.
const VIEW_EVENTS = [
  "resize",
  "animationend",
  "beforetoggle",
  "toggle",
  "load",
  "invalid",
  "hashchange",
  "popstate",
];
const TRIM = /^(outline|box-shadow|border-.*(color|radius)|caret|accent|transition)/;
const MAX_IDLE_RECORDS = 20;
const TICKER_MEMORY_MS = 5000;
const MOTION_MEMORY_MS = 40;

/** @type {WeakMap<Node, {inputs: number, streak: number, at: number}>} */
const ticks = new WeakMap();
/** @type {WeakMap<Node, number>} */
const restyledAt = new WeakMap();
/** @type {WeakSet<Node>} */
const passwords = new WeakSet();
/** @type {WeakSet<EventTarget>} */
const touched = new WeakSet();
/** @type {WeakMap<Node, Node | null>} */
const watched = new WeakMap();
/** @type {Set<() => void>} */
const waiters = new Set();
/** @type {Set<EventTarget | null>} What has been scrolled since the last scan, which empties it. */
export const scrolled = new Set();
const observer = new MutationObserver(digest);
let version = 0;
let reshapes = 0;
let shadowed = false;
let scrolls = 0;
let inputs = 0;
let lastTickAt = -Infinity;

function noteState() {
  version++;
  for (const wake of waiters) wake();
}

export function noteChange() {
  reshapes++;
  noteState();
}

/** @param {string} property Whether it is one of CSS that no look reads. */
export function onlyTrims(property) {
  return TRIM.test(property);
}

/** @param {Event} event */
function noteTransition(event) {
  if (!(event instanceof TransitionEvent && onlyTrims(event.propertyName))) reshapes++;
  noteState();
}

/** @param {Event} event */
function noteScroll({ target }) {
  scrolls++;
  // No look reads how far the text in a one-line field has moved.
  if (!(target instanceof HTMLInputElement)) scrolled.add(target);
  noteState();
}

/**
 * Whether a key or the pointer has been at it.
 * @param {Element} element
 */
export function wasTouched(element) {
  return touched.has(element);
}

/** @param {Event} event */
function noteInput(event) {
  if (event.isTrusted) touched.add(event.composedPath()[0]);
  inputs++;
  noteState();
}

/**
 * A clock or counter changes its digits again and again, with no input in between.
 * @param {Node | null} holder
 * @param {string} before
 * @param {string} after
 * @param {number} at
 */
function noteRewrite(holder, before, after, at) {
  if (!holder || before === after || after.length > 200) return;
  if (before.replace(/\P{L}/gu, "") !== after.replace(/\P{L}/gu, "")) {
    ticks.delete(holder);
    return;
  }
  const last = ticks.get(holder);
  if (last?.at === at) return;
  const streak = last && (last.inputs === inputs || last.streak > 1) ? last.streak + 1 : 1;
  ticks.set(holder, { inputs, streak, at });
  if (streak > 1) lastTickAt = at;
}

/**
 * A framework copies what is typed into the field's markup, and sets attributes to what they were.
 * @param {MutationRecord} record
 * @param {number} _at
 * @param {MutationRecord[]} records
 */
function keepsShape({ target, attributeName: name }, _at, records) {
  if (!name) return [target, target.parentNode].some((it) => it instanceof HTMLTextAreaElement);
  if (!(target instanceof Element)) return false;
  if (name === "value" && matches(target, "input:read-write")) return true;
  const first = records.find((it) => it.target === target && it.attributeName === name);
  return !first?.attributeNamespace && first?.oldValue === attribute(target, name);
}

/** @param {MutationRecord[]} records */
function digest(records) {
  if (records.length === 0) return;
  const now = performance.now();
  for (const record of records) {
    const { target, type, oldValue } = record;
    if (type === "attributes") {
      const name = record.attributeName;
      if (name === "style" || target instanceof SVGElement) restyledAt.set(target, now);
      if (name === "type" && oldValue?.toLowerCase() === "password") passwords.add(target);
    } else if (type === "characterData") {
      noteRewrite(target.parentNode, oldValue ?? "", contentOf(target), now);
    } else if (record.addedNodes.length > 0 && record.removedNodes.length > 0) {
      const [before, after] = [record.removedNodes, record.addedNodes].map((nodes) =>
        nodes.length < 5 ? Array.from(nodes, contentOf).join("") : "",
      );
      noteRewrite(target, before, after, now);
    }
  }
  if (records.length > MAX_IDLE_RECORDS || !records.every(keepsShape)) reshapes++;
  noteState();
}

/** @param {Document | ShadowRoot} root */
export function watch(root) {
  // `document.open` drops every listener, and replaces the root element.
  const edition = root === document ? document.documentElement : root;
  if (watched.get(root) === edition) return;
  watched.set(root, edition);
  if (root !== document) Reflect.get(window, "jevbridgeGlimpses")?.(root);
  observer.observe(root, {
    subtree: true,
    childList: true,
    attributeOldValue: true,
    characterDataOldValue: true,
  });
  const options = { capture: true, passive: true };
  shadowed ||= root !== document;
  for (const target of root === document ? [window, root] : [root]) {
    for (const type of INPUT_EVENTS) target.addEventListener(type, noteInput, options);
    for (const type of VIEW_EVENTS) target.addEventListener(type, noteChange, options);
    for (const type of STATE_EVENTS) target.addEventListener(type, noteState, options);
    target.addEventListener("transitionend", noteTransition, options);
    target.addEventListener("scroll", noteScroll, options);
  }
}

/** A number that grows whenever the document may have changed. */
export function currentVersion() {
  digest(observer.takeRecords());
  return version;
}

/** The same, but scrolling does not count. */
export function contentVersion() {
  return currentVersion() - scrolls;
}

/** The same, but what fields hold, the focus, the pointer and scrolling do not count. */
export function shapeVersion() {
  currentVersion();
  return reshapes;
}

export function hasShadowRoots() {
  return shadowed;
}

/**
 * Whether the document leaves version `since` within the time given.
 * @param {number} since
 * @param {number} milliseconds
 * @returns {Promise<boolean>}
 */
export function changeAfter(since, milliseconds) {
  if (currentVersion() !== since) return Promise.resolve(true);
  return new Promise((resolve) => {
    const wake = () => {
      waiters.delete(wake);
      clearTimeout(timer);
      resolve(version !== since);
    };
    const timer = setTimeout(wake, milliseconds);
    waiters.add(wake);
  });
}

export function hasTickers() {
  return performance.now() - lastTickAt < TICKER_MEMORY_MS;
}

/** @param {Element} element */
export function isTicker(element) {
  const tick = ticks.get(element);
  return tick !== undefined && tick.streak > 1 && lastTickAt - tick.at < TICKER_MEMORY_MS;
}

/**
 * Whether a script may be animating it.
 * @param {Element} element
 */
export function wasJustRestyled(element) {
  return performance.now() - (restyledAt.get(element) ?? -Infinity) < MOTION_MEMORY_MS;
}

/**
 * A field that is, or once was, a password: revealing it to a person does not reveal it to us.
 * @param {Element} element
 */
export function isPassword(element) {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === "password" || attribute(element, "autocomplete")?.includes("password")) {
    passwords.add(element);
  }
  return passwords.has(element);
}
