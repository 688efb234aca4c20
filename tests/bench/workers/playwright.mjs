// Playwright as a script uses it: locators and their own waiting, and no snapshots unless asked.

import { createRequire } from "node:module";

import { journeys } from "./playwright_journeys.mjs";
import { serve } from "./serve.mjs";

const { chromium } = createRequire(`${process.env.BENCH_NODE_MODULES}/`)("playwright-core");
let browser;
let page;

const commands = {
  click: (selector) => page.locator(selector).click(),
  check: (selector) => page.locator(selector).check(),
  fill: (selector, text) => page.locator(selector).fill(text),
  select: (selector, text) => page.locator(selector).selectOption(text),
  // It looks on every frame, where a locator would back off.
  wait: (selector) => page.waitForFunction((wanted) => document.querySelector(wanted), selector),
};

await serve({
  async launch() {
    browser = await chromium.launch({ executablePath: process.env.JEVBRIDGE_CHROME_EXECUTABLE });
    page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(15_000);
  },

  async open({ url }) {
    await page.goto(url);
  },

  async snapshot() {
    return (await page.ariaSnapshot({ mode: "ai" })).length;
  },

  async run({ script }) {
    for (const [name, ...operands] of script) await commands[name](...operands);
  },

  async journey({ title, url, values, done }) {
    await page.goto(url);
    await journeys[title](page, values);
    await page.getByText(done).first().waitFor();
  },

  async table({ url }) {
    await page.goto(url);
    const table = page.getByRole("table", { name: "Orders" });
    const next = page.getByRole("button", { name: "Next" });
    const rows = [];
    for (let number = 1; ; number++) {
      await page.getByText(`Page ${number} of`).waitFor();
      const [headings, ...cells] = await table.evaluate((it) =>
        [...it.rows].map((row) => [...row.cells].map((cell) => cell.innerText)),
      );
      for (const row of cells)
        rows.push(Object.fromEntries(headings.map((heading, at) => [heading, row[at]])));
      if (await next.isDisabled()) return rows;
      await next.click();
    }
  },

  async close() {
    await browser?.close();
  },
});
