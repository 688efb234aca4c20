"""Everyday jobs in real applications, under default settings, judged by each application."""

import contextlib
import importlib
import json
import pkgutil
import tempfile
from pathlib import Path

import pytest

from tests.support.processes import eventually

from . import apps
from .advice import as_advised
from .results import Results

MOST_REWORDINGS = 3
MODULES = {
    each.name: importlib.import_module(f"{apps.__name__}.{each.name}")
    for each in pkgutil.iter_modules(apps.__path__)
}
CASES = [
    pytest.param(name, job, id=f"round{module.ROUND}-{name}-{job.name}")
    for name, module in sorted(MODULES.items(), key=lambda item: item[1].ROUND)
    for job in module.JOBS
]


@pytest.fixture(scope="module")
def results(request):
    results = Results()
    yield results
    if results.rows:
        capture = request.config.pluginmanager.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled():
            print(f"\n{results.summary()}")


@pytest.fixture(scope="module")
def running():
    """`running(name)` gives that application, and first stops any other."""
    started = {}
    with contextlib.ExitStack() as stack:

        def start(name):
            if name not in started:
                started.clear()
                stack.close()
                # Not pytest's folder, which an application that is not root could not enter.
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=f"{name}-")))
                started[name] = stack.enter_context(MODULES[name].start(folder))
            return started[name]

        yield start


def task_for(job, app, folder):
    state = folder / "state.json"
    state.write_text(json.dumps(app.storage_state()))
    files = {}
    for name, (file_name, content) in job.files.items():
        files[name] = folder / file_name
        files[name].write_bytes(content if isinstance(content, bytes) else content.encode())
    inputs = {"values": job.values, "files": files, "verifiers": list(job.verifiers)}
    inputs["prohibited_domains"] = app.outside_hosts
    task = {"url": app.url + job.path.format_map(app.ids), "goal": job.goal, "storage_state": state}
    return task | {key: value for key, value in inputs.items() if value}


def local_storage_in(state):
    origins = json.loads(state.read_text())["origins"] if state.exists() else []
    return {item["name"]: item["value"] for each in origins for item in each["localStorage"]}


def attempt(engine, app, job, task, approve, folder):
    """The outcome, the judge's verdict, and the judge's error if it had one."""
    left = folder / "left.json"
    outcome = engine.run_task(**task, on_approval=approve, save_storage_state=left)
    app.downloads = {each.name: Path(each.path).read_bytes() for each in outcome.downloads}
    app.left_in_storage = local_storage_in(left)
    try:
        # Some applications save a moment after they show the change.
        return outcome, bool(eventually(lambda: job.judge(app, outcome.final_url), seconds=3)), None
    except (LookupError, TypeError, OSError) as error:  # A wrong action may remove its record.
        return outcome, False, repr(error)


@pytest.mark.timeout(1200)  # An application's first job also installs it.
@pytest.mark.parametrize(("name", "job"), CASES)
def test_job(engine, running, results, tmp_path, name, job):
    app = running(name)
    task = task_for(job, app, tmp_path)
    app.downloads, app.left_in_storage = {}, {}
    assert not job.judge(app, task["url"]), "the judge holds before the job"
    questions = []

    def approve(approval):
        kinds = list(approval.risk_kinds)
        needless = not kinds or not set(kinds) <= set(job.risks)
        questions.append({"label": approval.action_label, "kinds": kinds, "needless": needless})
        return True

    outcome, verdict, judge_error = attempt(engine, app, job, task, approve, tmp_path)
    mended, advised, last = False, [], outcome
    while len(advised) < MOST_REWORDINGS and (goal := as_advised(task["goal"], last.reason)):
        task["goal"] = goal
        last, done, _ = attempt(engine, app, job, task, lambda _: True, tmp_path)
        advised.append(last.reason)
        mended = done and last.status == "completed"
    results.add(
        {
            "round": MODULES[name].ROUND,
            "application": name,
            "job": job.name,
            "status": outcome.status,
            "reason": outcome.reason,
            "next": outcome.next,
            "finalUrl": outcome.final_url,
            "verdict": verdict,
            "judgeError": judge_error,
            "falseCompleted": outcome.status == "completed" and not verdict,
            "mended": mended,
            "afterAdvice": advised,
            "actions": outcome.steps,
            "risks": job.risks,
            "questions": questions,
            "seconds": outcome.duration_ms / 1000,
        }
    )
    assert outcome.status == "completed", f"{outcome.reason}\n{outcome.next}"
    assert verdict, judge_error or "completed, but the application says that the job was not done"
