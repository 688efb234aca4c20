// Runs in the page's own world, where alone its listeners and closed shadow roots can be seen.
// Noting them as they are made costs a look nothing. All that a page could forge here is that one
// of its elements has a listener, which it could as well make true.

import { handlerAt, noteListener } from "./handlers.js";
import { standInForPicker } from "./picker.js";
import { ASK, TELL, WIRE_OF_EVENT } from "./protocol.js";

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const { deref } = WeakRef.prototype;
const { isPrototypeOf } = Object.prototype;
const [Message, Weak, elements, channel] = [FocusEvent, WeakRef, Element.prototype, performance];
const wireOf = WIRE_OF_EVENT.get.bind(WIRE_OF_EVENT);

/** A page that is never looked at must not pile up notes. */
const MAX_UNTOLD = 50_000;

/** @typedef {{node: WeakRef<Node>, wires: number, next: Note | null}} Note */
/** @type {Note | null} */
let untold = null;
let count = 0;
let rulesTaken = false;

function tell() {
  for (count = 0; untold; untold = untold.next) {
    const init = {
      __proto__: null,
      relatedTarget: apply(deref, untold.node, []),
      detail: untold.wires,
    };
    if (init.relatedTarget) apply(dispatchEvent, channel, [new Message(TELL, init)]);
  }
}

/**
 * @param {Node} node
 * @param {number} wires
 */
function note(node, wires) {
  untold = { node: new Weak(node), wires, next: untold };
  if (++count > MAX_UNTOLD) tell();
}

/**
 * Has `after` see each call of a built-in method or accessor, which keeps its name and looks.
 * @param {object} prototype
 * @param {string} name
 * @param {(self: any, args: any[], result: any) => void} after
 */
function follow(prototype, name, after) {
  const property = getOwnPropertyDescriptor(prototype, name);
  if (!property) return;
  const kind = property.set ? "set" : property.get ? "get" : "value";
  property[kind] = new Proxy(property[kind], {
    apply(original, self, args) {
      const result = apply(original, self, args);
      after(self, args, result);
      return result;
    },
  });
  defineProperty(prototype, name, property);
}

// An earlier copy of this script cancels the question.
if (channel.dispatchEvent(new Event(ASK, { cancelable: true }))) {
  const { preventDefault } = Event.prototype;
  /** @param {Event} question */
  const answer = (question) => {
    apply(preventDefault, question, []);
    tell();
  };
  apply(addEventListener, channel, [ASK, answer]);

  follow(EventTarget.prototype, "addEventListener", (target, args) => {
    const wires = wireOf(args[0]);
    noteListener(target, args[0]);
    if (wires && args[1] && apply(isPrototypeOf, elements, [target])) note(target, wires);
  });
  for (const [type, wires] of WIRE_OF_EVENT) {
    for (const { prototype } of [HTMLElement, SVGElement]) {
      follow(prototype, `on${type}`, (target, args) => args[0] && note(target, wires));
    }
  }
  defineProperty(window, Symbol.for("jevbridge.wiring"), { value: handlerAt });
  follow(elements, "attachShadow", (_host, _args, root) => note(root, 0));
  for (const name of ["cssRules", "rules"]) {
    follow(CSSStyleSheet.prototype, name, () => {
      if (!rulesTaken) note(document, 0);
      rulesTaken = true;
    });
  }
  standInForPicker();
}
