// Runs the functions that the benchmark names on stdin, and times them.

import { createInterface } from "node:readline";

export async function serve(functions) {
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const started = performance.now();
    try {
      const result = await functions[request.name](request.arguments);
      console.log(JSON.stringify({ ms: performance.now() - started, result }));
    } catch (error) {
      console.log(JSON.stringify({ error: String(error) }));
    }
  }
  await functions.close();
}
