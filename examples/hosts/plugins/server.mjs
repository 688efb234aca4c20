// `ajevt_browser` as every plugin gets it: from `jevbridge-mcp`, which holds all its logic.

import { spawn } from "node:child_process";

const TOOL = "ajevt_browser";
// A plugin's call has no time-out to return before.
const FLAGS = ["--tools", "ajevt", "--wait-ms", "3600000"];

/**
 * @typedef {object} Schema The part of JSON Schema that the tool uses.
 * @property {string} type
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 *
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} description
 * @property {Schema & { type: "object" } & Record<string, unknown>} inputSchema
 *
 * @typedef {object} Handoff
 * @property {string} status
 * @property {string} [url]
 * @property {string} [reason]
 * @property {string} [error]
 * @property {string} [next]
 * @property {{ step: number, operation: string, label: string }[]} [recent_actions]
 * @property {{ checks: { passed: boolean, detail: string }[] }} [verification]
 *
 * @typedef {object} Host What the host can do during one call.
 * @property {AbortSignal} [signal]
 * @property {(message: string) => void} [onProgress]
 * @property {(message: string) => Promise<boolean>} [confirm] Asks a person; absent if there is none.
 *
 * @typedef {object} Waiter
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {Host} host
 */

/**
 * A page's text, with nothing that a terminal would obey.
 * @param {unknown} text
 */
export function printable(text) {
  return String(text ?? "").replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

/** @param {Handoff} handoff */
export function summaryOf({ status, reason, error }) {
  return printable(`${status}: ${reason ?? error}`);
}

export class Server {
  #command;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #child;
  /** @type {Map<number, Waiter>} */
  #waiters = new Map();
  #lastId = 0;

  /** @param {string[]} command The program and the operator's flags. */
  constructor(command) {
    this.#command = command;
  }

  /** @returns {Promise<Definition>} */
  async definition() {
    const { tools } = await this.#request("tools/list", {}, {});
    return tools[0];
  }

  /**
   * @param {unknown} input
   * @param {Host} host
   * @returns {Promise<{ text: string, handoff: Handoff, isError: boolean }>}
   */
  async call(input, host) {
    const call = { name: TOOL, arguments: input };
    let result = await this.#request("tools/call", call, host);
    while (result.resultType === "input_required") {
      const [[key, question]] = Object.entries(result.inputRequests);
      const approve = await host.confirm?.(question.params.message).catch(() => false);
      const content = { approve: approve === true && !host.signal?.aborted };
      const inputResponses = { [key]: { action: "accept", content } };
      const { requestState } = result;
      result = await this.#request("tools/call", { ...call, inputResponses, requestState }, host);
    }
    const { content, structuredContent, isError = false } = result;
    return { text: content[0].text, handoff: structuredContent, isError };
  }

  /** Closes the browser. A later call starts the server again. */
  close() {
    this.#child?.stdin?.end();
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {Host} host
   * @returns {Promise<any>}
   */
  async #request(method, params, host) {
    const id = ++this.#lastId;
    const _meta = {
      progressToken: id,
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": host.confirm ? { elicitation: {} } : {},
    };
    // An answer is sent even after an abort, since the server waits for it.
    if (!("requestState" in params)) host.signal?.throwIfAborted();
    const cancel = () => {
      this.#send({ method: "notifications/cancelled", params: { requestId: id } });
      this.#waiters.get(id)?.reject(new Error("The call was cancelled."));
    };
    host.signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiters.set(id, { resolve, reject, host });
        this.#send({ id, method, params: { ...params, _meta } });
        this.#holdHost();
      });
    } finally {
      host.signal?.removeEventListener("abort", cancel);
      this.#waiters.delete(id);
      this.#holdHost();
    }
  }

  /** An idle server must not keep its host from exiting. */
  #holdHost() {
    const child = /** @type {any} */ (this.#child);
    for (const handle of [child, child?.stdin, child?.stdout]) {
      handle?.[this.#waiters.size > 0 ? "ref" : "unref"]?.();
    }
  }

  /** @param {object} message */
  #send(message) {
    if (!this.#child?.stdin?.writable) this.#child = this.#start();
    this.#child.stdin?.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  #start() {
    const [program, ...flags] = this.#command;
    const child = spawn(program, [...flags, ...FLAGS], { stdio: ["pipe", "pipe", "ignore"] });
    /** @param {unknown} cause */
    const lost = (cause) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      const error = new Error(`${program} ended (${cause}). Check what it had done already.`);
      for (const waiter of this.#waiters.values()) waiter.reject(error);
    };
    child.on("error", lost).on("close", lost).stdin.on("error", lost);
    // Not readline, which also ends a line at U+2028 in a page's text.
    let rest = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      const lines = (rest + text).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) this.#receive(JSON.parse(line));
    });
    return child;
  }

  /** @param {any} message */
  #receive({ id, result, error, params }) {
    const waiter = this.#waiters.get(id ?? params?.progressToken);
    if (error) waiter?.reject(new Error(error.message));
    else if (result) waiter?.resolve(result);
    else waiter?.host.onProgress?.(params.message);
  }
}
