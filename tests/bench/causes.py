"""What a coding agent must call and read to find the cause of a planted bug."""

import json
import re

from tests.support import Response

from .mcp import PEER, Agent, start
from .rig import attempt
from .table import Table, interleaved

ROUNDS = 3

PAGE = """<title>Profile</title><link rel=stylesheet href=/app.css><h1>Your profile</h1>
<label>Name <input value=Ada></label> <button onclick="save()">Save</button> <p id=note></p>
<script src=/app.js></script>"""
SCRIPT = """console.info("app started");
for (const part of ["session", "flags", "news"]) fetch(`/api/${part}`);
async function save() {
  %s
}"""

# The body of `save`, where its cause is to be looked for, and the words that give it away.
BUGS = {
    "a rejected POST": (
        """const answer = await fetch("/api/profile", { method: "POST", body: '{"name": "Ada"}' });
  await answer.json();
  note.textContent = answer.ok ? "Saved" : "Something went wrong";""",
        "/api/profile",
        ["birthday is required"],
    ),
    "an exception": (
        "note.textContent = window.user.name;",
        "console",
        ["reading 'name'", "app.js"],
    ),
    "a logged object": (
        """console.error("cannot save", { code: "E_QUOTA", limit: 20 });
  note.textContent = "Something went wrong";""",
        "console",
        ["E_QUOTA"],
    ),
    "a wrong key in a 200": (
        """note.textContent = "Saved, " + (await (await fetch("/api/user")).json()).userName;""",
        "/api/user",
        ["user_name"],
    ),
}


def mount(site, body):
    def serve(path, text, kind="application/json", status=200):
        site.route(path, lambda _: Response(text, status=status, headers={"Content-Type": kind}))

    serve("/app.js", SCRIPT % body, "text/javascript")
    serve("/app.css", "body { margin: 2em }", "text/css")
    serve("/favicon.ico", "", "image/x-icon")
    serve("/api/profile", json.dumps({"error": "birthday is required"}), status=422)
    serve("/api/user", json.dumps({"id": 7, "user_name": "Ada"}))
    for part in ("session", "flags", "news"):
        serve(f"/api/{part}", "{}")
    return site.page("/", PAGE)


# Each yields the answers to the fewest calls that lead to the cause.


def jevbridge(agent, url, where):
    yield agent("browser_open", url=url)
    yield agent("browser_run", goal='click "Save"')
    if where == "console":
        yield agent("browser_console")
    else:
        yield (listed := agent("browser_network", search=where))
        yield agent("browser_network", requestId=re.search(rf"(?m)^(\w+) .*{where}", listed)[1])


def playwright(agent, url, where):
    yield agent("browser_navigate", url=url)
    yield agent("browser_click", target='role=button[name="Save"]')
    if where == "console":
        yield agent("browser_console_messages", level="error")
    else:
        yield (listed := agent("browser_network_requests", static=False, filter=where))
        index = int(re.search(rf"(?m)^(\d+)\. .*{where}", listed)[1])
        yield agent("browser_network_request", index=index, part="response-body")


def finds(answers, words):
    return any(all(word in answer for word in words) for answer in answers)


def measure(rig, rounds):
    ways = rig.chosen({"jevbridge": jevbridge, "Playwright MCP": playwright})
    note = (
        "Scripted, with no model. In a fresh browser each opens the page, clicks the button by its"
        " name, and asks its most direct tool until an answer holds the cause. Both know where to"
        f" look. The snapshot files that {PEER} names are not read."
    )
    calls = Table("Finding a cause: calls", "calls", list(ways), note, is_charted=False)
    read = Table("Finding a cause: text that a model reads", "bytes", list(ways), is_charted=False)
    servers = {name: rig.closing(start(rig, name)) for name in ways}
    for bug, (body, where, words) in BUGS.items():
        for name in interleaved(ways, rounds):
            agent = Agent(servers[name], rig.home)
            found = attempt(name, finds, ways[name](agent, mount(rig.site(), body), where), words)
            calls.add(bug, name, agent.calls if found else None)
            read.add(bug, name, agent.read if found else None)
            agent("browser_close")
    return [calls, read]
