// Playwright on many forms at once: one warm browser, and a fresh context for each.

import { createRequire } from "node:module";

import { serve } from "./serve.mjs";

const { chromium } = createRequire(`${process.env.BENCH_NODE_MODULES}/`)("playwright-core");

async function submit(browser, url, row) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  await page.goto(url);
  await page.getByLabel("Name").fill(row.name);
  await page.getByLabel("Email").fill(row.email);
  await page.getByLabel("Plan").selectOption(row.plan);
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Saved").waitFor();
  await context.close();
}

await serve({
  async batch({ url, rows, jobs }) {
    const browser = await chromium.launch({
      executablePath: process.env.JEVBRIDGE_CHROME_EXECUTABLE,
    });
    const queue = rows.values();
    const job = async () => {
      for (const row of queue) await submit(browser, url, row);
    };
    await Promise.all(Array.from({ length: jobs }, job)).finally(() => browser.close());
  },

  close() {},
});
