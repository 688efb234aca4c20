// The Node binding.

import { Engine } from "jevbridge";

import { serve } from "./serve.mjs";

const engine = new Engine();

await serve({
  task: (task) => engine.runTask(task),
  request: ({ method, params }) => engine.request(method, params),
  close: () => engine.close(),
});
