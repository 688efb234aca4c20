"use strict";

const { JevbridgeError, native } = require("./native.cjs");

/** @import * as Api from "../index.cjs" */
/** @import { Addon, Listener } from "./native.cjs" */

/** The engines of unfinished runs, which the garbage collector must not close. */
const busy = new Map();

/** @template Result @implements {Api.Run<Result>} */
class Run {
  #handle;
  /** @type {Api.RunEvent[]} */
  #unread = [];
  /** @type {(() => void)[]} */
  #sleepers = [];
  /** @type {Api.FinishedEvent | undefined} */
  #end;

  /**
   * @param {object} engine
   * @param {(addon: Addon, listener: Listener) => object} begin
   * @param {AbortSignal} [signal]
   */
  constructor(engine, begin, signal) {
    signal?.throwIfAborted();
    const abort = () => this.cancel();
    /** @type {Listener} */
    const receive = (text) => {
      const event = JSON.parse(text);
      this.#unread.push(event);
      if (event.type === "finished") {
        this.#end = event;
        busy.delete(this);
        signal?.removeEventListener("abort", abort);
      }
      for (const wake of this.#sleepers.splice(0)) wake();
    };
    this.#handle = native((addon) => begin(addon, receive));
    busy.set(this, engine);
    signal?.addEventListener("abort", abort);
  }

  [Symbol.asyncIterator]() {
    return this.events();
  }

  async *events() {
    while (this.#unread.length > 0 || !this.#end) {
      const event = this.#unread.shift();
      if (event) yield event;
      else await this.#arrival();
    }
  }

  /** @returns {Promise<Result>} */
  async wait() {
    const { result, error } = await this.#finished();
    if (error) throw new JevbridgeError(error.kind, error.message);
    return /** @type {Result} */ (result);
  }

  /** @param {Api.Handlers} handlers */
  async follow({ onApproval, onEvent }) {
    try {
      for await (const event of this) {
        await onEvent?.(event);
        if (onApproval && event.type === "approval") await this.#ask(onApproval, event.approval);
      }
    } catch (failure) {
      this.cancel();
      await this.#finished();
      throw failure;
    }
    return this.wait();
  }

  /** @param {string} approvalId */
  approve(approvalId, approved = true) {
    native((addon) => addon.approve(this.#handle, approvalId, approved));
  }

  cancel() {
    native((addon) => addon.cancel(this.#handle));
  }

  /** @param {Api.ApprovalHandler} onApproval @param {Api.Approval} approval */
  async #ask(onApproval, approval) {
    // A question that nobody answers must not outlast the run's deadline.
    const answer = await Promise.race([onApproval(approval), this.#finished().then(() => false)]);
    // Truthiness would let "no" approve a purchase.
    if (answer != null && typeof answer !== "boolean") {
      throw new JevbridgeError("usage", `onApproval must give true or false, not ${typeof answer}`);
    }
    try {
      this.approve(approval.approvalId, answer === true);
    } catch (late) {
      // An answer that comes too late approves nothing, and the result says so.
      if (!(late instanceof JevbridgeError && late.kind === "usage")) throw late;
    }
  }

  async #finished() {
    while (!this.#end) await this.#arrival();
    return this.#end;
  }

  /** @returns {Promise<void>} */
  #arrival() {
    return new Promise((wake) => this.#sleepers.push(wake));
  }
}

module.exports = { Run };
