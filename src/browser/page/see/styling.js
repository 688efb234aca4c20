// Reading computed styles is most of a look's cost, and large pages are large by repetition. So
// within one look, elements of a kind share the styling that the first few of them agreed on.
// Whether an element is drawn at all is never shared.

/** @typedef {import("./item.js").Item} Item */

const CLIPPED_AWAY = /^(rect\((0|1)px,? (0|1)px,? (0|1)px|(circle|ellipse)\(0(px|%))/;
/** Up to here, each place among its siblings may have a rule of its own. */
const DISTINCT_PLACES = 16;
const SAMPLES = 2;

/** @param {string} path */
function leavesNothing(path) {
  if (path === "none") return false;
  const [, shape, sizes = ""] = /^(inset|polygon)\(([^(]*?)( round .*)?\)/.exec(path) ?? [];
  const lengths = sizes.split(/,? /);
  if (shape === "inset") {
    const [top, right = top, bottom = top, left = right] = lengths.map((it) =>
      it.endsWith("%") ? parseFloat(it) : 0,
    );
    return top + bottom >= 100 || left + right >= 100;
  }
  /** @param {number} axis */
  const places = (axis) => new Set(lengths.filter((_, at) => at % 2 === axis).map(parseFloat)).size;
  return shape ? places(0) === 1 || places(1) === 1 : CLIPPED_AWAY.test(path);
}

export class Styling {
  /** @param {Item} item */
  constructor({ style, marks, parent, tag }) {
    const display = (this.display = style.display);
    const drawn = display !== "none";
    const boxed = drawn && !/^(inline$|contents|table-)/.test(display);
    this.cursor = drawn ? style.cursor : "";
    this.position = boxed || (drawn && marks !== 0) ? style.position : "static";
    this.overflow = boxed ? style.overflow : "visible";
    this.outOfFlow = boxed && this.position !== "static" && this.position !== "relative";
    // Nobody hides a thing by its tag alone.
    const singled = drawn && (marks !== 0 || this.outOfFlow || parent?.marks !== 0);
    const transform = boxed && singled ? style.transform : "none";
    const matrix = transform === "none" ? null : new DOMMatrix(transform);
    this.turns = matrix !== null && matrix.m33 < 0;
    this.cutAway =
      (matrix !== null && Math.abs(matrix.a * matrix.d - matrix.b * matrix.c) < 1e-4) ||
      (boxed && singled && /(^| )0( |$)/.test(style.scale)) ||
      (this.outOfFlow && CLIPPED_AWAY.test(style.getPropertyValue("clip"))) ||
      (singled && leavesNothing(style.clipPath));
    this.strikes = drawn && (tag === "del" || style.textDecorationLine.includes("line-through"));
    /** @type {boolean | undefined} Whether its text can be read, once someone has asked. */
    this.legible = undefined;
    /** @type {string | undefined} The same for its background's colour. */
    this.ground = undefined;
    /** @type {boolean | undefined} And for whether it keeps its distance in a line. */
    this.spaced = undefined;
  }

  /** @param {Styling} other */
  equals(other) {
    return (
      this.display === other.display &&
      this.cursor === other.cursor &&
      this.position === other.position &&
      this.overflow === other.overflow &&
      this.turns === other.turns &&
      this.strikes === other.strikes &&
      this.cutAway === other.cutAway
    );
  }
}

/** Elements that selectors can hardly tell apart: by themselves, their ancestors or their places. */
export class Kind {
  constructor(signature = "") {
    this.signature = signature;
    /** @type {Map<string, Kind> | null} */
    this.children = null;
    /** @type {Kind | null} The kinds that last came first inside one, and next after one. */
    this.first = null;
    /** @type {Kind | null} */
    this.next = null;
    /** @type {Styling | null} */
    this.styling = null;
    /** How many have had that styling; below 0 once one had another. */
    this.agreeing = 0;
  }

  /**
   * @param {Item} child
   * @param {Item | null} previous The element before it.
   */
  of(child, previous) {
    const likely = previous?.kind ? previous.kind.next : this.first;
    if (likely?.signature === child.signature) return likely;
    const key = `${Math.min(child.place, DISTINCT_PLACES)}${child.signature}+${previous?.signature}`;
    let kind = (this.children ??= new Map()).get(key);
    if (!kind) this.children.set(key, (kind = new Kind(child.signature)));
    if (previous?.kind) previous.kind.next = kind;
    else this.first = kind;
    return kind;
  }

  unsettle() {
    this.agreeing = -Infinity;
  }

  get isSettled() {
    return this.agreeing >= SAMPLES;
  }

  /**
   * @param {Item} item
   * @param {boolean} plain Whether it is drawn in the ordinary way, as those that share must be.
   */
  stylingOf(item, plain) {
    if (plain && this.styling && this.isSettled) return this.styling;
    const styling = new Styling(item);
    if (!plain) return styling;
    this.styling ??= styling;
    if (this.styling.equals(styling)) this.agreeing++;
    else this.unsettle();
    return styling;
  }
}
