// Marks each request with its cause. DevTools reports the stack that sent it, so it is sent from a
// function whose name says which action that was.

import { carriedOver, causeOfEvents, currentCause, UNKNOWN } from "./causes.js";
import { intercept } from "./intercept.js";
import { allowRetry } from "./tasks.js";

const listen = EventTarget.prototype.addEventListener;
let sent = 0;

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

export function followRequests() {
  intercept(window, "fetch", (proceed) => {
    const cause = currentCause();
    /** @type {Promise<Response>} */
    const answer = marked(proceed);
    answer.then(
      (response) => response.type === "opaque" || noteAnswer(cause, response.status),
      () => noteAnswer(cause, 0),
    );
    return carriedOver(answer);
  });
  intercept(XMLHttpRequest.prototype, "send", (proceed, _args, request) => {
    const cause = currentCause();
    causeOfEvents.set(request, cause);
    listen.call(request, "readystatechange", () => {
      if (request.readyState === XMLHttpRequest.DONE) noteAnswer(cause, request.status);
    });
    return marked(proceed);
  });
  intercept(Navigator.prototype, "sendBeacon", marked);
}
