"use strict";

const { native, toJson } = require("./native.cjs");
const { Run } = require("./run.cjs");

/** @import * as Api from "../index.cjs" */

/** Closes a forgotten engine off the event loop, which the addon's own clean-up cannot. */
const forgotten = new FinalizationRegistry((/** @type {object} */ handle) => {
  native((addon) => addon.closeEngine(handle));
});

/**
 * Splits what a caller passed into the library's JSON and this package's own options.
 * @param {Api.CallOptions} options
 */
function split({ signal, onApproval, onEvent, ...keys }) {
  const params = onApproval ? { ...keys, askApproval: true } : keys;
  return { params, signal, handlers: { onApproval, onEvent } };
}

/** @implements {Api.Engine} */
class Engine {
  #handle;
  /** @type {Promise<void> | undefined} */
  #closing;

  /** @param {Api.EngineOptions} options */
  constructor(options = {}) {
    this.#handle = native((addon) => addon.openEngine(toJson(options)));
    forgotten.register(this, this.#handle, this);
  }

  get closed() {
    return this.#closing !== undefined;
  }

  close() {
    forgotten.unregister(this);
    return (this.#closing ??= native((addon) => addon.closeEngine(this.#handle)));
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** @param {Api.Task & Api.Abortable} task @returns {Api.Run<Api.Outcome>} */
  start({ signal, ...task }) {
    return new Run(
      this,
      (addon, receive) => addon.runTask(this.#handle, toJson(task), receive),
      signal,
    );
  }

  /** @param {Api.Task & Api.CallOptions} task */
  async runTask(task) {
    const { params, signal, handlers } = split(task);
    return this.start({ ...params, signal }).follow(handlers);
  }

  /** @param {Api.TaskOptions & {url: string | URL} & Api.Abortable} options */
  async open(options) {
    return new Session(this, await this.request("session.open", options));
  }

  /** @param {Api.Batch & Api.Watching} batch @returns {Promise<Api.BatchResult>} */
  runBatch(batch) {
    return this.request("batch", batch);
  }

  /** @param {string} path @returns {Promise<string>} */
  async report(path) {
    return (await this.request("report", { path })).html;
  }

  /** @param {string} method @param {{[key: string]: any} & Api.CallOptions} options @returns {Promise<any>} */
  async request(method, options = {}) {
    const { params, signal, handlers } = split(options);
    const run = new Run(
      this,
      (addon, receive) => addon.request(this.#handle, method, toJson(params), receive),
      signal,
    );
    return run.follow(handlers);
  }
}

/** @implements {Api.Session} */
class Session {
  #engine;

  /** @param {Engine} engine @param {Api.Opened} opened */
  constructor(engine, opened) {
    this.#engine = engine;
    this.opened = opened;
    this.id = opened.sessionId;
  }

  async close() {
    if (!this.#engine.closed) await this.#request("close", {});
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** @param {Api.Abortable} options */
  observe(options = {}) {
    return this.#request("observe", options);
  }

  /** @param {Api.ReadOptions & Api.Abortable} options */
  read(options = {}) {
    return this.#request("read", options);
  }

  /** @param {Api.ScreenshotOptions & Api.Abortable} options */
  async screenshot(options = {}) {
    return Buffer.from((await this.#request("screenshot", options)).data, "base64");
  }

  /** @param {Api.Action | Api.Action[]} actions @param {Api.TaskOptions & Api.CallOptions} options */
  act(actions, options = {}) {
    return this.#request("act", { ...options, actions: [actions].flat() });
  }

  /** @param {Api.Task & Api.Abortable} task */
  start(task) {
    return this.#engine.start({ keepSession: true, ...task, sessionId: this.id });
  }

  /** @param {Api.Task & Api.CallOptions} task */
  runTask(task) {
    return this.#engine.runTask({ keepSession: true, ...task, sessionId: this.id });
  }

  /** @param {string} name @param {object} params */
  #request(name, params) {
    return this.#engine.request(`session.${name}`, { ...params, sessionId: this.id });
  }
}

/** @type {typeof Api.runTask} */
async function runTask(task) {
  const engine = new Engine();
  try {
    return await engine.runTask(task);
  } finally {
    await engine.close();
  }
}

module.exports = { Engine, runTask };
