// Marks each request with its cause. DevTools reports the stack that sent it, so it is sent from a
// function whose name says which action that was.

import { carriedOver, causeOfEvents, currentCause, UNKNOWN } from "./causes.js";
import { intercept } from "./intercept.js";
import { allowRetry } from "./tasks.js";

const listen = EventTarget.prototype.addEventListener;
const { clone, arrayBuffer } = Response.prototype;
let sent = 0;
/** @type {((answered: Promise<unknown>) => void) | undefined} */
let onPost;

/**
 * Runs `work`, and gives the answers to come for what it has posted.
 * @param {() => Promise<void>} work
 */
export async function postsOf(work) {
  /** @type {Promise<unknown>[]} */
  const answers = [];
  onPost = (answered) => answers.push(answered);
  await work();
  onPost = undefined;
  return answers;
}

export function countRequests() {
  return sent;
}

/** @param {() => any} send */
function marked(send) {
  const cause = currentCause();
  sent += 1;
  if (cause === UNKNOWN) return send();
  const name = `jevbridge:${cause}`;
  return { [name]: () => send() }[name]();
}

/**
 * @param {number} cause
 * @param {number} status 0 without an answer.
 */
function noteAnswer(cause, status) {
  if (status === 0 || status === 429 || status >= 500) allowRetry(cause);
}

/**
 * DevTools gets a body only as it is read, and a page seldom reads that of a refusal.
 * @param {Response} response
 */
function readRefusal(response) {
  if (response.status >= 400) arrayBuffer.call(clone.call(response)).catch(() => {});
}

export function followRequests() {
  intercept(window, "fetch", (proceed, [target, options]) => {
    const cause = currentCause();
    /** @type {Promise<Response>} */
    const answer = marked(proceed);
    answer.then(readRefusal).catch(() => {});
    answer.then(
      (response) => response.type === "opaque" || noteAnswer(cause, response.status),
      () => noteAnswer(cause, 0),
    );
    if (onPost && (options?.method ?? target?.method ?? "GET") !== "GET")
      onPost(answer.catch(() => {}));
    return carriedOver(answer);
  });
  intercept(XMLHttpRequest.prototype, "send", (proceed, [body], request) => {
    const cause = currentCause();
    causeOfEvents.set(request, cause);
    listen.call(request, "readystatechange", () => {
      if (request.readyState === XMLHttpRequest.DONE) noteAnswer(cause, request.status);
    });
    if (body) onPost?.(new Promise((end) => listen.call(request, "loadend", end)));
    return marked(proceed);
  });
  intercept(Navigator.prototype, "sendBeacon", marked);
}
