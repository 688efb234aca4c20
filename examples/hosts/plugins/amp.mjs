// Amp: a labelled group in the transcript, progress in the plugin's log, the result as a notice.

import { Server, summaryOf } from "./server.mjs";

/**
 * The parts of Amp's API that are used here.
 * @typedef {object} Context
 * @property {{ log(message: string): void }} logger
 * @property {{
 *   notify(message: string): Promise<void>,
 *   confirm(options: { title: string, message: string }): Promise<boolean>,
 * }} ui
 *
 * @typedef {import("./server.mjs").Definition & {
 *   title: string,
 *   transcriptGroup: { active: string, complete: string },
 *   execute(input: Record<string, unknown>, context: Context): Promise<string>,
 * }} Tool
 *
 * @typedef {object} Amp
 * @property {(tool: Tool) => unknown} registerTool
 * @property {(callback: () => void) => unknown} onDispose
 * @property {{ isPluginUINotAvailableError(error: Error): boolean }} helpers
 */

/** @param {string[]} command */
export function plugin(command) {
  return async (/** @type {Amp} */ amp) => {
    const server = new Server(command);
    amp.onDispose(() => server.close());
    // Amp tells that it has no dialogs only when one is tried.
    let hasDialogs = true;
    /**
     * @param {Context["ui"]} ui
     * @param {string} question
     */
    const confirm = (ui, question) =>
      // Indented, a page's text is a code block and not Markdown.
      ui.confirm({ title: "Browser", message: question.replace(/^/gm, "    ") }).catch((error) => {
        hasDialogs = !amp.helpers.isPluginUINotAvailableError(error);
        return false;
      });
    const { name, description, inputSchema } = await server.definition();
    amp.registerTool({
      name,
      description,
      inputSchema,
      title: "Browser",
      transcriptGroup: { active: "Using the browser", complete: "Used the browser" },
      async execute(input, { ui, logger }) {
        const { text, handoff, isError } = await server.call(input, {
          onProgress: (message) => logger.log(message),
          confirm: hasDialogs ? (question) => confirm(ui, question) : undefined,
        });
        ui.notify(summaryOf(handoff)).catch(() => {});
        if (isError) throw new Error(text);
        return text;
      },
    });
  };
}
