import { readFileSync } from "node:fs";

import { Engine, JevbridgeError } from "jevbridge";

const engine = new Engine();

async function inSession({ url, values, ...task }) {
  const session = await engine.open({ url });
  const { ref } = (await session.observe()).controls.find(({ name }) => name === "Name");
  await session.act({ operation: "type", ref, text: values.name });
  return session.runTask(task).finally(() => session.close());
}

async function attend(task, caller) {
  if (caller.startsWith("types")) return inSession(task);
  const run = engine.start(task);
  for await (const event of run) {
    if (event.type === "approval") run.approve(event.approval.approvalId, caller === "approves");
    if (event.type === "step" && caller.startsWith("cancels")) run.cancel();
  }
  return run.wait();
}

for (const { caller, tasks } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  const began = performance.now();
  const report = (ending) =>
    console.log(ending, String(Math.round((performance.now() - began) * 1e3)));
  try {
    const outcomes = await Promise.all(tasks.map((task) => attend(task, caller)));
    for (const { status } of outcomes) report(status);
  } catch (failure) {
    if (!(failure instanceof JevbridgeError)) throw failure;
    report(failure.kind);
  }
}
// The engine stays open: an idle one must not keep the process alive.
