import json
from pathlib import Path

import pytest

from .fixtures import HOSTILE, PAY


@pytest.fixture
def log(engine, pay_form):
    task = {"values": {"who": "Ada"}, "allow_risky": ["purchase"], "record": True}
    return Path(engine.run_task(pay_form, PAY, **task).audit_log_path)


def shown(engine, site, html):
    """The report's text, and the widths of its pictures."""
    before = len(site.requests)
    with engine.open(site.page("/report", html)) as page:
        seen = page.observe()
        script = "document.title = [...document.images].map((image) => image.naturalWidth)"
        page.act("script", text=script, allow_risky=["script"])
        widths = page.observe().title
    assert seen.title == "jevbridge report"
    assert [request.path for request in site.requests[before:]] == ["/report"]
    return seen.text, widths


def test_a_report_tells_the_run_and_needs_no_other_file(cli, engine, site, log, tmp_path):
    done = cli("report", log, "--output", "run.html")
    assert (done.stdout, done.stderr) == ("", "✓ saved  run.html\n")
    text, widths = shown(engine, site, (tmp_path / "run.html").read_text())
    for part in ["The result is verified", "click “Pay now”", "Approved by allowRisky", HOSTILE]:
        assert part in text
    assert "effect uncertain" not in text
    assert widths == "1280,1280"


def test_a_run_that_fails_at_once_has_its_picture_check_problems_and_advice(engine, site):
    url = site.page(
        "/", "<title>Shop</title>Closed<script>console.error('<b>no stock</b>')</script>"
    )
    outcome = engine.run_task(url, 'expect "Open"', step_timeout_ms=0, record_failure=True)
    text, widths = shown(engine, site, engine.report(outcome.audit_log_path))
    for part in ['✗ expect "Open"', "<b>no stock</b>", outcome.next]:
        assert part in text
    assert widths == "1280"


def test_a_killed_runs_last_action_is_uncertain(cli, engine, site, log, tmp_path):
    whole = log.read_text()
    cut = whole.index("\n", whole.rindex('"type":"execution"')) + 30
    (tmp_path / "killed.jsonl").write_text(whole[:cut])
    text, _ = shown(engine, site, cli("report", "killed.jsonl").stdout)
    for part in ["The log has no end", "effect uncertain", "not a JSON record"]:
        assert part in text
    assert "verified" not in text


def test_no_other_file_is_read_or_replaced(cli, tmp_path):
    (tmp_path / "private.jpg").write_bytes(b"\xff\xd8\xffprivate")
    paths = [str(tmp_path / "private.jpg"), "../private.jpg"]
    records = [{"type": "execution_phase", "sequence": 1, "screenshot": path} for path in paths]
    (tmp_path / "screenshots").mkdir()
    (tmp_path / "log").write_text("\n".join(map(json.dumps, records)))
    assert cli("report", "log").stdout.count('"image":""') == 2
    assert "would replace" in cli("report", "log", "--output", "./log").stderr
    refused = cli("report", "private.jpg")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "is not an audit log" in refused.stderr
