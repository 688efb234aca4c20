// The floor: real input sent straight over CDP, with no checks and no waiting but for the result.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";

import { serve } from "./serve.mjs";

const messages = new EventEmitter();
let browser;
let sessionId;
let lastId = 0;

async function send(method, params = {}) {
  const id = ++lastId;
  browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  const [{ result, error }] = await once(messages, String(id));
  if (error) throw new Error(error.message);
  return result;
}

async function evaluate(expression) {
  const reply = await send("Runtime.evaluate", {
    expression,
    returnByValue: true,
    awaitPromise: true,
  });
  if (reply.exceptionDetails) throw new Error(reply.result.description);
  return reply.result.value;
}

async function click(selector) {
  const { x, y } = await evaluate(`(() => {
    const box = document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  })()`);
  const button = (type) =>
    send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  await Promise.all([button("mousePressed"), button("mouseReleased")]);
}

const commands = {
  click,
  check: click,
  async fill(selector, text) {
    await evaluate(`document.querySelector(${JSON.stringify(selector)}).focus()`);
    await send("Input.insertText", { text });
  },
  select: (selector, text) =>
    evaluate(`{
      const select = document.querySelector(${JSON.stringify(selector)});
      select.value = ${JSON.stringify(text)};
      select.dispatchEvent(new Event("change", { bubbles: true }));
    }`),
  wait: (selector) =>
    evaluate(`new Promise((resolve) => {
      const look = () => document.querySelector(${JSON.stringify(selector)}) && resolve();
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
      look();
    })`),
};

await serve({
  async launch() {
    const profile = mkdtempSync(join(process.env.HOME, "profile"));
    browser = spawn(
      process.env.JEVBRIDGE_CHROME_EXECUTABLE,
      ["--remote-debugging-pipe", "--no-startup-window", `--user-data-dir=${profile}`],
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] },
    );
    let unread = "";
    browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
      const texts = chunk.split("\0");
      texts[0] = unread + texts[0];
      unread = texts.pop();
      for (const message of texts.map((text) => JSON.parse(text))) {
        messages.emit(String(message.id ?? message.method), message);
      }
    });
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    await Promise.all([
      send("Page.enable"),
      send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ]);
  },

  async open({ url }) {
    await Promise.all([once(messages, "Page.loadEventFired"), send("Page.navigate", { url })]);
  },

  async snapshot() {
    const controls = await evaluate(`[...document.querySelectorAll("a, button, input, select")].map(
      (each) => [each.localName, each.labels?.[0]?.textContent ?? each.textContent, each.getBoundingClientRect().y])`);
    return controls.length;
  },

  async run({ script }) {
    for (const [name, ...operands] of script) await commands[name](...operands);
  },

  async close() {
    if (!browser || browser.exitCode !== null) return;
    browser.stdio[3].end();
    await once(browser, "exit");
  },
});
