// Whether anything would act on an input yet. A page that the server drew looks ready before its
// script has taken it over.

const TYPES = [
  "click",
  "mousedown",
  "pointerdown",
  "input",
  "change",
  "keydown",
  "keyup",
  "submit",
];
const NATIVE = "a[href], summary, [popovertarget], [commandfor], form[action] *, form[method] *";

const isInputType = Set.prototype.has.bind(new Set(TYPES));
/** @type {WeakSet<EventTarget>} */
const listening = new WeakSet();
const add = listening.add.bind(listening);

/**
 * @param {EventTarget | undefined} target
 * @param {string} type
 */
export function noteListener(target, type) {
  if (isInputType(type)) add(target ?? window);
}

/** @param {EventTarget} target */
function listens(target) {
  return listening.has(target) || TYPES.some((type) => Reflect.get(target, `on${type}`));
}

/** @param {HTMLButtonElement} button */
function isDead(button) {
  for (let node = /** @type {Element | null} */ (button); node; node = node.parentElement) {
    if (listens(node)) return false;
  }
  return !button.matches(NATIVE);
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {"script" | "browser" | "nothing"} With "browser", it may work as it is.
 */
export function handlerAt(x, y) {
  let target = document.elementFromPoint(x, y);
  if (!target || target.shadowRoot) return "script";
  if (target instanceof HTMLLabelElement) target = target.control ?? target;
  for (let node = target; node !== document.body && node.parentElement; node = node.parentElement) {
    if (listens(node)) return "script";
  }
  // A field needs no listener of its own where a button reads it.
  const isField = target.matches("input:not([type=submit], [type=button]), textarea, select");
  const buttons = [...(target.closest("form") ?? document).querySelectorAll("button")];
  if (isField && buttons.length > 0 && buttons.every(listens)) return "script";
  // Counters listen to the whole document long before an application does.
  const delegated = [document.body, document, window].some(listens);
  return delegated || target.matches(NATIVE) || (isField && !buttons.some(isDead))
    ? "browser"
    : "nothing";
}
