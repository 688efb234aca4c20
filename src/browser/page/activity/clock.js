// Our own waits, through the built-ins as they were before anything wrapped them.

const setTimer = setTimeout.bind(window);
const clearTimer = clearTimeout.bind(window);
const requestFrame = requestAnimationFrame.bind(window);
const post = MessagePort.prototype.postMessage;
const NativePromise = Promise;
const NativeChannel = MessageChannel;

/** How late a timer may run on a busy machine. */
export const TIMER_PATIENCE_MS = 1000;
/** A child frame that is out of sight is never painted. */
export const FRAME_PATIENCE_MS = window === top ? TIMER_PATIENCE_MS : 100;

/** @type {MessageChannel | undefined} */
let channel;
/** @type {(() => void)[]} */
const turns = [];

/**
 * Resolves when `subscribe` calls back, or after `milliseconds`.
 * @param {number} milliseconds
 * @param {(wake: () => void) => void} subscribe
 * @returns {Promise<void>}
 */
export function within(milliseconds, subscribe) {
  return new NativePromise((resolve) => {
    const timer = setTimer(resolve, milliseconds);
    subscribe(() => {
      clearTimer(timer);
      resolve();
    });
  });
}

/** In a sandbox without scripts, no listener or timer would ever call us back. */
export function scriptsRun() {
  let heard = false;
  const probe = document.createTextNode("");
  probe.addEventListener("probe", () => (heard = true));
  probe.dispatchEvent(new Event("probe"));
  return heard;
}

/** Resolves after the tasks that are queued now. */
export function nextTurn() {
  if (!channel) {
    channel = new NativeChannel();
    channel.port1.onmessage = () => turns.shift()?.();
  }
  post.call(channel.port2, null);
  return within(TIMER_PATIENCE_MS, (wake) => turns.push(wake));
}

export function nextFrame() {
  return within(FRAME_PATIENCE_MS, requestFrame);
}
