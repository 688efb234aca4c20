"""Many form tasks, each in a fresh context. BENCH_BATCH_SIZE sets how many."""

import csv
import os
import subprocess
from collections import Counter
from pathlib import Path

from tests.support import Site, program

from .rig import WorkerError, attempt
from .table import Table, interleaved, milliseconds

ROUNDS = 1
SIZE = int(os.environ.get("BENCH_BATCH_SIZE", "1000"))
JOBS = [1, 2, 4, 8]
TRIAL_SIZE = min(40, SIZE)
FORM = """<title>New member</title><form method=post action=/save>
<label>Name <input name=name></label><label>Email <input name=email type=email></label>
<label for=plan>Plan</label><select id=plan name=plan><option>Free<option>Team</select>
<button>Save</button></form>"""


def memory_megabytes(pid):
    """The proportional set size of a process, and of all that descend from it."""
    try:
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
        lists = [each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children")]
    except (OSError, IndexError):
        return 0, 0
    return own, own + sum(memory_megabytes(child)[1] for child in " ".join(lists).split())


def ours(rig, memory, *options):
    def run(url, rows, jobs):
        path = rig.home / "rows.csv"
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        goal = 'fill in the form; click "Save"; expect "Saved"'
        flags = ["--url", url, "--goal", goal, "--jobs", str(jobs), "--json", "--restart"]
        command = [program("jevbridge"), "batch", path, *flags, *options]
        marks = {len(rows) * tenths // 10 for tenths in (1, 5, 9)} if memory is not None else ()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=rig.environment(), cwd=rig.home, **pipes) as process:
            for count, _ in enumerate(process.stdout, 1):
                if count in marks:
                    for name, size in zip(
                        memory.columns, memory_megabytes(process.pid), strict=True
                    ):
                        memory.add(f"after {count:,} tasks", name, size)
        if process.returncode:
            raise WorkerError(f"exit code {process.returncode}")

    return run


def script(name):
    def start(rig, _memory):
        worker = rig.node_worker(name)
        return lambda url, rows, jobs: worker.call("batch", url=url, rows=rows, jobs=jobs)

    return start


def each_task(run, size, jobs):
    """Milliseconds a task, provided that the server received every row exactly once."""
    rows = [{"name": f"N{n:05}", "email": f"{n}@example.com", "plan": "Team"} for n in range(size)]
    with Site() as site:
        site.page("/save", "Saved")
        elapsed = milliseconds(run, site.page("/", FORM), rows, jobs)
        received = Counter(tuple(request.form.items()) for request in site.received("/save"))
    if received != Counter(tuple(row.items()) for row in rows):
        raise WorkerError("the server did not receive each row exactly once")
    return elapsed / size


def measure(rig, rounds):
    starters = rig.chosen(
        {
            "jevbridge": ours,
            "jevbridge, reused tabs": lambda rig, _memory: ours(rig, None, "--reuse-tab"),
            "Playwright": script("playwright_batch"),
            "raw CDP": script("raw_cdp"),
        }
    )
    note = "The browser's start is included. Tasks a minute are 60,000 divided by these figures."
    trials = Table(f"{TRIAL_SIZE} forms, by concurrency", "ms a task", list(starters), note, False)
    for name, start in starters.items():
        run = start(rig, None)
        for jobs in JOBS:
            trials.add(f"{jobs} at a time", name, attempt(name, each_task, run, TRIAL_SIZE, jobs))

    best = {n: min(JOBS, key=lambda j, n=n: trials.median(f"{j} at a time", n)) for n in starters}
    chosen = ", ".join(f"{name} {jobs}" for name, jobs in best.items())
    note = f"No model. Each at its best concurrency: {chosen}. Every row arrived exactly once."
    table = Table("A batch of forms", "ms a task", list(starters), note)
    memory = Table("Memory during the batch", "MB", ["jevbridge", "with Chromium"], "PSS.", False)
    runners = {name: start(rig, memory) for name, start in starters.items()}
    for name in interleaved(runners, rounds):
        table.add(
            f"{SIZE:,} forms", name, attempt(name, each_task, runners[name], SIZE, best[name])
        )
    return [trials, table, memory]
