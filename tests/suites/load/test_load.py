import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.standin import Click, Screen, Solution
from tests.support import ROOT, Response, python_environment
from tests.support.processes import descendants_of

from .kinds import kind_of
from .usage import usage_at_rest

WAVES = 10
FORM = """<title>Member</title><form method=post action=/save?n={0}>
<label>Name <input name=name></label><button>Save</button></form><a href=/report?n={0}>Report</a>"""
SHOP = """<title>Shop</title><form method=post action=/save?n={0}>
<p>Total $42.00</p><button>Place order</button></form>"""
# How far the last waves may lie above the third and fourth, by when caches and pools are full.
ALLOWED_GROWTH = {
    "host MB": 2,
    "host descriptors": 2,
    "host threads": 1,
    "Chromium MB": 50,
    "Chromium descriptors": 30,
    "Chromium threads": 15,
    "Chromium processes": 1,
    "temporary files": 20,
    "temporary MB": 5,
}


def serve(site):
    attachment = {"Content-Disposition": "attachment; filename=report.csv"}
    site.route("/form", lambda request: FORM.format(request.query["n"]))
    site.route("/shop", lambda request: SHOP.format(request.query["n"]))
    site.route("/report", lambda request: Response(request.query["n"], headers=attachment))
    site.page("/save", "Saved")


def make_runs(host, runs, temporary):
    """Each run's ending, and the usage after each wave."""
    endings, usages = [], []
    print("\n| runs | seconds | " + " | ".join(ALLOWED_GROWTH) + " |")
    for wave in range(1, WAVES + 1):
        began = time.monotonic()
        print(json.dumps([len(endings), runs * wave // WAVES]), file=host.stdin, flush=True)
        endings += json.loads(host.stdout.readline())
        seconds = time.monotonic() - began
        usages.append(usage_at_rest(host.pid, temporary))
        figures = " | ".join(f"{round(usages[-1][name], 1):g}" for name in ALLOWED_GROWTH)
        print(f"| {len(endings)} | {seconds:.0f} | {figures} |", flush=True)
    return endings, usages


def wrong_runs(endings, site):
    acts = site.received("/save") + site.received("/report")
    arrivals = Counter(int(request.query["n"]) for request in acts)
    for number, (status, reason) in enumerate(endings):
        kind = kind_of(number)
        if status != kind.status or arrivals[number] not in kind.arrivals:
            yield f"run {number} ({kind.name}) arrived {arrivals[number]} times; {status}: {reason}"


def growth(usages):
    for name, allowed in ALLOWED_GROWTH.items():
        early, late = (statistics.mean(u[name] for u in two) for two in (usages[2:4], usages[-2:]))
        if late > early + allowed:
            yield f"{name} grew from {early:.1f} to {late:.1f}"


@pytest.mark.timeout(0)
def test_each_run_happens_once_and_nothing_grows(runs, site, system_one, home, capsys):
    serve(site)
    system_one.knows(Solution(Screen("Member", Click("Save")), done="Saved"))
    command = [sys.executable, "-m", f"{__package__}.host", site.origin]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    # Chromium's socket needs a shorter path than pytest's folders have.
    with tempfile.TemporaryDirectory() as temporary, capsys.disabled():
        environment = python_environment(home, TMPDIR=temporary, **system_one.settings)
        with subprocess.Popen(command, env=environment, cwd=ROOT, **pipes) as host:
            endings, usages = make_runs(host, runs, Path(temporary))
            browser = list(descendants_of(host.pid))
        assert (host.returncode, list(Path(temporary).iterdir())) == (0, [])

    faults = [*wrong_runs(endings, site), *growth(usages)]
    assert not faults, "\n".join(faults)
    commands = (Path(f"/proc/{pid}/cmdline") for pid in browser)
    assert not [each for each in commands if each.exists() and each.read_bytes()]
    downloads = (home / ".local/state/jevbridge/downloads").iterdir()
    wanted = [number for number in range(runs) if kind_of(number).name == "download"]
    assert sorted(int(path.read_text()) for path in downloads) == wanted
