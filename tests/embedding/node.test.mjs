// What is particular to the Node binding. test_node.py serves the pages and judges by them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { Worker } from "node:worker_threads";

import { Engine, JevbridgeError, runTask } from "jevbridge";

const url = process.env.CHECKOUT_URL;
const pay = { url, goal: 'click "Pay now"; expect "Paid"' };
const endless = { url, goal: 'type "Ada" into "Name"; wait for "Never"', stepTimeoutMs: 100_000 };
const require = createRequire(import.meta.url);
const engine = new Engine();
after(() => engine.close());

test("require and import give the same package", () => {
  assert.equal(require("jevbridge").runTask, runTask);
});

test("a signal cancels the run, while the event loop goes on", async () => {
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "step" && setTimeout(() => stop.abort());
  const outcome = await engine.runTask({ ...endless, signal: stop.signal, onEvent });
  assert.deepEqual([outcome.status, outcome.history.length], ["cancelled", 1]);
  await assert.rejects(engine.runTask({ ...pay, signal: stop.signal }), { name: "AbortError" });
});

test("only true approves", async () => {
  await assert.rejects(engine.runTask({ ...pay, onApproval: () => "no" }), { kind: "usage" });
  const unanswered = { onApproval: () => new Promise(() => {}), approvalTimeoutMs: 50 };
  assert.equal((await engine.runTask({ ...pay, ...unanswered })).status, "stopped_by_approval");
  assert.equal(
    (await engine.runTask({ ...pay, onApproval: async () => true })).status,
    "completed",
  );
});

test("a batch gives each outcome, and a log its report", async () => {
  const tasks = [{ goal: 'expect "Name"' }, { maxStepz: 1 }];
  const { outcomes } = await engine.runBatch({ tasks, task: { url } });
  assert.deepEqual(
    outcomes.map((each) => each.status),
    ["completed", "error"],
  );
  assert.match(await engine.report(outcomes[0].auditLogPath), /<title>jevbridge report/);
});

test("bad input is refused, not dropped", async () => {
  for (const bad of [{ maxStepz: 1 }, { maxSteps: NaN }, { onAproval() {} }, { goal: "\ud83d" }]) {
    await assert.rejects(engine.runTask({ ...pay, ...bad }), (failure) => {
      return failure instanceof JevbridgeError && failure.kind === "usage";
    });
  }
  const closed = new Engine();
  await closed.close();
  await assert.rejects(closed.runTask(pay), /closed/);
});

test("a worker runs tasks, and may be ended in the middle of one", async () => {
  const source = `
    const { parentPort, workerData } = require("node:worker_threads");
    const onEvent = ({ type }) => type === "step" && parentPort.postMessage(type);
    require(workerData.binding).runTask({ ...workerData.task, onEvent });`;
  const workerData = { binding: require.resolve("jevbridge"), task: endless };
  const worker = new Worker(source, { eval: true, workerData });
  assert.deepEqual(await once(worker, "message"), ["step"]);
  await worker.terminate();
});
