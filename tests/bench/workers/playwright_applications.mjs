// Playwright on a real application: one warm browser, and a fresh context for each job.

import { createRequire } from "node:module";

import { serve } from "./serve.mjs";

const { chromium } = createRequire(`${process.env.BENCH_NODE_MODULES}/`)("playwright-core");
let browser;

/** A step is a chain of calls from the page on, such as getByLabel and then fill. */
async function perform(page, { calls, save }) {
  const isSave = (response) =>
    response.request().method() === save.method && response.url().includes(save.path);
  const answer = save && page.waitForResponse(isSave);
  const action = calls.reduce((it, [name, ...operands]) => it[name](...operands), page);
  await Promise.all([answer, action]);
}

await serve({
  async launch() {
    browser = await chromium.launch({ executablePath: process.env.JEVBRIDGE_CHROME_EXECUTABLE });
  },

  async job({ url, storageState, viewport, script }) {
    const context = await browser.newContext({ storageState, viewport });
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(15_000);
      await page.goto(url);
      for (const step of script) await perform(page, step);
      return page.url();
    } finally {
      await context.close();
    }
  },

  async close() {
    await browser?.close();
  },
});
