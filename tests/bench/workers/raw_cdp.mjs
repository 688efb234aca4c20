// The floor: real input sent straight over CDP, with no checks and no waiting but for the result.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";

import { serve } from "./serve.mjs";

const messages = new EventEmitter().setMaxListeners(0);
let browser;
let page;
let lastId = 0;

async function send(method, params = {}, sessionId = undefined) {
  const id = ++lastId;
  browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  const [{ result, error }] = await once(messages, String(id));
  if (error) throw new Error(error.message);
  return result;
}

class Page {
  static async open(browserContextId) {
    const url = "about:blank";
    const { targetId } = await send("Target.createTarget", { url, browserContextId });
    const page = new Page();
    Object.assign(page, await send("Target.attachToTarget", { targetId, flatten: true }));
    await Promise.all([
      page.send("Page.enable"),
      page.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ]);
    return page;
  }

  send(method, params) {
    return send(method, params, this.sessionId);
  }

  loaded() {
    return once(messages, `Page.loadEventFired ${this.sessionId}`);
  }

  goTo(url) {
    return Promise.all([this.loaded(), this.send("Page.navigate", { url })]);
  }

  async evaluate(expression) {
    const options = { expression, returnByValue: true, awaitPromise: true };
    const reply = await this.send("Runtime.evaluate", options);
    if (reply.exceptionDetails) throw new Error(reply.result.description);
    return reply.result.value;
  }

  async click(selector) {
    const { x, y } = await this.evaluate(`(() => {
      const box = document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    })()`);
    const button = (type) =>
      this.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
    await Promise.all([button("mousePressed"), button("mouseReleased")]);
  }

  check(selector) {
    return this.click(selector);
  }

  async fill(selector, text) {
    await this.evaluate(`document.querySelector(${JSON.stringify(selector)}).focus()`);
    await this.send("Input.insertText", { text });
  }

  select(selector, text) {
    return this.evaluate(`{
      const select = document.querySelector(${JSON.stringify(selector)});
      select.value = ${JSON.stringify(text)};
      select.dispatchEvent(new Event("change", { bubbles: true }));
    }`);
  }

  wait(selector) {
    return this.evaluate(`new Promise((resolve) => {
      const look = () => document.querySelector(${JSON.stringify(selector)}) && resolve();
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
      look();
    })`);
  }
}

function start() {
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
      messages.emit(String(message.id ?? `${message.method} ${message.sessionId}`), message);
    }
  });
}

async function close() {
  if (!browser || browser.exitCode !== null) return;
  browser.stdio[3].end();
  await once(browser, "exit");
}

async function submit(url, row) {
  const { browserContextId } = await send("Target.createBrowserContext");
  const page = await Page.open(browserContextId);
  await page.goTo(url);
  await page.fill("[name=name]", row.name);
  await page.fill("[name=email]", row.email);
  await page.select("select", row.plan);
  await Promise.all([page.loaded(), page.click("button")]);
  await send("Target.disposeBrowserContext", { browserContextId });
}

await serve({
  async launch() {
    start();
    page = await Page.open();
  },

  async open({ url }) {
    await page.goTo(url);
  },

  async snapshot() {
    const controls =
      await page.evaluate(`[...document.querySelectorAll("a, button, input, select")].map(
      (each) => [each.localName, each.labels?.[0]?.textContent ?? each.textContent, each.getBoundingClientRect().y])`);
    return controls.length;
  },

  async run({ script }) {
    for (const [name, ...operands] of script) await page[name](...operands);
  },

  async batch({ url, rows, jobs }) {
    start();
    const queue = rows.values();
    const job = async () => {
      for (const row of queue) await submit(url, row);
    };
    await Promise.all(Array.from({ length: jobs }, job)).finally(close);
  },

  close,
});
