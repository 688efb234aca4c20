"""Large pages as an agent meets them: through MCP, or through agent-browser's commands."""

import itertools
import re
import time
from functools import partial

from . import form, mcp
from .rig import WorkerError, attempt
from .snapshot import NATIVE, catalogue
from .table import Table, interleaved, milliseconds

ROUNDS = 5
# The confirmation and the form both come before the catalogue.
FORM_PAGE = form.PAGE.replace(
    'document.body.insertAdjacentHTML("beforeend"', 'event.target.insertAdjacentHTML("afterend"'
) + catalogue(5_000, NATIVE)
SAVED = "Profile saved"
FIELDS = [
    *(("textbox", label, text) for label, text in form.TEXTS.items()),
    ("combobox", "Country", "Ireland"),
    ("checkbox", "Reminders", "true"),
    ("radio", "Team", "true"),
]


class Ours:
    def __init__(self, rig):
        self.call = mcp.Agent(rig.closing(mcp.start(rig, "jevbridge")), rig.home)

    def open(self, url):
        self.call("browser_open", url=url)

    def snapshot(self):
        return self.call("browser_snapshot")

    def fill(self):
        return self.call("browser_run", goal=form.GOAL)


class Playwright:
    def __init__(self, rig):
        self.call = mcp.Agent(rig.closing(mcp.start(rig, "Playwright MCP")), rig.home)
        self.page = ""

    def open(self, url):
        self.page = self.call.page_after(self.call("browser_navigate", url=url), "Catalogue")

    def snapshot(self):
        return self.call("browser_snapshot")

    def fill(self):
        refs = dict(re.findall(r'(?:box|radio|button) "(.*?)".*?\[ref=(\w+)\]', self.page))
        fields = [{"type": t, "name": n, "target": refs[n], "value": v} for t, n, v in FIELDS]
        self.call("browser_fill_form", fields=fields)
        return self.call.page_after(self.call("browser_click", target=refs["Save"]), SAVED)


class AgentBrowser:
    def __init__(self, rig):
        self.run = rig.agent_browser()

    def open(self, url):
        self.run(["open", url])

    def snapshot(self):
        return self.run(["snapshot"])

    def fill(self):
        return self.run(*form.SCRIPT, ["snapshot"])


def fill(contender, url):
    contender.open(url)
    started = time.perf_counter()
    if SAVED not in contender.fill():
        raise WorkerError("its answer does not show the confirmation")
    return (time.perf_counter() - started) * 1000


def measure(rig, rounds):
    site = rig.site()
    kinds = {"jevbridge": Ours, "agent-browser": AgentBrowser, "Playwright MCP": Playwright}
    contenders = {name: kind(rig) for name, kind in rig.chosen(kinds).items()}
    note = "From a loaded page until an answer shows what the page now says. Each keeps its tab."
    filled = Table("Eight-step form on a 5,000-node page, for an agent", "ms", list(kinds), note)
    for turn, name in enumerate(interleaved(contenders, rounds + 1)):
        elapsed = form.judged(site, name, partial(fill, contenders[name]), FORM_PAGE)
        if turn >= len(contenders):  # The first round warms up.
            filled.add("form", name, elapsed)

    note = "jevbridge reads the whole page, and answers with its first part."
    snapshots = Table("Snapshot for an agent", "ms", list(kinds), note)
    numbers = itertools.count()
    for nodes in (5_000, 50_000):
        for name in interleaved(contenders, rounds):
            contenders[name].open(site.page(f"/{next(numbers)}", catalogue(nodes, NATIVE)))
            elapsed = attempt(name, milliseconds, contenders[name].snapshot)
            snapshots.add(f"{nodes:,} nodes", name, elapsed)
    return [filled, snapshots]
