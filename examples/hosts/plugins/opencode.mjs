// OpenCode 2 calls `setup`, and OpenCode 1 `server`.

import { Server, printable, summaryOf } from "./server.mjs";

/**
 * The parts of OpenCode's API that are used here.
 * @typedef {import("./server.mjs").Schema} Schema
 * @typedef {{ title: string, message: string, variant: "info" | "success" | "warning" | "error" }} Toast
 * @typedef {{ client: { tui: { showToast(request: { body: Toast }): Promise<unknown> } } }} Input
 * @typedef {{ signal: AbortSignal, progress(update: { title: string }): Promise<void> }} Call
 * @typedef {{ tool: { transform(edit: (tools: { add(tool: any): void }) => void): Promise<unknown> } }} Domains
 * @typedef {{ abort: AbortSignal, metadata(update: { title: string }): void }} Context
 */

/**
 * OpenCode 1 takes a tool's arguments as Zod types. Limits are left to the server.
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
 * @param {() => Promise<{ tool: { schema: unknown } }>} toolkit OpenCode 1's package, with its Zod.
 */
export const plugin = (command, toolkit) => ({
  id: "jevbridge",
  setup: (/** @type {Domains} */ domains) => setup(new Server(command), domains),
  server: async (/** @type {Input} */ input) =>
    hooks(new Server(command), input, (await toolkit()).tool.schema),
});

/** @param {Server} server @param {Domains} domains */
async function setup(server, { tool }) {
  const { name, description, inputSchema } = await server.definition();
  /** @param {unknown} input @param {Call} call */
  async function execute(input, { signal, progress }) {
    const onProgress = (/** @type {string} */ title) => progress({ title }).catch(() => {});
    const { text, handoff, isError } = await server.call(input, { signal, onProgress });
    if (isError) throw new Error(text);
    return { content: text, metadata: { title: summaryOf(handoff), handoff } };
  }
  // Otherwise the tool is reachable only from a script.
  const options = { codemode: false };
  await tool.transform((tools) => {
    tools.add({ name, description, input: inputSchema, options, execute });
  });
  return () => server.close();
}

/** Progress in the tool's title, and the result as a toast.
 * @param {Server} server @param {Input} input @param {unknown} z
 */
async function hooks(server, { client }, z) {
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
}
