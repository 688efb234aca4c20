import json
import stat
from pathlib import Path

import pytest

FORM = """<form method=post action=/save><label>Phrase <input type=password name=key></label>
<button>Save</button></form>"""
GOAL = 'type "tr0ub4dor" into "Phrase"; click "Save"; expect "ok"'


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.fixture
def log(engine, site):
    outcome = engine.run_task(url=site.page("/", FORM), goal=GOAL)
    assert outcome.status == "completed"
    return Path(outcome.audit_log_path)


def test_the_log_is_private_ordered_versioned_and_free_of_passwords(engine, site, log):
    assert site.received("/save")[0].form == {"key": "tr0ub4dor"}
    assert stat.S_IMODE(log.stat().st_mode) == 0o600
    assert "tr0ub4dor" not in log.read_text()
    written = records(log)
    assert [record["sequence"] for record in written] == list(range(1, len(written) + 1))
    assert {record["version"] for record in written} == {1}
    assert (written[0]["type"], written[-1]["type"]) == ("run_start", "run_end")
    assert engine.request("audit.verify", {"path": str(log)})["status"] == "pass"


def test_an_action_is_in_the_log_before_the_server_sees_it(make_engine, site, tmp_path):
    def save(_):
        (log,) = tmp_path.glob("audit-*.jsonl")
        return " ".join(f"logged {r['label']}" for r in records(log) if r["type"] == "execution")

    site.route("/save", save)
    engine = make_engine(JEVBRIDGE_WORKSPACE=str(tmp_path))
    outcome = engine.run_task(url=site.page("/", FORM), goal='click "Save"; expect "logged Save"')
    assert outcome.status == "completed"


def test_without_a_log_nothing_happens(make_engine, site, tmp_path):
    (tmp_path / "file").touch()
    engine = make_engine(JEVBRIDGE_WORKSPACE=str(tmp_path / "file" / "workspace"))
    outcome = engine.run_task(url=site.page("/", FORM), goal=GOAL)
    assert (outcome.status, outcome.error_kind) == ("error", "environment")
    assert "workspace" in outcome.error
    assert site.requests == []


def test_the_check_finds_each_kind_of_damage(engine, log, tmp_path):
    lines = log.read_text().splitlines()
    damaged = {
        "run_end_found": lines[:-1],
        "records_intact": lines[:2] + lines[3:],
        "completion_backed_by_verification": [
            *lines[:-1],
            lines[-1].replace('"verified":true', '"verified":false'),
        ],
        "no_secret_shaped_strings": [lines[0].replace("Save", "sk-" + "a1" * 16), *lines[1:]],
    }
    for name, content in damaged.items():
        (tmp_path / "log").write_text("\n".join(content))
        report = engine.request("audit.verify", {"path": str(tmp_path / "log")})
        assert [check["name"] for check in report["checks"] if not check["passed"]] == [name]


def test_record_keeps_a_screenshot_of_each_step(engine, site):
    outcome = engine.run_task(url=site.page("/", FORM), goal=GOAL, record=True)
    images = [Path(entry.screenshot).read_bytes() for entry in outcome.history]
    assert [image[:2] for image in images] == [b"\xff\xd8"] * 2
