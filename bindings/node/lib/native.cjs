"use strict";

const path = require("node:path");

/** @import * as Api from "../index.cjs" */

/**
 * @typedef {object} Addon
 * @property {(options: string) => object} openEngine
 * @property {(engine: object) => Promise<void>} closeEngine
 * @property {(engine: object, task: string, listener: Listener) => object} runTask
 * @property {(engine: object, method: string, params: string, listener: Listener) => object} request
 * @property {(run: object, approvalId: string, approved: boolean) => void} approve
 * @property {(run: object) => void} cancel
 * @typedef {(event: string) => void} Listener
 */

/** @type {Addon} */
const addon = require(path.join(__dirname, "../native/jevbridge.node"));

/** @implements {Api.JevbridgeError} */
class JevbridgeError extends Error {
  /** @param {Api.ErrorKind} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.name = "JevbridgeError";
    this.kind = kind;
  }
}

/**
 * Calls into the addon, and gives its failures their class.
 * @template T @param {(addon: Addon) => T} call
 */
function native(call) {
  try {
    return call(addon);
  } catch (failure) {
    const { code, message } = /** @type {{code?: Api.ErrorKind, message: string}} */ (failure);
    throw new JevbridgeError(code ?? "usage", message);
  }
}

/**
 * JSON.stringify would turn a Map or a Set into {} and NaN into null, which the library would
 * accept: a task would lose its values or a limit without a word.
 * @param {unknown} value
 */
function toJson(value) {
  return JSON.stringify(value, (key, member) => {
    if (member instanceof Map) return Object.fromEntries(member);
    if (member instanceof Set) return [...member];
    if (typeof member === "function" || (typeof member === "number" && !Number.isFinite(member))) {
      throw new TypeError(`${key} cannot be ${typeof member === "number" ? member : "a function"}`);
    }
    return member;
  });
}

module.exports = { JevbridgeError, native, toJson };
