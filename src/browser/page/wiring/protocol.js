// The two worlds share only the DOM, so they talk in events. These go to `performance`, whose
// listeners survive `document.open` and whose events are not retargeted out of shadow roots.

/** Asks the main world for what it has noted since it was last asked. */
export const ASK = "jevbridge-ask";
/** One answer: `relatedTarget` is the node, and `detail` its `Wire` bits. */
export const TELL = "jevbridge-tell";
/** Tells the main world that a file is about to be uploaded. */
export const OFFER = "jevbridge-offer";
/** Tells the activity hook that an action begins; `detail` is its number. */
export const BEGIN = "jevbridge-begin";
/** The hook cancels this if the action has left nothing at all to wait for. */
export const CALM = "jevbridge-calm";

/** What an element listens for. */
export const Wire = {
  click: 1,
  press: 2,
  hover: 4,
  drag: 8,
  drop: 16,
  keyDown: 32,
  keyUp: 64,
  input: 128,
};

/** @type {Map<string, number>} */
export const WIRE_OF_EVENT = new Map([
  ["click", Wire.click],
  ["dblclick", Wire.click],
  ["contextmenu", Wire.click],
  ["mousedown", Wire.press],
  ["mouseup", Wire.press],
  ["pointerdown", Wire.press],
  ["pointerup", Wire.press],
  ["mouseenter", Wire.hover],
  ["mouseover", Wire.hover],
  ["pointerenter", Wire.hover],
  ["pointerover", Wire.hover],
  ["dragstart", Wire.drag],
  ["dragover", Wire.drop],
  ["drop", Wire.drop],
  ["keydown", Wire.keyDown],
  ["keypress", Wire.keyUp],
  ["keyup", Wire.keyUp],
  ["input", Wire.input],
]);
