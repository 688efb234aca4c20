"""The time to a first look at a page, and the memory of the controlling process."""

import re
import subprocess
import time
from pathlib import Path

from tests.support import program

from .form import GOAL, PAGE, SCRIPT
from .rig import AgentBrowser
from .table import Table, interleaved, milliseconds

ROUNDS = 5

ROW = '<tr><td><b>Item {0}</b><td><a href="/{0}">Details {0}</a><td><u>In stock</u><td><i>{0}</i>'
LARGE_PAGE = f"<!doctype html><table>{''.join(map(ROW.format, range(3850)))}</table><p>The end"


def first_look_jevbridge(rig, url):
    started = time.perf_counter()
    engine = rig.engine()
    engine.open(url).observe()
    elapsed = time.perf_counter() - started
    engine.close()
    return elapsed * 1000


def first_look_worker(rig, url, name):
    worker = rig.node_worker(name)
    calls = [worker.call("launch"), worker.call("open", url=url), worker.call("snapshot")]
    worker.close()
    return sum(call["ms"] for call in calls)


def first_look_agent_browser(rig, url):
    browser = AgentBrowser(rig)
    elapsed = milliseconds(browser, ["open", url], ["snapshot"])
    browser.close()
    return elapsed


def peak_mebibytes(pid):
    """None once the process has exited."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else None


def memory_jevbridge(rig, url, is_form):
    goal = GOAL if is_form else 'expect "The end"'
    command = [program("jevbridge"), "run", "--json", "--url", url, "--goal", goal]
    process = subprocess.Popen(
        command, env=rig.environment(), cwd=rig.home, stdout=subprocess.DEVNULL
    )
    peak = None
    while latest := peak_mebibytes(process.pid):
        peak = latest
        time.sleep(0.005)
    return None if process.wait() else peak


def memory_playwright(rig, url, is_form):
    worker = rig.node_worker("playwright")
    worker.call("launch")
    worker.call("open", url=url)
    worker.call("run" if is_form else "snapshot", script=SCRIPT)
    peak = peak_mebibytes(worker.process.pid)
    worker.close()
    return peak


def memory_agent_browser(rig, url, is_form):
    browser = AgentBrowser(rig)
    browser(["open", url], *(SCRIPT if is_form else [["snapshot"]]))
    peak = peak_mebibytes(browser.pid)
    browser.close()
    return peak


def measure(rig, rounds):
    site = rig.site()
    form, large = site.page("/", PAGE), site.page("/large", LARGE_PAGE)
    looks = {
        "jevbridge": lambda: first_look_jevbridge(rig, form),
        "agent-browser": lambda: first_look_agent_browser(rig, form),
        "Playwright": lambda: first_look_worker(rig, form, "playwright"),
        "raw CDP": lambda: first_look_worker(rig, form, "raw_cdp"),
    }
    start = Table(
        "Cold start to first observation",
        "ms",
        list(looks),
        "With no browser running. Loading Python, Node or a library is not counted.",
    )
    for name in interleaved(rig.chosen(looks), rounds):
        start.add("small page", name, looks[name]())

    peaks = {
        "jevbridge": memory_jevbridge,
        "agent-browser": memory_agent_browser,
        "Playwright": memory_playwright,
    }
    note = "Peak resident memory without Chromium: the CLI, the daemon, and Node. One run each."
    memory = Table("Memory", "MiB", list(peaks), note)
    for name, peak in rig.chosen(peaks).items():
        memory.add("eight-step form", name, peak(rig, form, True))
        memory.add("one look at 50,000 nodes", name, peak(rig, large, False))
    return [start, memory]
