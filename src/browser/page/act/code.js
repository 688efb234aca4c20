// Text goes into and out of a code editor by its own paste and copy, without the real clipboard.

import { noteCopy, servesEditor } from "../see/editors.js";
import { freshScan, recentScan } from "../see/scan.js";
import { contentOfField, textOfEditable } from "../see/states.js";
import { nextFrame } from "./motion.js";
import { elementNumbered } from "./targets.js";

const MAX_FRAMES = 20;

/**
 * @param {Element} field
 * @param {string} type
 * @param {DataTransfer} clipboardData
 * @returns {boolean} Whether the page dealt with it.
 */
function offer(field, type, clipboardData) {
  const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
  return !field.dispatchEvent(new ClipboardEvent(type, init));
}

/**
 * @param {number} id
 * @param {string} text
 * @param {boolean} replacing
 */
export async function paste(id, text, replacing) {
  const field = elementNumbered(id);
  const data = new DataTransfer();
  data.setData("text/plain", text);
  if (!field) return true;
  const before = contentOfField(field);
  if (!offer(field, "paste", data)) {
    if (replacing && field instanceof HTMLTextAreaElement) field.select();
    return false;
  }
  // It may look the text over before it takes it.
  for (let frame = 0; frame < MAX_FRAMES && contentOfField(field) === before; frame++) {
    await nextFrame();
    recentScan();
  }
  return true;
}

/** @param {number} id */
export async function copy(id) {
  // It draws with the next frame.
  await nextFrame();
  const field = elementNumbered(id);
  if (!field) return "";
  const data = new DataTransfer();
  offer(field, "copy", data);
  freshScan();
  // Some put what is selected into their field, for the browser to copy.
  const held = field instanceof HTMLTextAreaElement ? field.value : "";
  const copied = data.getData("text/plain") || held || contentOfField(field);
  const text = copied.replaceAll("\r", "").replace(/\n+$/, "").toWellFormed();
  noteCopy(field, text, servesEditor(field) ? undefined : textOfEditable(field));
  return text;
}
