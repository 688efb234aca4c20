const UNTIDY = /[^\S ]| {2}|^ | $/;
const ODD_SPACE = /\s\s+|[^\S ]/g;
const WORDY = /[\p{L}\p{N}]/u;

/**
 * With single ordinary spaces, and none at the ends.
 * @param {string | null | undefined} text
 */
export function tidy(text) {
  if (!text) return "";
  return UNTIDY.test(text) ? text.replace(ODD_SPACE, " ").trim() : text;
}

/**
 * Cut to at most `limit`, never inside a code point. Nor inside a word, if others come before it:
 * it might be a secret, and half of one would escape redaction.
 * @param {string} text
 * @param {number} limit
 */
export function clip(text, limit) {
  if (text.length <= limit) return text;
  let end = limit;
  while (end > 0 && text[end] > " " && text[end] <= "~") end--;
  return text.slice(0, end || limit).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** @param {string} text */
export function hasWords(text) {
  return WORDY.test(text);
}

/**
 * "billingAddress_line-1" as "billing address line 1".
 * @param {string | null} identifier
 */
export function spelledOut(identifier) {
  if (!identifier) return "";
  const spaced = identifier.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\p{N}]+/gu, " ");
  return spaced.trim().toLowerCase();
}

/** @param {string} text */
export function asPattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/**
 * JSON without half surrogate pairs. One string crosses CDP much faster than the same structure.
 * @param {unknown} value
 */
export function packed(value) {
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(value, (_, part) =>
    typeof part === "string" ? part.toWellFormed() : part,
  );
}
