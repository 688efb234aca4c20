// Words for a control that shows only a picture.

import { attribute, attributeNames, firstInside } from "../base/dom.js";
import { spelledOut, tidy } from "../base/strings.js";
import { Mark } from "../see/item.js";

/** @typedef {import("../see/item.js").Item} Item */

const TIP_ATTRIBUTE = /^data-.*(tip|title|label)/;
const PURPOSE_ATTRIBUTE = /^(name|icon|data-.*(icon|action|test-?id|name))$/;
/** Words that tell how a thing is drawn, and not what it is for. */
const FILLER = new Set(
  `icon icons ico glyph glyphicon btn button svg img image css widget space spacer solid regular
  light outline outlined filled rounded round small medium large primary secondary default root
  wrapper container inner item link flex inline block center items justify text hover focus active
  selected checked disabled state corner all only cursor pointer has auto display path ratio
  ripple touch`.split(/\s+/),
);
const SHORT_WORDS = new Set(["up", "in", "ok", "go"]);
const MAX_PARTS = 6;
const GLYPHS = Object.entries({
  x: "×✕✖✗",
  menu: "☰≡",
  more: "⋮⋯…",
  previous: "‹←◀<",
  next: "›→▶>",
});

/** What people call a picture that icon sets name after its looks. */
const MEANINGS = Object.entries({
  menu: /^(bars|(ham)?burger( menu)?|navicon|three bars|menu (rounded|open))$/,
  more: /^(ellipsis|(three )?dots|kebab|meatballs?|more|overflow)( (vert|horiz)\w*| menu)?$/,
  edit: /^(pencil|pen|edit)( (alt|square|fill))?$/,
  rename: /\brename\b/,
  delete: /^(trash|trashcan|bin|delete)( (alt|can|fill|outline))?$/,
  filter: /^(funnel|filter)( (alt|list|fill))?$/,
  settings: /^(cogs?|gears?)( fill)?$/,
  search: /^(magnifier|magnify|magnifying glass|loupe)$/,
  add: /^(plus|add)( (circle|square))?$/,
  close: /^(times|xmark|cross)( circle)?$/,
});

/** @param {string} picture */
function withMeaning(picture) {
  return [picture, MEANINGS.find(([, looks]) => looks.test(picture))?.[0] ?? ""];
}

/** Signs that look alike, the one that people type first. */
const LOOKALIKES = ["▶▸►‣▷⏵", "◀◂◄◁⏴", "▼▾▽⏷", "▲▴△⏶", "×✕✖✗⨯", "⋮︙", "…⋯", "☰≡", "✓✔"];

/** @param {string} glyph */
export function commonGlyph(glyph) {
  return (glyph.length === 1 && LOOKALIKES.find((alike) => alike.includes(glyph))?.[0]) || "";
}

/** @param {string} glyph */
export function wordForGlyph(glyph) {
  return (glyph.length === 1 && GLYPHS.find(([, glyphs]) => glyphs.includes(glyph))?.[0]) || "";
}

/** @param {string | null} identifier */
function meaningOf(identifier) {
  const words = spelledOut(identifier).split(" ");
  const telling = words.filter((word) =>
    word.length > 2 ? !FILLER.has(word) : SHORT_WORDS.has(word),
  );
  return [...new Set(telling.filter((word) => !/\d/.test(word)))].join(" ");
}

/** @param {string | null | undefined} url */
function meaningOfUrl(url) {
  if (!url || url.includes("data:")) return "";
  return meaningOf(/([^/#"]+?)(\.\w+)?(\?[^#]*)?("\))?$/.exec(url)?.[1] ?? "");
}

/** @param {Item} item */
function meaningOfClasses({ className }) {
  // Generated names and those of sizes and spacings mean nothing.
  const names = className.split(/\s+/).filter((name) => !/[:[]|\d$|\d\w/.test(name));
  // In "set set-trash" the first word names the icon set.
  const specific = names.filter((name) => !names.some((other) => other.startsWith(`${name}-`)));
  const meanings = specific.map((name) => {
    const family = names.find((other) => name.startsWith(`${other}-`));
    return meaningOf(name.slice(family?.length));
  });
  return meaningOf(meanings.filter(Boolean).slice(0, 3).join(" "));
}

/**
 * @param {Item} item
 * @param {RegExp} pattern
 */
function attributesLike(item, pattern) {
  const names = item.marks ? attributeNames(item.element) : [];
  return names.filter((name) => pattern.test(name)).map((name) => item.get(name));
}

/**
 * The tooltips that a script would show.
 * @param {Item} item
 */
export function tipsOf(item) {
  if (!(item.marks & Mark.data)) return [];
  return attributesLike(item, TIP_ATTRIBUTE)
    .map(tidy)
    .filter((tip) => !/^(true|false)$/.test(tip));
}

/** @param {Item} item */
function pictureWords(item) {
  const { element, tag, style } = item;
  const use = tag === "svg" ? firstInside(element, "use") : null;
  return [
    ...attributesLike(item, PURPOSE_ATTRIBUTE).map(meaningOf),
    meaningOfUrl(use && (attribute(use, "href") ?? attribute(use, "xlink:href"))),
    meaningOfClasses(item),
    meaningOfUrl(item.get("src")),
    ...[style.backgroundImage, style.content].map((it) =>
      meaningOfUrl(it.startsWith("url") ? it : ""),
    ),
  ];
}

/**
 * What a person calls an icon whose own name is hidden. Only a picture that opens something is
 * trusted so: a bin may be named "Delete history".
 * @param {Item[]} parts The control's item, and those within it.
 * @param {string} name
 */
export function sightOfIcon(parts, name) {
  const meanings = parts.slice(1, 3).flatMap(pictureWords).flatMap(withMeaning);
  if (/^(open )?(the )?control panel$/i.test(name)) return "settings";
  const meaning = meanings.find((it) =>
    /^(menu|more|edit|rename|filter|settings|search)$/.test(it),
  );
  return meaning === "edit" && /^rename\b/i.test(name) ? "rename" : (meaning ?? "");
}

/**
 * Guesses at an icon's meaning, the best first.
 * @param {Item[]} parts The control's item, and those within it.
 */
export function iconWords(parts) {
  const [whole, ...inner] = parts.slice(0, MAX_PARTS);
  const title = firstInside(whole.element, "svg title");
  const drawn = ["::before", "::after"].map((pseudo) => {
    const { content } = getComputedStyle(whole.element, pseudo);
    return /^"([^\p{Co}]+)"$/u.exec(content)?.[1] ?? "";
  });
  return [
    tidy(title?.textContent),
    ...inner.flatMap((part) => [tidy(part.get("title")), tidy(part.get("alt")), ...tipsOf(part)]),
    ...drawn.map(tidy),
    ...inner.flatMap(pictureWords).flatMap(withMeaning),
    meaningOf(whole.get("id")),
    ...pictureWords(whole).flatMap(withMeaning),
    spelledOut(whole.get("id")),
  ].filter(Boolean);
}
