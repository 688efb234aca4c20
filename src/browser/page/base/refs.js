// Numbers for what has been shown to the caller. They last as long as their element.

/** @type {WeakMap<object, number>} */
const numbers = new WeakMap();
/** @type {Map<number, WeakRef<object>>} */
const numbered = new Map();
const forgotten = new FinalizationRegistry((/** @type {number} */ id) => numbered.delete(id));
let next = 1;

/**
 * Other documents of the session have used the numbers below `floor`.
 * @param {number} floor
 */
export function numberFrom(floor) {
  next = Math.max(next, floor);
}

export function nextNumber() {
  return next;
}

/** @param {object} thing */
export function numberOf(thing) {
  let id = numbers.get(thing);
  if (id === undefined) {
    id = next++;
    numbers.set(thing, id);
    numbered.set(id, new WeakRef(thing));
    forgotten.register(thing, id);
  }
  return id;
}

/** @param {number} id */
export function thingNumbered(id) {
  return numbered.get(id)?.deref();
}
