"""Nine actions and a check over three screens, through jevbridge-mcp and through Playwright MCP."""

import json
import re
import time

from tests.mcp.client import Server
from tests.sites.wizard import JOURNEY
from tests.support import npm_install

from .rig import WorkerError, attempt
from .table import Table, interleaved

ROUNDS = 3
PEER = "@playwright/mcp@0.0.88"
DONE = JOURNEY.solution.done

# Each screen's fields, as kind, label and value, and its button.
SCREENS = [
    (
        [("textbox", "Project name", "Orrery"), ("textbox", "Contact email", "ada@example.com")],
        "Next",
    ),
    ([("combobox", "Region", "Europe"), ("radio", "Medium", "true")], "Continue"),
    (
        [("checkbox", "Nightly backups", "true"), ("textbox", "Cost centre", "CC-1843")],
        "Create project",
    ),
]


class Agent:
    """Counts what a model would have to ask for, and read."""

    def __init__(self, server, home):
        self.server, self.home = server, home
        self.calls = self.read = self.wire = 0

    def __call__(self, tool, **arguments):
        result = self.server.request("tools/call", {"name": tool, "arguments": arguments})
        text = "".join(part["text"] for part in result["content"])
        if result.get("isError"):
            raise WorkerError(text)
        return self._count(text, json.dumps(result, separators=(",", ":"), ensure_ascii=False))

    def page_after(self, answer, wanted):
        """Playwright MCP names a file with the page, which a host reads in a call of its own."""
        if saved := re.search(r"\[Snapshot\]\((.*?)\)", answer):
            page = (self.home / saved[1]).read_text()
            answer = self._count(page, page)
        return answer if wanted in answer else self("browser_snapshot")

    def _count(self, text, sent):
        self.calls += 1
        self.read += len(text.encode())
        self.wire += len(sent.encode())
        return text


def steps_of(fields, button):
    forms = {"textbox": 'type "{1}" into "{0}"', "combobox": 'select "{1}" in "{0}"'}
    steps = [forms.get(kind, 'check "{0}"').format(*rest) for kind, *rest in fields]
    return "\n".join([*steps, f'click "{button}"'])


def by_screen(agent, url):
    agent("browser_open", url=url)
    *earlier, last = (steps_of(*screen) for screen in SCREENS)
    for goal in earlier:
        agent("browser_run", goal=goal)
    return agent("browser_run", goal=f'{last}\nexpect "{DONE}"')


def at_once(agent, url):
    agent("browser_open", url=url)
    steps = "\n".join(steps_of(*screen) for screen in SCREENS)
    return agent("browser_run", goal=f'{steps}\nexpect "{DONE}"')


def playwright(agent, url):
    answer = agent("browser_navigate", url=url)
    for fields, button in SCREENS:
        refs = dict(re.findall(r'"(.*?)".*?\[ref=(\w+)\]', agent.page_after(answer, button)))
        form = [{"type": t, "name": n, "target": refs[n], "value": v} for t, n, v in fields]
        agent("browser_fill_form", fields=form)
        answer = agent("browser_click", target=refs[button])
    return agent.page_after(answer, DONE)


def start(rig, name):
    if name.startswith("jevbridge"):
        env = {"JEVBRIDGE_CHROME_EXECUTABLE": rig.chromium}
        return Server(rig.home, "--headless", "--allow-private", "localhost", env=env)
    flags = ["--headless", "--isolated", "--executable-path", rig.chromium]
    return Server(rig.home, *flags, command=npm_install(PEER) / "node_modules/.bin/playwright-mcp")


def measure(rig, rounds):
    ways = {
        "jevbridge, a run a screen": by_screen,
        "jevbridge, steps known": at_once,
        "Playwright MCP": playwright,
    }
    ways = rig.chosen(ways)
    note = (
        f"Scripted, with no model, in a running browser. {PEER} fills each screen in one call, and"
        " each page that it saves to a file is read once."
    )
    calls = Table("Over MCP: calls", "calls", list(ways), note, is_charted=False)
    lists, read, wire = (
        Table(f"Over MCP: {what}", "bytes", list(ways), is_charted=False)
        for what in ("the tool list", "text that a model reads", "results on the wire")
    )
    times = Table("Over MCP: time", "ms", list(ways))
    servers = {name: rig.closing(start(rig, name)) for name in ways}
    for name, server in servers.items():
        listed = json.dumps(server.request("tools/list"), separators=(",", ":"))
        lists.add("default tools", name, len(listed.encode()))
        attempt(name, ways[name], Agent(server, rig.home), JOURNEY.mount(rig.site()))
    for name in interleaved(ways, rounds):
        site, agent = rig.site(), Agent(servers[name], rig.home)
        url, started = JOURNEY.mount(site), time.perf_counter()
        last = attempt(name, ways[name], agent, url)
        elapsed = (time.perf_counter() - started) * 1000
        good = last and DONE in last and JOURNEY.succeeded(site)
        calls.add("journey", name, agent.calls if good else None)
        read.add("journey", name, agent.read if good else None)
        wire.add("journey", name, agent.wire if good else None)
        times.add("journey", name, elapsed if good else None)
    return [calls, read, wire, lists, times]
