// Enters in the ledger the calls whose answer comes later and that CDP's network events miss.
// An answer may never come, so each is awaited for a limited time.

import { carriedOver } from "./causes.js";
import { nextTurn } from "./clock.js";
import { intercept } from "./intercept.js";
import { finishTask, isPending, noteProgress, startTask } from "./tasks.js";

/** For an answer that is sure to come. */
const CERTAIN_MS = 900;
/** For a message that may not be meant to have one. */
const LIKELY_MS = 250;

const listen = EventTarget.prototype.addEventListener;

/**
 * @param {any} owner
 * @param {string[]} methods
 * @param {number} limit
 * @param {(done: () => void, result: any, self: any) => any} onAnswer Gives the call's result.
 */
function follow(owner, methods, limit, onAnswer) {
  for (const method of methods) {
    const key = `${owner?.constructor.name}.${method}`;
    intercept(owner, method, (proceed, _args, self) => {
      let result = proceed();
      if (onAnswer === onSettled) result = carriedOver(result);
      const task = startTask(key, limit, limit);
      return isPending(task) ? onAnswer(() => finishTask(task), result, self) : result;
    });
  }
}

/**
 * @param {() => void} done
 * @param {Promise<unknown>} promise
 */
function onSettled(done, promise) {
  return promise.finally(done);
}

/**
 * @param {string[]} types
 * @param {EventTarget} [source] By default the call's result, or else its receiver.
 * @returns {(done: () => void, result: any, self: any) => any}
 */
function onEvent(types, source) {
  return (done, result, self) => {
    for (const type of types) listen.call(source ?? result ?? self, type, done, { once: true });
    return result;
  };
}

/** @param {() => void} done */
function onNextTurn(done) {
  nextTurn().then(done);
}

/**
 * Its animations can be skipped once it is ready.
 * @param {() => void} done
 * @param {{ready: Promise<void>, finished: Promise<void>}} transition
 */
function onTransitionEnd(done, transition) {
  transition.ready.then(noteProgress, done);
  transition.finished.then(done, done);
  return transition;
}

export function followReplies() {
  const bodies = ["json", "text", "blob", "arrayBuffer", "formData"];
  follow(Response.prototype, bodies, CERTAIN_MS, onSettled);
  follow(Blob.prototype, ["text", "arrayBuffer"], CERTAIN_MS, onSettled);
  follow(ReadableStreamDefaultReader.prototype, ["read"], LIKELY_MS, onSettled);
  follow(Reflect.get(window, "Scheduler")?.prototype, ["postTask"], LIKELY_MS, onSettled);

  const reads = ["readAsText", "readAsDataURL", "readAsArrayBuffer"];
  follow(FileReader.prototype, reads, CERTAIN_MS, onEvent(["loadend"]));
  follow(IDBFactory.prototype, ["open"], CERTAIN_MS, onEvent(["success", "error"]));
  follow(IDBDatabase.prototype, ["transaction"], CERTAIN_MS, onEvent(["complete", "abort"]));
  follow(WebSocket.prototype, ["send"], 2 * LIKELY_MS, onEvent(["message"]));
  follow(Worker.prototype, ["postMessage"], LIKELY_MS, onEvent(["message"]));
  follow(History.prototype, ["back", "forward", "go"], LIKELY_MS, onEvent(["popstate"], window));

  follow(Document.prototype, ["startViewTransition"], CERTAIN_MS, onTransitionEnd);
  follow(MessagePort.prototype, ["postMessage"], LIKELY_MS, onNextTurn);
}
