// Which keys put a date or time into a field that is made of segments.

import { dayPeriodsOf, isoText, UNITS } from "../see/segments.js";
import { aimedControl } from "./guard.js";

/** @typedef {import("../see/segments.js").Segment} Segment */
/** @typedef {import("../see/segments.js").Moment} Moment */

const EXAMPLE = { year: 2027, month: 3, day: 4, hour: 14, minute: 30, second: 0 };
const MOST = { year: 9999, month: 12, day: 31, hour: 23, minute: 59, second: 59, dayPeriod: 0 };

/**
 * Reads ISO 8601, or numbers in the order of the field itself.
 * @param {string} text
 * @param {Segment[]} segments
 * @returns {Moment | null}
 */
function momentIn(text, segments) {
  const shown = segments.map((it) => it.unit).filter((it) => it !== "dayPeriod");
  const units = /^\d{4}-/.test(text)
    ? UNITS.filter((it) => shown.some((unit) => unit === it))
    : shown;
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  if (units.at(-1) === "second" && numbers.length === units.length - 1) numbers.push(0);
  if (numbers.length !== units.length || /\p{L}{3}/u.test(text)) return null;
  /** @type {Moment} */
  const moment = Object.fromEntries(units.map((unit, at) => [unit, numbers[at]]));
  const period = /([ap])\.?m\.?$/i.exec(text)?.[1].toLowerCase();
  if (period && moment.hour) moment.hour = (moment.hour % 12) + (period === "p" ? 12 : 0);
  const { year = 2028, month = 1, day = 1 } = moment;
  const exists = month > 0 && new Date(year, month - 1, day).getDate() === day && year > 999;
  return exists && units.every((unit) => Number(moment[unit]) <= MOST[unit]) ? moment : null;
}

/**
 * @param {Segment} segment
 * @param {Segment[]} segments
 * @param {Moment} moment
 */
function keysFor({ unit, item }, segments, moment) {
  const { hour = 0 } = moment;
  if (unit === "dayPeriod") {
    const late = Number(hour >= 12);
    const latin = /[ap]/i.test(item.element.textContent ?? "");
    return [latin ? "ap"[late] : dayPeriodsOf(item.element)[late][0].toLowerCase()];
  }
  const ofTwelve = unit === "hour" && segments.some((it) => it.unit === "dayPeriod");
  return [...String(ofTwelve ? hour % 12 || 12 : moment[unit]).padStart(2, "0")];
}

/**
 * @param {number} id
 * @param {string} text
 */
export function planSegments(id, text) {
  const segments = aimedControl(id)?.segments;
  if (!segments) return null;
  if (text === "")
    return { value: "", keys: segments.map((_, box) => [box, Array(4).fill("Backspace")]) };
  const moment = momentIn(text.trim(), segments);
  if (!moment) return { refusal: `it takes a value like ${isoText(segments, EXAMPLE)}` };
  const keys = segments
    .toSorted((a, b) => UNITS.indexOf(a.unit) - UNITS.indexOf(b.unit))
    .map((it) => [segments.indexOf(it), keysFor(it, segments, moment)]);
  return { value: isoText(segments, moment), keys };
}
