// Everything on these pages is built here, so that text from a page can only ever be text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @param {string} kind a tag, with any classes after dots: "li.turn.uncertain"
 * @param {...Child} children those that are empty are left out
 */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, ...children);
}

/**
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const kept = children.filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A list of names and what they stand for; those with nothing to say are left out.
 * @param {Record<string, Child | string[]>} entries
 */
export function facts(entries) {
  const rows = Object.entries(entries).map(([name, value]) => {
    const lines = [value].flat().filter(Boolean);
    return lines.length ? [make("dt", name), make("dd", ...lines.map((l) => make("div", l)))] : [];
  });
  return make("dl", ...rows.flat());
}

/** @param {string} jpeg in base64 @param {string} description */
export function picture(jpeg, description) {
  return Object.assign(new Image(), { src: `data:image/jpeg;base64,${jpeg}`, alt: description });
}

/** @param {number} ms */
export const duration = (ms) =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** @param {number} usd */
export const dollars = (usd) => `$${usd.toFixed(usd >= 0.1 || usd === 0 ? 2 : 5)}`;

/** @param {number} share */
export const percent = (share) => `${(share * 100).toFixed(share > 0 && share < 0.01 ? 1 : 0)}%`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} [name] */
export const spaced = (name) => String(name ?? "").replaceAll("_", " ");
