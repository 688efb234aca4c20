// Paints over secrets for a screenshot, in a layer above the page that leaves its content alone.

import { firstChildOf, nextOf, rectOf } from "../base/dom.js";
import { asPattern, tidy } from "../base/strings.js";
import { isPassword } from "../base/watch.js";
import { refreshWires, shadowOf } from "../base/wires.js";
import { contentOfField } from "../see/states.js";

/** @type {HTMLElement | null} */
let paint = null;

/**
 * @param {Node} parent
 * @returns {Generator<Node>}
 */
function* nodesIn(parent) {
  for (let node = firstChildOf(parent); node; node = nextOf(node)) {
    yield node;
    const shadow = node instanceof Element && shadowOf(node);
    if (shadow) yield* nodesIn(shadow);
    yield* nodesIn(node);
  }
}

/**
 * A secret may run over several nodes, so they are searched as one text.
 * @param {Text[]} nodes
 * @param {RegExp} pattern
 */
function boxesInText(nodes, pattern) {
  /** @type {DOMRect[]} */
  const boxes = [];
  let [place, offset] = [0, 0];
  for (const { index, 0: secret } of nodes
    .map((node) => node.data)
    .join("")
    .matchAll(pattern)) {
    while (offset + nodes[place].length <= index) offset += nodes[place++].length;
    const end = index + secret.length;
    for (let at = place, from = offset; from < end; from += nodes[at++].length) {
      const range = new Range();
      range.setStart(nodes[at], Math.max(index - from, 0));
      range.setEnd(nodes[at], Math.min(end - from, nodes[at].length));
      boxes.push(...range.getClientRects());
    }
  }
  return boxes;
}

/**
 * @param {Node} node
 * @param {RegExp} pattern
 */
function showsSecret(node, pattern) {
  if (node instanceof HTMLInputElement && node.type === "password") return false;
  if (node instanceof HTMLInputElement && isPassword(node)) return node.value !== "";
  const field = node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement;
  if (field && node.placeholder.search(pattern) >= 0) return true;
  return (field || node instanceof HTMLSelectElement) && contentOfField(node).search(pattern) >= 0;
}

/**
 * @param {string[]} secrets None removes the paint.
 * @returns {boolean} Whether there was anything to paint over.
 */
export function mask(secrets) {
  paint?.remove();
  paint = null;
  // Pages group digits and wrap lines, so any spacing between the characters is allowed for.
  const sources = secrets
    .map((secret) => Array.from(tidy(secret).replaceAll(" ", ""), asPattern).join("[\\s-]*"))
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  if (sources.length === 0) return false;
  refreshWires();
  const pattern = new RegExp(sources.join("|"), "giu");
  const nodes = [...nodesIn(document)];
  const boxes = [
    ...boxesInText(
      nodes.filter((node) => node instanceof Text),
      pattern,
    ),
    ...nodes
      .filter((node) => node instanceof Element)
      .filter((it) => showsSecret(it, pattern))
      .map(rectOf),
  ];
  if (boxes.length === 0) return false;

  paint = document.createElement("div");
  paint.popover = "manual";
  paint.style.cssText = "all: initial !important; position: fixed !important; inset: 0 !important";
  const root = paint.attachShadow({ mode: "closed" });
  for (const { x, y, width, height } of boxes) {
    const patch = root.appendChild(document.createElement("div"));
    patch.style.cssText = `position: absolute; background: black; left: ${x - 1}px; top: ${y - 1}px;
      width: ${width + 2}px; height: ${height + 2}px`;
  }
  document.documentElement.append(paint);
  paint.showPopover();
  return true;
}
