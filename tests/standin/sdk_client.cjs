// Sends the request on stdin through TypeSafe's own SDK, and prints what the SDK makes of it.

const { readFileSync } = require("node:fs");

const sdk = require("@typesafe-ai/sdk");

const { state, questions } = JSON.parse(readFileSync(0, "utf8"));
for (const [id, { type, instructions, criteria }] of Object.entries(questions)) {
  questions[id] = sdk[type](instructions, criteria);
}
new sdk.TypeSafeClient()
  .systemOne({ state, questions })
  .catch((error) => ({ error: error.name, message: error.message }))
  .then((result) => console.log(JSON.stringify(result)));
