// Runs in the isolated world. After an input it tells of each short text that comes into sight,
// since a toast may be gone, or its page left, before the page has settled and is looked at.

/** Most actions are over before the first glance; the second sees what fades in. */
const GLANCES_MS = [40, 250];
const MAX_ELEMENTS = 60;
const MAX_TEXT = 400;
/** A page that keeps changing is watched this many times, or for this many changes. */
const MAX_GLANCES = 60;
const MAX_RECORDS = 2000;
const ALERT = "[role=alert], [aria-live=assertive]";
const LIVE = "[role=alert], [role=status], [aria-live], output";
const ROW = "li, tr, [role=listitem], [role=row], [role=option]";
const STRUCK = "s, del, strike";

/** @type {Set<Element>} */
const touched = new Set();
/** @type {Set<string>} */
const told = new Set();
const observer = new MutationObserver(absorb);
let records = 0;
let glances = 0;
let timer = 0;
let glanceDue = false;

/** @param {string} message */
function tell(message) {
  if (message.trim().length < 2 || told.has(message)) return;
  told.add(message);
  Reflect.get(window, "jevbridgeShown")?.(message);
}

/** @param {Element} element */
function isInSight(element) {
  const options = { opacityProperty: true, visibilityProperty: true };
  if (!element.checkVisibility(options) || element.closest(STRUCK)) return false;
  const range = document.createRange();
  range.selectNodeContents(element);
  return [element, range].every((each) => {
    const { right, bottom, width, height } = each.getBoundingClientRect();
    return width > 2 && height > 2 && right + scrollX > 0 && bottom + scrollY > 0;
  });
}

/** @param {Element} element */
function hidesText(element) {
  return [element, ...element.querySelectorAll("*")].some((part) => {
    if (!part.textContent?.trim() || !part.checkVisibility()) return false;
    return !isInSight(part) || getComputedStyle(part).textDecorationLine.includes("line-through");
  });
}

/**
 * A row that came and went was taken back. Toasts may be a list too, but one that floats.
 * @param {Element} element
 */
function isRow(element) {
  const row = element.closest(ROW) ?? element.querySelector(ROW);
  if (!row || row.closest(LIVE) || element.querySelector(LIVE)) return false;
  for (let node = /** @type {Element | null} */ (row); node; node = node.parentElement) {
    if (getComputedStyle(node).position === "fixed") return row.closest("dialog, [role=dialog]") !== null;
  }
  return true;
}

/** @param {number} round */
function glance(round) {
  glanceDue = false;
  for (const element of touched) {
    if (!(element instanceof HTMLElement) || element.isContentEditable) continue;
    if ((element.textContent?.length ?? 0) > MAX_TEXT || !isInSight(element) || isRow(element)) continue;
    if (!hidesText(element)) tell(` ${element.innerText}`);
    else for (const child of element.children) if (touched.size < MAX_ELEMENTS) touched.add(child);
  }
  if (++glances > MAX_GLANCES) observer.disconnect();
  if (round + 1 < GLANCES_MS.length) timer = setTimeout(glance, GLANCES_MS[round + 1], round + 1);
  else touched.clear();
}

/** @param {MutationRecord[]} batch */
function absorb(batch) {
  records += batch.length;
  if (records > MAX_RECORDS) observer.disconnect();
  for (const { type, target, addedNodes } of batch.slice(0, MAX_ELEMENTS)) {
    for (const node of type === "childList" ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element || touched.size >= MAX_ELEMENTS) continue;
      touched.add(element);
      const alert = element.closest(ALERT);
      if (alert) tell(`!${alert.textContent?.slice(0, MAX_TEXT)}`);
    }
  }
  if (touched.size === 0 || glanceDue) return;
  glanceDue = true;
  clearTimeout(timer);
  timer = setTimeout(glance, GLANCES_MS[0], 0);
}

function watch() {
  records = glances = 0;
  told.clear();
  touched.clear();
  observer.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden", "open"],
  });
}

if (!("jevbridgeGlimpses" in window)) {
  Reflect.set(window, "jevbridgeGlimpses", true);
  for (const type of ["pointerdown", "keydown", "input", "drop"]) {
    window.addEventListener(type, watch, { capture: true, passive: true });
  }
}
