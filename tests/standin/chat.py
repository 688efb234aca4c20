"""A stand-in for a chat model. It is not a model: it plays a script. It finds its targets by their
labels in the request alone, and refuses the conversations that real servers refuse."""

import json
import re
from dataclasses import dataclass

from tests.support import Response

PATH = "/v1/chat/completions"
KEY = "stand-in-chat-key"

# The benchmark's latencies, in seconds.
AGENT_LATENCY = 2.0
TEXT_LATENCY = 0.46

CONTROL = re.compile(r'^\[(\w+)\] (\S+) "(.*?)"(,.*)?$', re.M)
BOX = re.compile(r"at x=(-?\d+) y=(-?\d+), (\d+) by (\d+)")


class Asked:
    """One request."""

    def __init__(self, body):
        self.body = body
        self.messages = body["messages"]
        self.tools = {tool["function"]["name"]: tool["function"] for tool in body.get("tools", [])}
        parts = [part for each in self.messages for part in _parts(each)]
        self.images = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
        self.text = "\n".join(part["text"] for part in parts if part["type"] == "text")
        self.page = self.text.rpartition("<untrusted_page>\n")[2]

    @property
    def purpose(self):
        if self.tools:
            return "agent"
        if "\nTask B: " in self.text:
            return "verify"
        return "extract" if "\nSchema: " in self.text else "write"

    @property
    def results(self):
        """What the last turn's calls were answered with."""
        last = max(at for at, each in enumerate(self.messages) if each["role"] == "assistant")
        return [each["content"] for each in self.messages[last:] if each["role"] == "tool"]

    def control(self, label, near=""):
        """The ref and remarks of the one control with this label."""
        for text in (self.page, self.text):
            lines = [each for each in CONTROL.findall(text) if each[2] == label and near in each[3]]
            if found := {ref: remarks for ref, _, _, remarks in lines}:
                break
        if len(found) != 1:
            raise LookupError(f"{len(found)} controls are called {label!r}")
        return found.popitem()


@dataclass
class Call:
    """A tool call. `on` is the label of its `ref`; `at` is a point, as shares of that control's
    width and height, which can be found only with a screenshot. `raw` replaces the arguments."""

    name: str
    on: str | None
    near: str
    at: tuple | None
    raw: object
    arguments: dict

    def wire(self, asked, number):
        arguments = dict(self.arguments)
        if self.at:
            if not asked.images:
                raise LookupError("there is no screenshot to aim by")
            x, y, width, height = map(int, BOX.search(asked.control(self.on)[1]).groups())
            arguments |= {"x": x + self.at[0] * width, "y": y + self.at[1] * height}
        elif self.on:
            key = "field" if self.name == "give_up" else "ref"
            arguments[key] = asked.control(self.on, self.near)[0]
        spelt = json.dumps(arguments) if self.raw is None else self.raw
        function = {"name": self.name, "arguments": spelt}
        return {"id": f"call_{number}", "type": "function", "function": function}


def call(name, on=None, *, near="", at=None, raw=None, **arguments):
    return Call(name, on, near, at, raw, arguments)


def finding(evidence="", achieved=True, confidence=0.95, missing=""):
    return {
        "evidence": evidence,
        "missing": missing,
        "achieved": achieved,
        "confidence": confidence,
    }


def error(status, message, headers=None):
    return Response({"error": {"message": message, "code": status}}, status, headers)


class ChatModel:
    """Mounts itself on `server`. An answer is a `call`, a list of calls, text, a dict to send as
    JSON text, a `Response`, or a function from `Asked` to one of those."""

    def __init__(self, server, latency=False):
        self.server = server
        self.endpoint = server.route(PATH, self._serve)
        self.asked = []
        self.usage = {}
        self._latency = latency
        self._scripts = {}

    @property
    def as_agent(self):
        return self._settings("JEVBRIDGE_AGENT_MODEL", "JEVBRIDGE_AGENT_")

    @property
    def as_text_model(self):
        return self._settings("TEXT_MODEL", "TEXT_MODEL_")

    def answers(self, purpose, *answers):
        """One answer for each coming request of that purpose; the last is repeated."""
        self._scripts[purpose] = list(answers)

    def acts(self, *turns):
        self.answers("agent", *turns)

    def writes(self, **texts):
        """Text by the field's label, with "_" for a space."""
        texts = {label.replace("_", " "): text for label, text in texts.items()}

        def fields(asked):
            return {ref: texts.get(label) for ref, _, label, _ in CONTROL.findall(asked.page)}

        self.answers("write", fields)

    def confirms(self, evidence):
        """Verifies a page that shows `evidence`."""

        def judge(asked):
            shown = evidence in asked.page
            return {"A": finding(evidence * shown, shown), "B": finding(achieved=False)}

        self.answers("verify", judge)

    def requests(self, purpose):
        return [each for each in self.asked if each.purpose == purpose]

    def _settings(self, model, prefix):
        base = self.server.url("/v1")
        address = {f"{prefix}BASE_URL": base, f"{prefix}API_KEY": KEY}
        return address | {model: "stand-in", "JEVBRIDGE_PLAIN": "0"}

    def _serve(self, request):
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return error(401, "Incorrect API key provided")
        if fault := _fault_in(request.json["messages"]):
            return error(400, fault)
        asked = Asked(request.json)
        self.asked.append(asked)
        if self._latency:
            self.server.closed.wait(AGENT_LATENCY if asked.tools else TEXT_LATENCY)
        script = self._scripts.get(asked.purpose) or [error(400, f"no script to {asked.purpose}")]
        answer = script.pop(0) if len(script) > 1 else script[0]
        try:
            answer = answer(asked) if callable(answer) else answer
            return answer if isinstance(answer, Response) else self._reply(asked, answer)
        except LookupError as missing:
            return error(400, f"the stand-in cannot follow its script: {missing}")

    def _reply(self, asked, answer):
        message = {"role": "assistant", "content": None}
        if isinstance(answer, Call | list):
            calls = answer if isinstance(answer, list) else [answer]
            message["tool_calls"] = [
                each.wire(asked, f"{len(self.asked)}_{at}") for at, each in enumerate(calls)
            ]
        else:
            message["content"] = answer if isinstance(answer, str) else json.dumps(answer)
        usage = {"prompt_tokens": len(asked.text) // 4, "completion_tokens": 40} | self.usage
        finish = "tool_calls" if "tool_calls" in message else "stop"
        return {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


def _parts(message):
    content = message["content"] or ""
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _fault_in(messages):
    """Why a strict server would refuse this conversation."""
    unanswered = []
    for message in messages:
        if message["role"] == "tool":
            if message["tool_call_id"] not in unanswered or not isinstance(message["content"], str):
                return "a tool message must be text, in answer to a tool call"
            unanswered.remove(message["tool_call_id"])
            continue
        if unanswered:
            break
        for each in message.get("tool_calls", []):
            unanswered.append(each["id"])
            try:
                json.loads(each["function"]["arguments"])
            except (TypeError, ValueError):
                return "a tool call's arguments must be JSON text"
    return "each tool call must be followed by a tool message" if unanswered else None
