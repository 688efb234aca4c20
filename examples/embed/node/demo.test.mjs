// Tests a site with Node's own runner: node --test demo.test.mjs
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Engine } from "jevbridge";

const url = fileURLToPath(new URL("../../demo/index.html", import.meta.url));
const engine = new Engine();
after(() => engine.close());

/** Fails the test unless the task completes. @param {import("jevbridge").Task} task */
async function steps(task) {
  const { outcomes } = await engine.runBatch({
    tasks: [task],
    noLedger: true,
    reportDir: "reports",
  });
  const [{ status, file, line, reason, problems, report }] = outcomes;
  const why = JSON.stringify({ file, line, reason, problems, report }, null, 2);
  assert.equal(status, "completed", why);
  return outcomes[0];
}

test("a search finds trains", async () => {
  const goal = `type "Zurich" into "From"; type "Milan" into "To"; click "Search"
                expect "5 trains from Zurich to Milan"`;
  await steps({ url, goal });
});
