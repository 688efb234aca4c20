"""Speaks both wire formats, writes each request into a folder, and waits there for its reply."""

import base64
import hashlib
import itertools
import json
import re
import subprocess

from tests.standin import chat, system_one
from tests.suites.real_apps.hosting import pip_install
from tests.support import Response, Site

HOUR_MS = 3_600_000
TO_PNG = "import sys, PIL.Image; PIL.Image.open(sys.stdin.buffer).save(sys.argv[1])"
REF = re.compile(r"(f\d+)?e\d+")


def _lines(name, value):
    if isinstance(value, dict):
        return [line for key, each in value.items() for line in _lines(f"{name}.{key}", each)]
    if isinstance(value, list):
        return [f"{name}:", *(f"  {each}" for each in value)] if value else []
    return [f"{name}: " + str(value).strip().replace("\n", "\n  ")]


def system_one_text(body):
    """An option has only what the request has not yet said of it; ^ is as for the one before."""
    lines = [line for name, value in body["state"].items() for line in _lines(name, value)]
    said = dict(each[1:].split("] ", 1) for each in body["state"].get("elements", []))
    for name, question in body["questions"].items():
        options, previous = [], None
        for label, text in question["criteria"].items():
            known = said.get(label, "")
            known = known if known == text or REF.fullmatch(label) else ""
            rest = text.removeprefix(known).removeprefix("the text").strip(", ")
            options.append(f"[{label}]{'^' if rest and rest == previous else rest}")
            said[label], previous = text, rest
        lines.append(f"? {name}: {question['instructions']} {' '.join(options)}")
    return "\n".join(lines)


def _signature(tool):
    schema = tool["parameters"]
    parameters = [
        name
        + "?" * (name not in schema["required"])
        + (f": {'|'.join(each['enum'])}" if "enum" in each else "")
        + (f" ({each['description']})" if "description" in each else "")
        for name, each in schema["properties"].items()
    ]
    return f"{tool['name']}({', '.join(parameters)}) {tool['description']}"


def chat_texts(body, keep_image):
    """What stays the same from request to request, and the rest."""
    standing, _, task = body["messages"][0]["content"].partition("\n\n")
    tools = [_signature(tool["function"]) for tool in body.get("tools", [])]
    lines = [task] if task else []
    for message in body["messages"][1:]:
        content = message["content"] or ""
        if isinstance(content, list):
            content = " ".join(
                part.get("text") or keep_image(part["image_url"]["url"]) for part in content
            )
        calls = [each["function"] for each in message.get("tool_calls", [])]
        content += "; ".join(f"{each['name']} {each['arguments']}" for each in calls)
        lines.append(f"{message['role']}: {content}")
    return "\n".join([standing, *tools]), "\n".join(lines)


class Relay(Site):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self._numbers = itertools.count(1)
        self.route(system_one.PATH, self._serve)
        self.route(chat.PATH, self._serve)

    def settings(self, mode):
        """Only the model of that mode, so that it takes every step and also judges."""
        common = {"JEVBRIDGE_PLAIN": "0", "JEVBRIDGE_SESSION_TTL_MS": HOUR_MS}
        if mode == "fast":
            return common | {"TYPESAFE_BASE_URL": self.origin, "JEV_TIMEOUT_MS": HOUR_MS}
        agent = {"BASE_URL": self.url("/v1"), "MODEL": "relay", "TIMEOUT_MS": HOUR_MS}
        return common | {f"JEVBRIDGE_AGENT_{name}": value for name, value in agent.items()}

    def _serve(self, request):
        stem = self.folder / f"{next(self._numbers):04}"
        body = request.json
        stem.with_suffix(".json").write_text(json.dumps(body))
        text = system_one_text(body) if "questions" in body else self._chat_text(body, stem)
        stem.with_suffix(".part").write_text(text)
        stem.with_suffix(".part").rename(stem.with_suffix(".txt"))
        while not stem.with_suffix(".reply").exists():
            if self.closed.wait(0.2):
                return Response("The relay has closed", 503)
        return json.loads(stem.with_suffix(".reply").read_text())

    def _chat_text(self, body, stem):
        def keep_image(url):
            """As PNG, which every answerer can view."""
            png, jpeg = stem.with_suffix(".png"), base64.b64decode(url.partition(",")[2])
            python = pip_install("pillow==11.3.0") / "python"
            subprocess.run([python, "-c", TO_PNG, png], input=jpeg, check=True)
            return f"(view {png})"

        standing, rest = chat_texts(body, keep_image)
        name = hashlib.sha256(standing.encode()).hexdigest()[:4]
        (self.folder / f"{name}.standing").write_text(standing)
        return f"standing instructions: {name}\n{rest}"
