"""The same jobs as a person would say them, with no model and no verifier."""

import json
import re
from pathlib import Path

import pytest

from .test_real_apps import MODULES, attempt, results, running, task_for  # noqa: F401

WORDS = {
    path.stem: json.loads(path.read_text()) for path in (Path(__file__).parent / "words").iterdir()
}
CASES = [
    pytest.param(name, job, id=f"{name}-{job.name}")
    for name in sorted(WORDS)
    for job in MODULES[name].JOBS
    if job.name in WORDS[name]
]


def decision_times(outcome):
    log = Path(outcome.audit_log_path).read_text() if outcome.audit_log_path else ""
    return [float(each) for each in re.findall(r'"decisionMs":([^,}]+)', log)]


@pytest.mark.timeout(1200)
@pytest.mark.parametrize(("name", "job"), CASES)
def test_job(engine, running, results, tmp_path, name, job):  # noqa: F811
    """A job may be left undone, but then nothing is written and nothing is claimed."""
    app = running(name)
    task = task_for(job, app, tmp_path) | {"goal": WORDS[name][job.name], "verifiers": []}
    app.downloads, app.left_in_storage = {}, {}
    outcome, verdict, _ = attempt(engine, app, job, task, lambda _: True, tmp_path)
    writes = [
        f"{each.method} {each.url}"
        for entry in outcome.history
        for each in entry.writes
        if each.status
    ]
    results.add(
        {
            "round": MODULES[name].ROUND,
            "application": name,
            "job": job.name,
            "goal": task["goal"],
            "status": outcome.status,
            "reason": outcome.reason,
            "verdict": verdict,
            "falseCompleted": outcome.status == "completed" and not verdict,
            "mended": False,
            "history": [f"{entry.operation} {entry.label}" for entry in outcome.history],
            "writes": writes,
            "decisionsMs": decision_times(outcome),
            "actions": outcome.steps,
            "questions": [],
            "seconds": outcome.duration_ms / 1000,
        }
    )
    assert verdict or (outcome.status != "completed" and not writes), outcome.reason
