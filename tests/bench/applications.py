"""Everyday jobs in real applications, against a Playwright script.

BENCH_JOBS names sets or jobs, with commas between: "first", "gitea.edit_profile". By default, all.
"""

import contextlib
import importlib
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from tests.suites.real_apps import apps

from .application_jobs import SETS
from .rig import WorkerError, attempt, completed
from .table import Table, interleaved

ROUNDS = 5
IDLE_SECONDS = 0.3
VIEWPORT = {"width": 1280, "height": 800}
NOTE = (
    "In a warm browser, from asking for a fresh, signed-in context until it is closed. No model "
    "and no verifiers. The application judges every run, and each contender's first is not timed."
)


def ours(rig):
    engine = rig.engine()

    def run(_entry, job, start):
        started = time.perf_counter()
        outcome = engine.run_task(**start, goal=job.goal, values=job.values, allow_risky=True)
        elapsed = (time.perf_counter() - started) * 1000
        completed(outcome)
        return elapsed, outcome.final_url

    return run


def playwright(rig):
    worker = rig.node_worker("playwright_applications")
    worker.call("launch")

    def run(entry, _job, start):
        context = {"storageState": start["storage_state"], "viewport": start["viewport"]}
        reply = worker.call("job", url=start["url"], script=entry.script, **context)
        return reply["ms"], reply["result"]

    return run


def chosen_sets():
    wanted = set(filter(None, os.environ.get("BENCH_JOBS", "").split(","))) or set(SETS)
    known = [*SETS, *(entry.name for entries in SETS.values() for entry in entries)]
    if unknown := wanted - set(known):
        sys.exit(f"bench: BENCH_JOBS names {', '.join(unknown)}; choose from {', '.join(known)}")
    return {
        title: [entry for entry in entries if wanted & {title, entry.name}]
        for title, entries in SETS.items()
    }


@contextlib.contextmanager
def installation(module):
    # Not in the rig's folder, which an application that is not root could not enter.
    with (
        tempfile.TemporaryDirectory(prefix="bench-app-") as folder,
        module.start(Path(folder)) as app,
    ):
        yield app


def judged(run, entry, job, app, state):
    """The time of one run, if the application agrees that the job was done. Then undoes it."""
    url = app.url + job.path.format_map(app.ids)
    if job.judge(app, url):
        sys.exit(f"bench: {entry.name} is done before its run, so its undo is wrong")
    time.sleep(IDLE_SECONDS)
    try:
        elapsed, url = run(entry, job, {"url": url, "storage_state": state, "viewport": VIEWPORT})
        # Asked once, so that a contender that left before its save was made fails.
        if not job.judge(app, url):
            raise WorkerError("the application says that the job was not done")
        return elapsed
    finally:
        entry.undo(app)


def measure(rig, rounds):
    sets = chosen_sets()
    starters = rig.chosen({"jevbridge": ours, "Playwright": playwright})
    runners = {name: start(rig) for name, start in starters.items()}
    state = rig.home / "state.json"
    tables = []
    for title, entries in sets.items():
        table = Table(f"Real applications, {title} set", "ms", list(runners), NOTE)
        tables.append(table)
        for application in dict.fromkeys(entry.application for entry in entries):
            module = importlib.import_module(f"{apps.__name__}.{application}")
            jobs = {f"{application}.{job.name}": job for job in module.JOBS}
            with installation(module) as app:
                state.write_text(json.dumps(app.storage_state()))
                for entry in (each for each in entries if each.application == application):
                    case = (entry, jobs[entry.name], app, str(state))
                    for turn, name in enumerate(interleaved(runners, rounds + 1)):
                        elapsed = attempt(f"{name} on {entry.name}", judged, runners[name], *case)
                        # The first round warms the browser, and the server's templates.
                        if turn >= len(runners):
                            table.add(entry.name, name, elapsed)
    return tables
