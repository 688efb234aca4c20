"""The command line on a small tmpfs, in a mount namespace of its own."""

import json
import subprocess

import pytest

from tests.faults.purchase import actions_in
from tests.support import Response, clean_environment, program

ON_A_SMALL_DISK = """
mount -t tmpfs -o size=$((ROOM + 4096)) tmpfs disk && printf %s "$OLD" > disk/old || exit 99
"$@"
cp -r disk after
"""
SHOP = """<script>localStorage.notes = 'x'.repeat(20000)</script>
<button onclick="fetch('/tick', {method: 'POST'})">Tick</button><a href=/big>Report</a>
<form method=post action=/order><button>Place order</button></form>"""
OLD = '{"cookies": [], "origins": []}'


@pytest.fixture
def tmp_path(scratch):
    """A short one, as Chromium names sockets by paths in it."""
    return scratch


@pytest.fixture
def run(home, tmp_path, site):
    """Runs a goal with `room` bytes free in the folder "disk", which is then copied to "after"."""
    (tmp_path / "disk").mkdir()
    url = site.page("/", SHOP)

    def run_goal(room, goal, *flags, **variables):
        command = [program("jevbridge"), "run", "--json", "--url", url, "--goal", goal, *flags]
        printed = subprocess.check_output(
            ["unshare", "-Urm", "sh", "-c", ON_A_SMALL_DISK, "sh", *command],
            env=clean_environment(home, ROOM=room, OLD=OLD, **variables),
            cwd=tmp_path,
        )
        return json.loads(printed)

    return run_goal


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("room", [0, 4096, 8192])
def test_a_full_workspace_stops_the_actions_and_the_log_stays_whole(run, site, tmp_path, room):
    goal = 'click "Tick"; ' * 12 + 'click "Place order"; expect "ok"'
    outcome = run(room, goal, "--workspace=disk", "--allow-risky=purchase,write")
    assert (outcome["status"], outcome["errorKind"]) == ("error", "environment")
    assert "No space left" in outcome["error"]
    (log,) = (tmp_path / "after").glob("audit-*")
    # The run may end before the request of its last click has left.
    seen = ["Tick"] * len(site.received("/tick"))
    assert actions_in(log.read_text()) in (seen, [*seen, "Tick"])
    assert site.received("/order") == []


def test_a_download_that_does_not_fit_is_not_claimed(run, site, tmp_path):
    attachment = {"Content-Disposition": "attachment; filename=report.bin"}
    site.route("/big", lambda _: Response(b"x" * 2_000_000, headers=attachment))
    verifier = '--verifier={"type": "downloaded"}'
    outcome = run(100_000, 'click "Report"', "--download-dir=disk", verifier)
    assert (outcome["status"], outcome["downloads"]) == ("unverified", [])
    assert files_in(tmp_path / "after") == ["old"]


def test_a_state_file_that_does_not_fit_spares_the_old_one(run, tmp_path):
    outcome = run(4096, 'expect "Tick"', "--save-storage-state=disk/old")
    assert outcome["status"] == "error"
    assert "No space left" in outcome["error"]
    assert files_in(tmp_path / "after") == ["old"]
    assert (tmp_path / "after/old").read_text() == OLD


@pytest.mark.parametrize("room", [0, 1 << 20])
def test_a_full_temporary_folder_is_named(run, tmp_path, room):
    outcome = run(room, 'expect "Tick"', TMPDIR=tmp_path / "disk")
    assert (outcome["status"], outcome["errorKind"]) == ("error", "environment")
    assert "Free some room there, or set TMPDIR" in outcome["error"]
    assert files_in(tmp_path / "after") == ["old"]


def test_a_temporary_folder_with_just_enough_room_serves(run, tmp_path):
    assert run(9 << 20, 'expect "Tick"', TMPDIR=tmp_path / "disk")["status"] == "completed"
    assert files_in(tmp_path / "after") == ["old"]
