// Books a train on the demo site, and asks before paying.  Usage: node book.mjs URL

import { createInterface } from "node:readline/promises";

import { runTask } from "jevbridge";

/** @param {import("jevbridge").Approval} approval */
async function agrees(approval) {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`Allow "${approval.actionLabel}"? [y/N] `);
  terminal.close();
  return answer === "y";
}

const outcome = await runTask({
  url: process.argv[2],
  values: { from: "Zurich", to: "Milan", name: "Ada" },
  goal: `type {from} into "From"; type {to} into "To"; click "Search"
         click "Choose" near "09:33"; type {name} into "Passenger name"; click "Pay now"
         expect "Ticket booked"`,
  onApproval: agrees,
});
console.log(`${outcome.status}: ${outcome.reason}`);
process.exitCode = outcome.status === "completed" ? 0 : 1;
