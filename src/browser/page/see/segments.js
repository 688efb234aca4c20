// A date or time that is made of spin buttons is also listed as one field.

import { Control } from "./control.js";
import { isPlainlyVisible } from "./faces.js";
import { Hiding } from "./item.js";

/** @typedef {import("./item.js").Item} Item */
/** @typedef {"year" | "month" | "day" | "hour" | "minute" | "second" | "dayPeriod"} Unit */
/** @typedef {{unit: Unit, item: Item}} Segment */
/** @typedef {Partial<Record<Unit, number>>} Moment The hour is of 24. */

/** @type {Unit[]} In the order of ISO 8601, which is also safe for filling them in. */
export const UNITS = ["year", "month", "day", "hour", "minute", "second", "dayPeriod"];
const TYPE_OF_UNITS = new Map([
  ["year month day", "date"],
  ["year month", "month"],
  ["hour minute", "time"],
  ["year month day hour minute", "datetime-local"],
]);
const SEPARATORS = ["", "-", "-", "T", ":", ":"];

/** @param {Element} element */
function languageOf(element) {
  const tag = element.closest("[lang]")?.getAttribute("lang") ?? "";
  return /^[a-z]{2,3}\b/i.exec(tag)?.[0] ?? "en";
}

/**
 * By its name in the page's language or in English, or else by how far it counts.
 * @param {Item} item
 * @param {Unit | undefined} previous
 * @returns {Unit | undefined}
 */
function unitOf(item, previous) {
  const label = item.aria("label").trim().toLowerCase();
  for (const language of new Set(["en", languageOf(item.element)])) {
    const names = new Intl.DisplayNames(language, { type: "dateTimeField" });
    const named = UNITS.find((it) => label.startsWith(names.of(it)?.toLowerCase() ?? it));
    if (named) return named;
  }
  const most = Number(item.aria("valuemax"));
  if (most >= 2000 && most <= 9999) return "year";
  if (most >= 28 && most <= 31) return "day";
  if (most === 23) return "hour";
  if (most === 59) return previous === "minute" ? "second" : "minute";
  if (previous === "minute" || previous === "second")
    return /\d/.test(shownIn(item)) ? undefined : "dayPeriod";
  return most === 12 && previous !== "hour" ? "month" : undefined;
}

/** @param {Item} item */
function shownIn({ element }) {
  return element instanceof HTMLInputElement ? element.value : (element.textContent ?? "");
}

/**
 * What the page's language calls the morning and the afternoon.
 * @param {Element} element
 */
export function dayPeriodsOf(element) {
  const options = /** @type {const} */ ({ hour: "numeric", hour12: true, timeZone: "UTC" });
  const format = new Intl.DateTimeFormat(languageOf(element), options);
  return [9, 21].map(
    (hour) => format.formatToParts(hour * 3.6e6).find((it) => it.type === "dayPeriod")?.value ?? "",
  );
}

/**
 * @param {Segment[]} segments
 * @param {Moment} moment
 * @returns {string} As a native input's value: empty unless it is complete.
 */
export function isoText(segments, moment) {
  const units = UNITS.slice(0, -1).filter((unit) => segments.some((it) => it.unit === unit));
  if (!units.every((unit) => Number.isInteger(moment[unit]))) return "";
  const parts = units.map((unit, at) => {
    const digits = String(moment[unit]).padStart(unit === "year" ? 4 : 2, "0");
    return at === 0 ? digits : SEPARATORS[UNITS.indexOf(unit)] + digits;
  });
  return parts.join("");
}

/** @param {Segment[]} segments */
export function valueOfSegments(segments) {
  /** @type {Moment} */
  const moment = {};
  for (const { unit, item } of segments) {
    const shown = /\d+/.exec(shownIn(item))?.[0] ?? item.element.ariaValueNow;
    moment[unit] = parseInt(shown ?? "");
  }
  const period = segments.find((it) => it.unit === "dayPeriod")?.item;
  if (period && moment.hour !== undefined) {
    const shown = shownIn(period);
    const late = /p/i.test(shown) || shown.includes(dayPeriodsOf(period.element)[1]);
    moment.hour = (moment.hour % 12) + (late ? 12 : 0);
  }
  return isoText(segments, moment);
}

/** @param {Item} segment */
function groupOf(segment) {
  return segment.closest((it) => it.role === "group", 4);
}

/**
 * @param {Segment[]} segments
 * @param {boolean} alone Whether they have their group to themselves.
 * @returns {Control | null}
 */
function fieldOf(segments, alone) {
  const units = UNITS.slice(0, 5).filter((unit) => segments.some((it) => it.unit === unit));
  const type = TYPE_OF_UNITS.get(units.join(" "));
  const last = segments[segments.length - 1].item;
  const holder = (alone && groupOf(last)) || segments[0].item.closest((it) => it.holds(last), 4);
  if (!type || !holder || !isPlainlyVisible(holder) || holder.inert) return null;
  const field = (holder.control = new Control(holder, "textbox"));
  field.segments = segments;
  field.inputType = type;
  return field;
}

/**
 * @param {Control[]} controls In reading order, as is the result.
 * @param {import("./tree.js").Tree} tree
 * @returns {Control[]}
 */
export function withSegmentedFields(controls, { items, text }) {
  /** @type {Segment[][]} */
  const runs = [];
  for (const item of items) {
    // An empty field may show its label in their place, until it has the focus.
    if (item.role !== "spinbutton" || item.hiding > Hiding.faded) continue;
    let run = runs.at(-1) ?? [];
    const previous = run.at(-1);
    const follows =
      previous &&
      groupOf(item) === groupOf(previous.item) &&
      !/\p{L}{3}/u.test(text.slice(previous.item.end, item.start));
    const unit = unitOf(item, follows ? previous.unit : undefined);
    if (!unit) continue;
    if (!follows || run.some((it) => it.unit === unit)) runs.push((run = []));
    run.push({ unit, item });
  }
  const byGroup = Map.groupBy(runs, (run) => groupOf(run[0].item));
  const fields = [...byGroup.values()].flatMap((shared) =>
    shared.flatMap((run) => fieldOf(run, shared.length === 1) ?? []),
  );
  if (fields.length === 0) return controls;
  const all = [...controls, ...fields];
  return all
    .filter((it) => !it.item.control?.segments || it.item.control === it)
    .sort((a, b) => a.item.order - b.item.order);
}
