// A form's fields shadow its properties by name (`<input name="firstChild">`), in every world.
// So whatever may be asked of any element is asked through the prototypes.

/**
 * @param {object} prototype
 * @param {string} name
 * @returns {any} The getter or method as a function whose first argument is the node.
 */
function unbound(prototype, name) {
  const property = Object.getOwnPropertyDescriptor(prototype, name);
  return Function.prototype.call.bind(property?.get ?? property?.value);
}

/** @type {(node: Node) => number} */
export const typeOf = unbound(Node.prototype, "nodeType");
/** @type {(node: Node) => Node | null} */
export const firstChildOf = unbound(Node.prototype, "firstChild");
/** @type {(node: Node) => Node | null} */
export const nextOf = unbound(Node.prototype, "nextSibling");
/** @type {(node: Node) => Node | null} */
const parentNodeOf = unbound(Node.prototype, "parentNode");
/** @type {(node: Node) => string} */
export const contentOf = unbound(Node.prototype, "textContent");
/** @type {(node: Node) => boolean} */
export const isConnected = unbound(Node.prototype, "isConnected");
/** @type {(node: Node) => Document | ShadowRoot} */
export const rootOf = unbound(Node.prototype, "getRootNode");
/** @type {(element: Element) => Element | null} */
export const firstElementOf = unbound(Element.prototype, "firstElementChild");
/** @type {(element: Element) => string} */
export const tagOf = unbound(Element.prototype, "localName");
/** @type {(element: Element, name: string) => string | null} */
export const attribute = unbound(Element.prototype, "getAttribute");
/** @type {(element: Element) => boolean} */
export const hasAttributes = unbound(Element.prototype, "hasAttributes");
/** @type {(element: Element) => string[]} */
export const attributeNames = unbound(Element.prototype, "getAttributeNames");
/** @type {(element: Element, selector: string) => boolean} */
export const matches = unbound(Element.prototype, "matches");
/** @type {(element: Element, selector: string) => Element | null} */
export const firstInside = unbound(Element.prototype, "querySelector");
/** @type {(element: Element) => DOMRect} */
export const rectOf = unbound(Element.prototype, "getBoundingClientRect");
/** @type {(element: Element) => DOMRectList} */
export const fragmentsOf = unbound(Element.prototype, "getClientRects");
/** @type {(element: Element, options?: CheckVisibilityOptions) => boolean} */
export const isRendered = unbound(Element.prototype, "checkVisibility");
/** @type {(element: Element) => ShadowRoot | null} */
export const openRootOf = unbound(Element.prototype, "shadowRoot");
/** @type {(element: Element) => HTMLSlotElement | null} */
const slotOf = unbound(Element.prototype, "assignedSlot");

/** @type {((element: Element) => number)[]} */
const [scrollLeftOf, scrollTopOf, scrollWidthOf, scrollHeightOf, clientWidthOf, clientHeightOf] = [
  "scrollLeft",
  "scrollTop",
  "scrollWidth",
  "scrollHeight",
  "clientWidth",
  "clientHeight",
].map((name) => unbound(Element.prototype, name));
/** @type {(element: Element, options: ScrollToOptions) => void} */
export const scrollBy = unbound(Element.prototype, "scrollBy");
/** @type {(element: Element, options: ScrollIntoViewOptions) => void} */
export const scrollIntoView = unbound(Element.prototype, "scrollIntoView");

/**
 * How far an element has been scrolled, and how far it can be in all.
 * @param {Element} element
 */
export function scrollingOf(element) {
  return {
    x: scrollLeftOf(element),
    y: scrollTopOf(element),
    rangeX: scrollWidthOf(element) - clientWidthOf(element),
    rangeY: scrollHeightOf(element) - clientHeightOf(element),
  };
}

export function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/**
 * The element it is drawn in, through open slots and shadow roots.
 * @param {Element} element
 * @returns {Element | null}
 */
export function parentOf(element) {
  const parent = slotOf(element) ?? parentNodeOf(element);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
export function encloses(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner !== null;
}

/**
 * The elements that an attribute such as `aria-labelledby` lists by id.
 * @param {Element} element
 * @param {string} name
 */
export function referenced(element, name) {
  const ids = attribute(element, name)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
}
