// relay.cjs ERA COMMAND...: makes each line's tool call through the official TypeScript client.

const { createInterface } = require("node:readline");

const [era, command, ...args] = process.argv.slice(2);
const identity = { name: "relay", version: "1" };
const capabilities = { elicitation: { form: {} } };
const server = { command, args, env: process.env };
let asked = 0;
let progress = 0;
const options = { onprogress: () => progress++, timeout: 120_000 };

async function agree() {
  asked++;
  return { action: "accept", content: { approve: true } };
}

async function withHandshake() {
  const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
  const { ElicitRequestSchema } = require("@modelcontextprotocol/sdk/types.js");
  const client = new Client(identity, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, agree);
  await client.connect(new StdioClientTransport(server));
  return [client, (call) => client.callTool(call, undefined, options)];
}

async function stateless() {
  const { Client } = require("@modelcontextprotocol/client");
  const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");
  const versionNegotiation = { mode: { pin: "2026-07-28" } };
  const client = new Client(identity, { capabilities, versionNegotiation });
  client.setRequestHandler("elicitation/create", agree);
  await client.connect(new StdioClientTransport(server));
  return [client, (call) => client.callTool(call, options)];
}

async function main() {
  const [client, callTool] = await (era === "stateless" ? stateless() : withHandshake());
  console.log(JSON.stringify((await client.listTools()).tools.map((tool) => tool.name)));
  for await (const line of createInterface({ input: process.stdin })) {
    const result = await callTool(JSON.parse(line));
    console.log(JSON.stringify({ result, asked, progress }));
  }
  await client.close();
}

main();
