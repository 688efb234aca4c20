// Pi: progress in the tool's row, which expands to the actions and checks.

import { Server, printable, summaryOf } from "./server.mjs";

/**
 * The parts of Pi's API that are used here.
 * @typedef {import("./server.mjs").Handoff} Handoff
 * @typedef {{ content: { type: "text", text: string }[], details?: Handoff }} Update
 * @typedef {{ fg(colour: "success" | "warning" | "muted" | "toolTitle", text: string): string }} Theme
 * @typedef {object} Context
 * @property {boolean} hasUI
 * @property {{ confirm(title: string, message: string, options: { signal?: AbortSignal }): Promise<boolean> }} ui
 */

/** @param {Handoff} handoff */
function rowsOf({ url, recent_actions: actions = [], verification, next }) {
  return [
    url,
    ...actions.map(({ step, operation, label }) => `${step}. ${operation} ${label}`),
    ...(verification?.checks ?? []).map(({ passed, detail }) => `${passed ? "✓" : "✗"} ${detail}`),
    next,
  ].filter(Boolean);
}

/**
 * @template Component
 * @param {Server} server
 * @param {new (text: string, paddingX: number, paddingY: number) => Component} Text
 */
export async function toolOf(server, Text) {
  const { name, description, inputSchema } = await server.definition();
  return {
    name,
    description,
    label: "Browser",
    parameters: inputSchema,
    /**
     * @param {string} _id
     * @param {unknown} input
     * @param {AbortSignal | undefined} signal
     * @param {((update: Update & { details: undefined }) => void) | undefined} onUpdate
     * @param {Context} context
     */
    async execute(_id, input, signal, onUpdate, { hasUI, ui }) {
      const content = (/** @type {string} */ text) => [
        { type: /** @type {const} */ ("text"), text },
      ];
      const { text, handoff, isError } = await server.call(input, {
        signal,
        onProgress: (message) => onUpdate?.({ content: content(message), details: undefined }),
        confirm: hasUI ? (message) => ui.confirm("Browser", message, { signal }) : undefined,
      });
      return { content: content(text), details: handoff, isError };
    },
    /**
     * @param {any} input
     * @param {Theme} theme
     */
    renderCall: (input, theme) =>
      new Text(`${theme.fg("toolTitle", "browser")} ${printable(input?.goal)}`, 0, 0),
    /**
     * @param {{ content: { type: string, text?: string }[], details?: Handoff }} result
     * @param {{ expanded: boolean }} options
     * @param {Theme} theme
     */
    renderResult({ content, details }, { expanded }, theme) {
      if (!details?.status) return new Text(theme.fg("muted", printable(content[0]?.text)), 0, 0);
      const summary = theme.fg(
        details.status === "done" ? "success" : "warning",
        summaryOf(details),
      );
      const rows = expanded ? rowsOf(details).map((row) => theme.fg("muted", printable(row))) : [];
      return new Text([summary, ...rows].join("\n"), 0, 0);
    },
  };
}

/**
 * @template Component
 * @param {string[]} command
 * @param {new (text: string, paddingX: number, paddingY: number) => Component} Text
 */
export function plugin(command, Text) {
  /**
   * @param {{
   *   registerTool(tool: Awaited<ReturnType<typeof toolOf<Component>>>): void,
   *   on(event: "session_shutdown", handler: () => void): unknown,
   * }} pi
   */
  return async (pi) => {
    const server = new Server(command);
    pi.on("session_shutdown", () => server.close());
    pi.registerTool(await toolOf(server, Text));
  };
}
