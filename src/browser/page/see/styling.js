// Reading computed styles is most of a look's cost, and large pages are large by repetition. So
// within one look, elements of a kind share the styling that the first few of them agreed on.
// Whether an element is drawn at all is never shared.

/** @typedef {import("./item.js").Item} Item */

const CLIPPED_AWAY = /^(rect\((0|1)px,? (0|1)px,? (0|1)px|inset\((50|100)%|circle\(0)/;
/** Up to here, each place among its siblings may have a rule of its own. */
const DISTINCT_PLACES = 16;
const SAMPLES = 2;

export class Styling {
  /** @param {Item} item */
  constructor({ style, marks }) {
    const display = (this.display = style.display);
    const drawn = display !== "none";
    const boxed = drawn && !/^(inline$|contents|table-)/.test(display);
    this.cursor = drawn ? style.cursor : "";
    this.position = boxed || (drawn && marks !== 0) ? style.position : "static";
    this.overflow = boxed ? style.overflow : "visible";
    this.outOfFlow = boxed && this.position !== "static" && this.position !== "relative";
    this.cutAway =
      (this.outOfFlow && CLIPPED_AWAY.test(style.getPropertyValue("clip"))) ||
      (drawn && (marks !== 0 || this.outOfFlow) && CLIPPED_AWAY.test(style.clipPath));
    /** @type {boolean | undefined} Whether its text can be read, once someone has asked. */
    this.legible = undefined;
  }

  /** @param {Styling} other */
  equals(other) {
    return (
      this.display === other.display &&
      this.cursor === other.cursor &&
      this.position === other.position &&
      this.overflow === other.overflow &&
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
