// The signs by which a page says that it is at work. What ends that work may be a beat or a socket
// of the page's own, which no cause leads to, so the signs themselves are waited out.

const MAX_NODES = 200;
const PLACEHOLDER = "[aria-busy=true], [class*=skeleton i], [class*=shimmer i]";
const SPINNER =
  "[role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*=spinner i]";
const CONTROL = "a, button, label, option, [role=option], [role=menuitem], [contenteditable]";
const USABLE = "input, img, a, button, [role=button]";
const WAITING = new RegExp(
  "^((loading|fetching|retrieving|refreshing|please wait|wird geladen|lädt|chargement|cargando|" +
    "carregando|caricamento|загрузка)( .{1,30})?|(updating|searching|opening|checking).{0,30}[….]|" +
    "読み込み中|加载中)[….]*$",
  "i",
);

/** @type {Node[]} What the action has added or changed. */
let raised = [];
/** @type {Set<Node>} Those of them that came with all they hold. */
const added = new Set();
/** @type {Set<string>} Signs that have outlasted a step, and so are a part of the page. */
const lasting = new Set();
let outlasting = "";

export function forgetSigns() {
  if (outlasting) lasting.add(outlasting);
  outlasting = "";
  raised = [];
  added.clear();
}

/** @param {MutationRecord} record */
export function noteSigns({ type, target, addedNodes }) {
  for (const node of type === "childList" ? addedNodes : [target]) {
    if (raised.length >= MAX_NODES) return;
    raised.push(node);
    if (type === "childList") added.add(node);
  }
}

/** @param {Element} element */
function isOnScreen(element) {
  if (!element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true })) return false;
  const { top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && bottom > 0 && top < innerHeight;
}

/**
 * @param {Node} node
 * @param {string} selector
 * @param {boolean} deep
 */
function markIn(node, selector, deep) {
  if (!(node instanceof Element)) return undefined;
  const marked = deep ? [...node.querySelectorAll(selector)].slice(0, MAX_NODES) : [];
  if (node.matches(selector)) marked.unshift(node);
  // A class alone says so only of a box with nothing in it to read or use. A number
  // field's arrows are a "spinner" too.
  /** @param {Element} it */
  const isBare = (it) => !it.textContent?.trim() && !it.matches(`${USABLE}, :has(${USABLE})`);
  return marked.find((it) => (it.ariaBusy === "true" || isBare(it)) && isOnScreen(it));
}

/** @param {Node} node */
function waitingWordsIn(node) {
  if (node instanceof Element && node.childElementCount > 2) return undefined;
  if (!WAITING.test(node.textContent?.trim() ?? "")) return undefined;
  const holder = node instanceof Element ? node : node.parentElement;
  return holder && !holder.closest(CONTROL) && isOnScreen(holder) ? holder : undefined;
}

/** @param {Element} sign */
function likenessOf(sign) {
  return `${sign.localName} ${sign.getAttribute("class")} ${sign.textContent?.slice(0, 40)}`;
}

/**
 * A placeholder that stands where content will be.
 * @param {boolean} anywhere Also one that no action has raised.
 */
export function placeholder(anywhere) {
  if (anywhere && document.body) return markIn(document.body, PLACEHOLDER, true);
  return raised.map((node) => markIn(node, PLACEHOLDER, added.has(node))).find(Boolean);
}

/**
 * A sign that is still worth waiting out.
 * @param {boolean} anywhere
 * @param {boolean} ticking The page has timers, without which a mere word or spinner would stay.
 */
export function signOfWork(anywhere, ticking) {
  let sign = placeholder(anywhere);
  for (const node of ticking ? raised : []) {
    sign ??= markIn(node, SPINNER, added.has(node)) ?? waitingWordsIn(node);
  }
  return sign && !lasting.has(likenessOf(sign)) ? sign : undefined;
}

/** @param {Element | undefined} sign What a wait has ended on. */
export function noteOutlasting(sign) {
  outlasting = sign ? likenessOf(sign) : "";
}
