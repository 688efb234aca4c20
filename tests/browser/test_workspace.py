"""Which audit logs leave the workspace in time, and that nothing else does."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.batch.fixtures import FORM, GOAL
from tests.support import Response, new_engine

PAGE = """<title>Desk</title><a href=/report>Report</a> <a href=/next>Next</a>
<form method=post action=/order><p>Total $42.00</p><button>Place order</button></form>"""
ROUTINE = 'click "Next"; expect url "/next"'
ORDER = 'click "Place order"; expect url "/order"'


def run_id(log):
    return log.stem.removeprefix("audit-")


class Workspace:
    def __init__(self, folder, engine, url):
        self.folder, self.engine, self.url = folder, engine, url
        self.calendar = folder / ".expiring"

    def run(self, goal=ROUTINE, **task):
        return Path(self.engine.run_task(self.url, goal, **task).audit_log_path)

    def add_routine_logs(self, count, days_left=30):
        day = self.calendar / str(int(time.time() // 86400) + days_left)
        day.mkdir(parents=True, exist_ok=True)
        logs = [self.folder / f"audit-{os.urandom(8).hex()}.jsonl" for _ in range(count)]
        for log in logs:
            log.touch()
            (day / run_id(log)).touch()
        return logs

    def let_days_pass(self, days):
        for day in sorted(self.calendar.iterdir()):
            day.rename(self.calendar / str(int(day.name) - days))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with new_engine(home) as engine:
        yield engine, home / ".local/state/jevbridge"


@pytest.fixture
def workspace(shared, site, tmp_path):
    engine, folder = shared
    site.page("/report", "a,b", headers={"Content-Disposition": "attachment; filename=q.csv"})
    yield Workspace(folder, engine, site.page("/", PAGE))
    folder.rename(tmp_path / "used")


def test_only_routine_logs_that_nobody_has_touched_expire(workspace, site):
    with workspace.engine.open(workspace.url) as session:
        browsed = Path(session.act("reload").audit_log_path)
    with workspace.engine.open(workspace.url) as session:
        fetched = Path(session.act("navigate", text=site.url("/report")).audit_log_path)
    routine, touched = workspace.run(), workspace.run()
    os.utime(touched, (time.time() + 5,) * 2)
    notable = [
        workspace.run(ORDER, allow_risky=["purchase"]),
        workspace.run(review=True, on_approval=lambda _: True),
        workspace.run('expect "Absent"', step_timeout_ms=0),
        workspace.run('click "Report"; expect "Next"'),
        workspace.run(record=True),
    ]
    (workspace.folder / "audit-by-hand.jsonl").write_text("mine")
    files = {path for path in workspace.folder.rglob("*.*") if ".expiring" not in path.parts}
    assert {*notable, fetched, workspace.folder / "downloads/q (1).csv"} <= files

    workspace.let_days_pass(29)
    workspace.add_routine_logs(1000)
    workspace.run()
    assert all(path.exists() for path in files)
    workspace.let_days_pass(2)
    workspace.run()
    assert {path for path in files if not path.exists()} == {routine, browsed}


def test_the_newest_thousand_stay_however_old_and_a_run_removes_only_a_few(workspace):
    oldest = workspace.add_routine_logs(40, days_left=-400)
    old = workspace.add_routine_logs(998, days_left=-300)
    workspace.run()
    assert sum(log.exists() for log in oldest) == 8
    workspace.run()
    assert not any(log.exists() for log in oldest)
    assert all(log.exists() for log in old)


def test_engines_that_share_a_workspace_each_decide_for_their_own_logs(workspace, make_engine):
    keeper = make_engine(JEVBRIDGE_WORKSPACE=workspace.folder, JEVBRIDGE_KEEP_LOGS_DAYS=0)
    other = make_engine(JEVBRIDGE_WORKSPACE=workspace.folder, JEVBRIDGE_KEEP_LOGS_DAYS=90)
    kept = [
        Path(engine.run_task(workspace.url, ROUTINE).audit_log_path) for engine in (keeper, other)
    ]
    old = workspace.add_routine_logs(20)
    workspace.let_days_pass(60)
    kept += workspace.add_routine_logs(1000)
    with ThreadPoolExecutor() as pool:
        runs = pool.map(lambda e: e.run_task(workspace.url, ROUTINE), [workspace.engine, other])
        assert [outcome.status for outcome in runs] == ["completed"] * 2
    assert not any(log.exists() for log in old)
    assert all(log.exists() for log in kept)


def test_an_unfinished_batch_holds_on_to_its_logs(workspace, batches, site):
    release = threading.Event()
    site.route("/slow", lambda _: release.wait() and "Late")
    done = {"url": site.page("/form", FORM), "goal": GOAL, "values": {"full_name": "A", "zip": "1"}}
    file = batches.write("tasks.jsonl", [done, {"url": site.url("/slow"), "goal": 'expect "Late"'}])
    flags = [file, "--jobs", 1, "--workspace", workspace.folder]
    first = batches.start(*flags)
    site.wait_for("/slow", timeout=90)
    first.kill()
    first.wait()
    release.set()

    workspace.url = site.page("/", PAGE)
    workspace.let_days_pass(31)
    workspace.add_routine_logs(1000)
    workspace.run()
    log = Path(batches.run(*flags)[1][1]["auditLogPath"])
    assert log.exists()
    # The ledger stays for `--resume`, but the folder of held logs is gone.
    assert [each.is_dir() for each in (workspace.folder / "batches").iterdir()] == [False]
    # So that it is first in line.
    [marker] = workspace.calendar.glob(f"*/{run_id(log)}")
    (workspace.calendar / "1").mkdir()
    marker.rename(workspace.calendar / "1" / marker.name)
    workspace.run()
    assert not log.exists()


def test_a_download_never_replaces_an_earlier_one(workspace, site):
    site.route("/report", lambda _: Response("new", headers={"Content-Type": "text/csv"}))
    folder = workspace.folder / "downloads"
    folder.mkdir(parents=True)
    earlier = [folder / "report.csv", *(folder / f"report ({n}).csv" for n in range(1, 300))]
    for path in earlier:
        path.write_text("old")
    outcome = workspace.engine.run_task(workspace.url, 'click "Report"; expect "Next"')
    assert [each.name for each in outcome.downloads] == ["report (300).csv"]
    assert {path.read_text() for path in earlier} == {"old"}
