// node http2_server.cjs KEY CERTIFICATE ENDING: prints its port, and then each POST that it gets.
// The first is never answered: the connection carries another reply, and ends as ENDING says.
// If ENDING is a number, the first is answered with that status instead.

const { readFileSync } = require("node:fs");
const http2 = require("node:http2");
const net = require("node:net");

const [key, certificate, ending] = process.argv.slice(2);
const PAGE = `<link rel=icon href=data:,><script>new EventSource("/news")</script>
  <button onclick="fetch('/order', {method: 'POST'}); document.body.append('Fine')">
  Place order</button>`;

const server = http2.createSecureServer({
  key: readFileSync(key),
  cert: readFileSync(certificate),
});
let news;
let dropped = false;
let drop;

server.on("stream", (stream, headers) => {
  stream.on("error", () => {});
  const path = headers[":path"];
  if (path === "/order") console.log("POST /order");
  if (path === "/news") {
    news = stream;
    stream.respond({ "content-type": "text/event-stream" });
  } else if (path === "/order" && /^\d+$/.test(ending)) {
    stream.respond({ ":status": dropped ? 200 : Number(ending) });
    dropped = true;
    stream.end();
  } else if (path === "/order" && !dropped) {
    dropped = true;
    drop();
    news.write(`data: ${"news ".repeat(400)}\n\n`);
  } else {
    stream.respond({ "content-type": "text/html" });
    stream.end(PAGE);
  }
});

// In front of the server, where the bytes on the wire can be cut.
const front = net.createServer((browser) => {
  const behind = net.connect(server.address().port, "127.0.0.1");
  let dropping = false;
  for (const socket of [browser, behind]) socket.on("error", () => {});
  browser.on("data", () => (drop = () => (dropping = true))).pipe(behind);
  behind.on("data", (bytes) => {
    if (!dropping || bytes.length < 1000) return browser.write(bytes);
    if (ending === "close") return browser.end(bytes);
    const sent = ending === "cut" ? bytes.subarray(0, 500) : bytes;
    return browser.write(sent, () => setTimeout(() => browser.resetAndDestroy(), 20));
  });
});
server.listen(0, "127.0.0.1", () => {
  front.listen(0, "127.0.0.1", () => console.log(front.address().port));
});
