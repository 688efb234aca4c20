// OpenCode: progress in the tool's title, and the result as a toast.

import { Server, printable, summaryOf } from "./server.mjs";

/**
 * The parts of OpenCode's API that are used here.
 * @typedef {import("./server.mjs").Schema} Schema
 * @typedef {{ title: string, message: string, variant: "info" | "success" | "warning" | "error" }} Toast
 * @typedef {{ client: { tui: { showToast(request: { body: Toast }): Promise<unknown> } } }} Input
 * @typedef {{ abort: AbortSignal, metadata(update: { title: string }): void }} Context
 */

/**
 * OpenCode takes a tool's arguments as Zod types. Limits are left to the server.
 * @param {any} z
 * @param {Schema} schema
 * @returns {any}
 */
function zodOf(z, schema) {
  if (schema.enum) return z.enum(schema.enum);
  if (schema.items) return z.array(zodOf(z, schema.items));
  if (schema.properties) return z.strictObject(shapeOf(z, schema));
  if (schema.type === "object") return z.record(z.string(), z.string());
  return z[schema.type === "integer" ? "int" : schema.type]();
}

/**
 * @param {any} z
 * @param {Schema} schema
 */
function shapeOf(z, { properties = {}, required = [] }) {
  const entries = Object.entries(properties).map(([name, schema]) => {
    const type = required.includes(name) ? zodOf(z, schema) : zodOf(z, schema).optional();
    return [name, schema.description ? type.describe(schema.description) : type];
  });
  return Object.fromEntries(entries);
}

/**
 * OpenCode's permission prompt is off by default, so it cannot stand for a person's yes. As with
 * its MCP client, a risky action comes back as `needs_confirmation`.
 * @param {string[]} command
 * @param {unknown} z OpenCode's own Zod.
 */
export function plugin(command, z) {
  return async (/** @type {Input} */ { client }) => {
    const server = new Server(command);
    const { name, description, inputSchema } = await server.definition();
    /**
     * @param {Toast["variant"]} variant
     * @param {string} message
     */
    const toast = (variant, message) => {
      // Without a terminal interface nothing shows it.
      client.tui.showToast({ body: { title: "Browser", message, variant } }).catch(() => {});
    };
    /**
     * @param {Record<string, unknown>} input
     * @param {Context} context
     */
    async function execute(input, context) {
      toast("info", printable(input.goal));
      const { text, handoff, isError } = await server.call(input, {
        signal: context.abort,
        onProgress: (title) => context.metadata({ title }),
      });
      const title = summaryOf(handoff);
      toast(isError ? "error" : handoff.status === "done" ? "success" : "warning", title);
      if (isError) throw new Error(text);
      return { title, output: text, metadata: { handoff } };
    }
    return {
      tool: { [name]: { description, args: shapeOf(z, inputSchema), execute } },
      dispose: async () => server.close(),
    };
  };
}
