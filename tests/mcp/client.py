"""A small MCP client that shows what is on the wire, in either protocol era."""

import itertools
import json
import queue
import re
import subprocess
import threading

from tests.support import clean_environment, program

STATELESS = "2026-07-28"
YES = {"action": "accept", "content": {"approve": True}}
NO = {"action": "accept", "content": {"approve": False}}


class RpcError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code, self.data = error["code"], error.get("data")


class Result(dict):
    """A tool's structured result, with its `text`, `is_error` and `raw` form."""

    def __init__(self, raw):
        self.raw, self.text = raw, raw["content"][0]["text"]
        self.is_error = raw.get("isError", False)
        if len(raw["content"]) == 1:
            super().__init__(raw.get("structuredContent") or json.loads(self.text))

    def ref(self, label):
        """The ref of the control with this label, in either kind of snapshot."""
        label = re.escape(label)
        found = re.search(rf'\[(\w+) \w+ "{label}"|"{label}".*\[ref=(\w+)\]', self.text)
        assert found, self.text
        return found[1] or found[2]


class Server:
    """A running `jevbridge-mcp`. `person` answers elicitations; without one none is declared."""

    def __init__(self, home, *flags, env=None, version="2025-11-25", person=None, command=None):
        self.process = subprocess.Popen(
            [command or program("jevbridge-mcp"), *flags],
            env=clean_environment(home, **env or {}),
            cwd=home,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.version, self.person = version, person
        self.meta = {}
        self.questions, self.notifications = [], []
        self._ids = itertools.count()
        self._lines, self._early = queue.Queue(), {}
        threading.Thread(target=self._read, daemon=True).start()
        if version not in (STATELESS, None):
            hello = {"protocolVersion": version, "capabilities": self._capabilities()}
            hello["clientInfo"] = {"name": "tests", "version": "1"}
            self.greeting = self.request("initialize", hello)
            self.send({"method": "notifications/initialized"})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.process.stdin.close()
        try:
            assert self.process.wait(60) == 0
        finally:
            self.process.kill()

    def write(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def send(self, message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}))

    def receive(self):
        return json.loads(self._lines.get(timeout=90))

    def begin(self, method, params=None, **meta):
        """Sends a request and gives its id."""
        meta |= self.meta
        if self.version == STATELESS:
            meta["io.modelcontextprotocol/protocolVersion"] = STATELESS
            meta["io.modelcontextprotocol/clientCapabilities"] = self._capabilities()
        number = next(self._ids)
        self.send({"id": number, "method": method, "params": {"_meta": meta, **(params or {})}})
        return number

    def response(self, number):
        while number not in self._early:
            self.handle(self.receive())
        message = self._early.pop(number)
        if "error" in message:
            raise RpcError(message["error"])
        return message["result"]

    def handle(self, message):
        if "method" not in message:
            self._early[message["id"]] = message
        elif "id" not in message:
            self.notifications.append(message)
        elif answer := self._ask(message):
            self.send({"id": message["id"], "result": answer})

    def answered(self, number):
        return number in self._early

    def request(self, method, params=None, **meta):
        result = self.response(self.begin(method, params, **meta))
        while result.get("resultType") == "input_required":
            answers = {key: self._ask(each) for key, each in result["inputRequests"].items()}
            again = {**params, "inputResponses": answers, "requestState": result["requestState"]}
            result = self.response(self.begin(method, again, **meta))
        return result

    def call(self, tool, /, **arguments):
        return Result(self.request("tools/call", {"name": tool, "arguments": arguments}))

    def ok(self, tool, /, **arguments):
        result = self.call(tool, **arguments)
        assert not result.is_error, result.text
        return result

    def _ask(self, request):
        self.questions.append(request)
        return self.person(request["params"]["message"])

    def _capabilities(self):
        return {"elicitation": {"form": {}}} if self.person else {}

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
