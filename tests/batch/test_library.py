"""Batches and ledgers without the command line."""

import asyncio
import subprocess
import sys
import threading

import pytest

import jevbridge
from tests.support.product import python_environment

from .fixtures import FORM, GOAL

HOST = """
import sys, jevbridge
url, goal, *names = sys.argv[1:]
tasks = [{"values": {"full_name": name, "zip": "1"}} for name in names]
jevbridge.Engine().run_batch(tasks, task={"url": url, "goal": goal}, name="people", jobs=1)
"""


def people(*names):
    return [{"values": {"full_name": name, "zip": "1"}} for name in names]


def test_a_killed_program_goes_on_and_repeats_nothing(batches, site, home, make_engine):
    release = threading.Event()
    site.route("/save", lambda r: "Saved" if r.form["name"] != "sent" or release.wait() else "")
    names = ["done", "sent", "last"]
    command = [sys.executable, "-c", HOST, batches.url, GOAL, *names]
    batches.processes.append(host := subprocess.Popen(command, env=python_environment(home)))
    site.wait_for("/save", timeout=90, count=2)
    host.kill()
    host.wait()
    release.set()

    events = []
    task = {"url": batches.url, "goal": GOAL}
    result = make_engine().run_batch(
        people(*names), task=task, name="people", on_event=events.append
    )
    assert [(o.index, o.status, o.resumed, o.may_have_acted) for o in result.outcomes] == [
        (0, "completed", True, False),
        (1, "cancelled", True, True),
        (2, "completed", False, False),
    ]
    assert (result.finished, result.total, result.completed) == (True, 3, 2)
    assert [event.outcome for event in events if event.outcome] == result.outcomes
    assert [name for name, _ in batches.saved()] == sorted(names)


def test_a_batch_whose_result_was_not_taken_is_not_over(batches, make_engine):
    def fail(event):
        if event.outcome:
            raise OSError("no room for the outcome")

    engine, task = make_engine(), {"url": batches.url, "goal": GOAL}
    with pytest.raises(OSError, match="no room"):
        engine.run_batch(people("Al"), task=task, on_event=fail)
    assert engine.run_batch(people("Al"), task=task).outcomes[0].resumed
    assert batches.saved() == [("Al", "1")]


def test_closing_an_engine_ends_its_batch(site, home):
    release = threading.Event()
    site.route("/", lambda _: release.wait() and FORM)

    async def main():
        engine = jevbridge.AsyncEngine(environment=python_environment(home))
        task = {"url": site.url("/"), "goal": GOAL}
        batch = asyncio.create_task(engine.run_batch(people("Al", "Bo"), task=task, jobs=1))
        await asyncio.to_thread(site.wait_for, "/", timeout=90)
        await engine.close()
        return await batch

    result = asyncio.run(main())
    release.set()
    assert (result.finished, [each.status for each in result.outcomes]) == (False, ["cancelled"])


def test_a_ledger_serves_a_caller_that_runs_the_tasks_itself(make_engine):
    def turns(engine, names):
        ledger = {"ledgerId": engine.request("ledger.open", {"name": "own"})["ledgerId"]}
        return ledger, [
            engine.request("ledger.begin", ledger | {"task": t}) for t in people(*names)
        ]

    first = make_engine()
    ledger, (done, _) = turns(first, ["done", "lost"])
    first.request("ledger.end", ledger | done | {"outcome": {"status": "completed"}})
    with pytest.raises(jevbridge.UsageError, match="another program"):
        make_engine().request("ledger.open", {"name": "own"})
    first.close()
    _, (done, lost, new) = turns(make_engine(), ["done", "lost", "new"])
    assert done["outcome"] == {"status": "completed", "resumed": True}
    assert lost["outcome"]["mayHaveActed"]
    assert list(new) == ["key"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"jobs": 0}, "jobs must be"), ({"jbos": 1}, '"jobs"'), ({}, "holds no task")],
)
def test_what_cannot_be_a_batch_raises(engine, options, complaint):
    with pytest.raises(jevbridge.UsageError, match=complaint):
        engine.run_batch([], **options)
