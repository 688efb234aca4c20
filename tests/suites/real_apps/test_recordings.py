"""Each job is done in a window that is being recorded, and replayed on a fresh installation.

A second engine stands in for the person, so the recorder sees only its pointer and its keys.
"""

import contextlib
import json
import re
import tempfile
from pathlib import Path

import pytest

from tests.browser.person import watched_browser
from tests.support.product import new_engine

from .hosting import FOLDER
from .test_real_apps import MODULES, attempt, task_for

SELECT = re.compile(r'select "(.+?)"')
TYPED = re.compile(r'type (?:"(.+?)"|\{(\w+)\})')


@contextlib.contextmanager
def installation(name):
    with (
        tempfile.TemporaryDirectory(prefix=f"{name}-") as folder,
        MODULES[name].start(Path(folder)) as app,
    ):
        yield app


def chosen_by_keys(session, step):
    """An engine sets a native list by script, which no person does."""
    wanted = SELECT.match(step)
    for control in session.observe().raw["controls"] if wanted else []:
        labels = [each["label"] for each in control.get("options", []) if not each.get("disabled")]
        if control["role"] == "select" and wanted[1] in labels and f'"{control["name"]}' in step:
            for key in ["Home", *["ArrowDown"] * labels.index(wanted[1])]:
                session.act("press", ref=control["ref"], text=key)
            return True
    return False


def done_by_hand(hands, task):
    inputs = {key: task[key] for key in ("values", "files", "prohibited_domains") if key in task}
    with hands.open(task["url"], allow_risky=True, **inputs) as session:
        for part in re.split(r"\n\s*(?=select )", task["goal"]):
            first, _, rest = part.partition("\n")
            steps = rest if chosen_by_keys(session, first) else part
            outcome = session.run_task(f'{steps}\nexpect url "/"', on_approval=lambda _: True)
            if outcome.status != "completed":
                return False
    return True


def recordings_of(name, home, folder):
    settings, person = watched_browser()
    with (
        installation(name) as app,
        new_engine(home, **settings) as recorder,
        new_engine(home, JEVBRIDGE_CDP_URL=person.browser.url) as hands,
    ):
        for job in MODULES[name].JOBS:
            task = task_for(job, app, folder)
            signed_in = {"profile": job.name, "storage_state": task["storage_state"]}
            signed_in["prohibited_domains"] = app.outside_hosts
            with person.recorded(recorder, task["url"], **signed_in) as recording:
                done = done_by_hand(hands, task)
            yield job, recording.result() if done else None
    person.close()


def secrets_for(job, recorded, url):
    """What its user would set: the start page, and in order the texts that it does not spell."""
    typed = dict.fromkeys(text or job.values[name] for text, name in TYPED.findall(job.goal))
    unspelt = [
        text
        for text in typed | dict.fromkeys(job.values.values())
        if f'"{text}"' not in recorded["text"]
    ]
    return {
        name: {"value": url if name.startswith("secret_link") else unspelt.pop(0)}
        for name in recorded["secrets"]
    }


@pytest.mark.timeout(2400)
@pytest.mark.parametrize("name", sorted(MODULES))
def test_recordings_replay_unchanged(engine, home, tmp_path, name):
    recordings, rows = list(recordings_of(name, home, tmp_path)), []
    with installation(name) as app:
        for job, recorded in recordings:
            if recorded is None:
                rows.append([job.name, None, "The stand-in could not do the job.", []])
                continue
            task = task_for(job, app, tmp_path)
            task["secrets"] = secrets_for(job, recorded, task["url"])
            task["goal"] = "\n".join(recorded["steps"])
            task["files"] = {key: tmp_path / file for key, file in recorded["files"].items()}
            task["values"] = {}
            for line in re.findall(r"^values: (.*)", recorded["text"], re.MULTILINE):
                task["values"] |= json.loads(line)
            outcome, verdict, _ = attempt(engine, app, job, task, lambda _: True, tmp_path)
            replayed = verdict and outcome.status == "completed"
            rows.append([job.name, replayed, outcome.reason, recorded["steps"]])
    (FOLDER / f"recordings-{name}.json").write_text(json.dumps(rows, indent=1))
    assert any(row[1] for row in rows)
    assert [row for row in rows if row[1] is False] == []
