// The plugins against imitations of their hosts. The real hosts run in the suite mcp_hosts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { plugin as ampPlugin } from "../../examples/hosts/plugins/amp.mjs";
import { plugin as openCodePlugin } from "../../examples/hosts/plugins/opencode.mjs";
import { plugin as piPlugin } from "../../examples/hosts/plugins/pi.mjs";

const command = [process.env.SERVER, "--allow-private", "localhost"];
const url = process.env.SHOP;
const buy = { url, goal: 'click "Place order"; expect "Order placed"', allow_risky: true };

test("Pi asks its user, shows rows, and can be interrupted", async () => {
  let tool, close;
  class Text {
    constructor(text) {
      this.text = text;
    }
  }
  const pi = { registerTool: (given) => (tool = given), on: (_, given) => (close = given) };
  await piPlugin(command, Text)(pi);
  const asking = (answer) => ({ hasUI: true, ui: { confirm: async () => answer } });
  const declined = await tool.execute("1", buy, undefined, undefined, asking(false));
  assert.equal(declined.details.status, "needs_confirmation");

  const done = await tool.execute("2", buy, undefined, undefined, asking(true));
  const shown = (expanded) => tool.renderResult(done, { expanded }, { fg: (_, it) => it }).text;
  assert.match(shown(false), /^done: [^\n]*$/);
  assert.match(shown(true), /\n1\. CLICK Place order\n✓/);

  const stop = new AbortController();
  const waiting = { url, goal: 'wait for "Never"' };
  const call = tool.execute("3", waiting, stop.signal, () => stop.abort(), { hasUI: false });
  await assert.rejects(call, /cancelled/);
  close();
});

test("OpenCode 2 gets the tool, without OpenCode 1's package", async () => {
  let tool;
  const transform = async (edit) => edit({ add: (given) => (tool = given) });
  const close = await openCodePlugin(command, assert.fail).setup({ tool: { transform } });
  const call = { signal: new AbortController().signal, progress: async () => {} };
  const { content } = await tool.execute({ ...buy, allow_risky: false }, call);
  assert.match(content, /^ajevt_browser needs_confirmation/);
  close();
});

test("Amp takes a dialog that fails for a no", async () => {
  let tool;
  const helpers = { isPluginUINotAvailableError: () => false };
  await ampPlugin(command)({ registerTool: (given) => (tool = given), onDispose() {}, helpers });
  const notices = [];
  const ui = {
    confirm: () => Promise.reject(new Error("closed")),
    notify: async (text) => notices.push(text),
  };
  assert.match(await tool.execute(buy, { ui, logger: { log() {} } }), /needs_confirmation/);
  assert.match(notices[0], /^needs_confirmation: /);
});
