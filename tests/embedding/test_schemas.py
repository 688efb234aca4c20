"""The published schemas, and the bindings' types, against what the library takes and gives."""

import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from tests.standin import Click, Screen, Solution
from tests.support import ROOT

from .test_scenarios import SCENARIOS


def closed(schema):
    """Callers must expect new keys, but each key that exists today must be published."""
    return schema | {"additionalProperties": False} if "properties" in schema else schema


SCHEMAS = {
    path.name: json.loads(path.read_text(), object_hook=closed)
    for path in ROOT.glob("docs/schemas/*.json")
}
REGISTRY = Registry().with_resources((n, Resource.from_contents(s)) for n, s in SCHEMAS.items())


def check(reference, value):
    Draft202012Validator({"$ref": reference}, registry=REGISTRY).validate(value)


def test_every_task_key_is_published(engine):
    keys = {row["key"] for row in engine.request("describe")["task"]}
    assert set(SCHEMAS["task.json"]["properties"]) == keys


@pytest.mark.parametrize(
    ("language", "committed"),
    [
        ("cpp", "include/jevbridge/typed/types.hpp"),
        ("python", "bindings/python/jevbridge/types.py"),
    ],
)
def test_the_committed_types_are_current(language, committed, tmp_path):
    made = tmp_path / "made"
    subprocess.run(
        [sys.executable, ROOT / "bindings/types/generate.py", language, made], check=True
    )
    assert made.read_text() == (ROOT / committed).read_text(), "run bindings/types/generate.py"


def test_scenario_tasks_fit_unless_the_library_refuses_them():
    validator = Draft202012Validator({"$ref": "task.json"}, registry=REGISTRY)
    for scenario in SCENARIOS:
        fits = validator.is_valid({"url": "https://example.com", **scenario["task"]})
        assert fits == (scenario["ends"] != "usage"), scenario["name"]


@pytest.mark.parametrize(
    ("goal", "status"),
    [
        ('type "Ada" into "Name"; click "Save"; expect "Saved"', "completed"),
        ('click "Pay now"', "stopped_by_approval"),
        ('click "Nothing"', "blocked"),
        ("Keep this if it is good", "error"),
    ],
)
def test_events_and_outcomes_fit(engine, checkout_url, goal, status):
    events = []
    options = {"trace": True, "record": True, "step_timeout_ms": 200 if "Nothing" in goal else 5000}
    outcome = engine.run_task(
        checkout_url, goal, on_event=events.append, on_approval=lambda _: False, **options
    )
    assert outcome.status == status
    check("outcome.json", outcome.raw)
    for event in events:
        check(f"event.json#/$defs/{event.type}", event.raw)
    assert events[-1].raw == {"type": "finished", "result": outcome.raw}


def test_a_models_events_fit(jev, model, checkout_url):
    model.knows(Solution(Screen("Checkout", Click("Save")), done="Saved"))
    events = []
    outcome = jev.run_task(checkout_url, "Keep this as it is", on_event=events.append, trace=True)
    check("outcome.json", outcome.raw)
    for event in events:
        check("event.json", event.raw)
    assert {"model", "decided", "step", "verification"} <= {event.type for event in events}


def test_a_batch_fits(engine, checkout_url):
    batch = {"tasks": [{"goal": 'expect "Name"'}], "task": {"url": checkout_url}, "noLedger": True}
    check("batch.json", batch)
    check("batch.json#/$defs/batchResult", engine.request("batch", batch))


def test_session_answers_fit(engine, checkout_url):
    with engine.open(checkout_url) as session:
        page = session.observe()
        refs = {control.name: control.ref for control in page.controls}
        check("session.json#/$defs/opened", session.opened.raw)
        check("session.json#/$defs/observation", page.raw)
        check("session.json#/$defs/reading", session.read(limit=10).raw)
        for acted in (
            session.act("type", ref=refs["Name"], text="Ada"),
            session.act("click", ref=refs["Pay now"]),
            session.act("click", ref=refs["Save"]),
        ):
            check("session.json#/$defs/actResult", acted.raw)
        assert session.screenshot().startswith(b"\x89PNG")
