"""Recipes: saved after a verified run, replayed without a model, mended when the page changes."""

import json

import pytest

from tests.standin import Click, Pick, Screen, Solution, Type

SEARCH = """<h1>Flights</h1><form action=/results><label>From <input name=from></label>
<label>Class <select name=class><option>Economy<option>Business<option>First</select></label>
BUTTONS</form>"""
GOAL = "Search for flights and view the one of the airline"
VALUES = {"from": "Zurich", "class": "Business", "airline": "Edelweiss"}
VERIFIERS = [{"type": "url_contains", "text": "/flight/"}]


def serve(site, buttons="<button>Search</button>", fares=(("Edelweiss", 120), ("Helvetic", 90))):
    rows = "".join(
        f"<tr><td>{airline}<td>${fare}<td><a href=/flight/{airline}>View</a>"
        for airline, fare in fares
    )
    for airline, _ in fares:
        site.page(f"/flight/{airline}", "<h1>Gate 7</h1>")
    site.page("/results", f"<h1>Departures</h1><table>{rows}</table>")
    return site.page("/", SEARCH.replace("BUTTONS", buttons))


def solution(search="Search", airline="Edelweiss"):
    form = Screen("Flights", Type("From", "Zurich"), Pick("Class", "Business"), Click(search))
    return Solution(form, Screen("Departures", Click("View", near=airline)), done="Gate 7")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "recipes" / "flight.json"


@pytest.fixture
def run(site, file):
    def run(engine, goal=GOAL, values=VALUES, verifiers=VERIFIERS, url=None):
        site.requests.clear()
        task = {"goal": goal, "values": values, "verifiers": verifiers, "step_timeout_ms": 300}
        return engine.run_task(url=url or site.url("/"), recipe=str(file), **task)

    return run


@pytest.fixture
def recorded(site, jev, model, run, file):
    serve(site)
    model.knows(solution())
    outcome = run(jev)
    assert outcome.status == "completed", outcome.reason
    assert file.exists(), outcome.notes
    return file.read_text()


def sources(outcome):
    return [entry["source"] for entry in outcome.raw["history"]]


def test_a_recipe_holds_no_value_and_replays_others_without_a_model(
    engine, site, run, file, recorded
):
    assert not any(value in recorded for value in VALUES.values())
    outcome = run(engine, values={"from": "Oslo", "class": "First", "airline": "Helvetic"})
    assert (outcome.status, sources(outcome)) == ("completed", ["recipe"] * 4), outcome.reason
    assert site.received("/results")[0].query == {"from": "Oslo", "class": "First"}
    assert outcome.final_url == site.url("/flight/Helvetic")
    assert file.read_text() == recorded


def test_a_control_put_before_the_recorded_one_is_not_taken_for_it(engine, site, run, recorded):
    serve(site, "<button formaction=/delete>Delete</button><button>Search</button>")
    assert run(engine).status == "completed"
    assert not site.received("/delete")


def test_a_changed_step_goes_to_the_model_and_is_mended(
    engine, site, jev, model, run, file, recorded
):
    serve(site, "<button formaction=/delete>Search history</button><button>Find</button>")
    outcome = run(engine)
    assert (outcome.status, site.received("/delete"), file.read_text()) == ("blocked", [], recorded)

    model.knows(
        Solution(Screen("Flights", Click("Find")), done="Departures", goal='"Search" button')
    )
    outcome = run(jev)
    assert sources(outcome) == ["recipe", "recipe", "jev", "recipe"], outcome.reason
    assert file.read_text() == recorded.replace('"name":"Search"', '"name":"Find"')


def test_a_choice_that_nothing_names_holds_only_for_the_same_rows(engine, site, jev, model, run):
    serve(site)
    model.knows(solution(airline="Helvetic"))
    task = {
        "goal": "Search and view the cheapest",
        "values": {"from": "Zurich", "class": "Business"},
    }
    assert run(jev, **task).status == "completed"
    assert run(engine, **task).final_url == site.url("/flight/Helvetic")

    serve(site, fares=(("Edelweiss", 80), ("Helvetic", 90)))
    outcome = run(engine, **task)
    assert (outcome.status, outcome.final_url.split("?")[0]) == ("ambiguous", site.url("/results"))


def test_the_result_is_verified_anew(engine, run, file, recorded):
    outcome = run(engine, verifiers=[{"type": "text_contains", "text": "Booked"}])
    assert (outcome.status, file.read_text()) == ("unverified", recorded)


def test_a_recipe_for_something_else_is_refused(engine, site, other_site, run, file, recorded):
    def refusal(**changes):
        outcome = run(engine, **changes)
        assert (outcome.status, outcome.error_kind, site.requests) == ("error", "usage", [])
        return outcome.reason

    assert "another goal" in refusal(goal="Cancel my flight")
    assert "another site" in refusal(url=serve(other_site))
    assert "none of its steps names" in refusal(values=VALUES | {"seat": "aisle"})
    for text, cause in [
        (recorded[:-9], "not valid JSON"),
        (recorded.replace('"version": 1', '"version": 2'), "version 1"),
        (recorded.replace('"click"', '"script"'), "no operation"),
        ('{"name": "my-package"}', "not a recipe"),
        (recorded.replace('"near"', '"row":-1,"near"'), "counted from 1"),
        (recorded + "// checked in March", "comment on line 12 would be lost"),
    ]:
        file.write_text(text)
        assert cause in refusal()
        assert file.read_text() == text


def test_written_steps_replay_through_the_gate_and_leave_no_secret(engine, site, file):
    html = """<form method=post action=/order>
    <label>Phrase <input type=password name=phrase></label>
    <button>Buy now</button></form>"""
    goal = 'type "open sesame" into "Phrase", click "Buy now", expect "ok"'
    task = {"url": site.page("/", html), "goal": goal, "recipe": str(file)}
    assert engine.run_task(**task).status == "stopped_by_approval"
    assert not file.exists()

    assert engine.run_task(**task, allow_risky=["purchase"]).status == "completed"
    assert "sesame" not in file.read_text()
    assert [step["step"] for step in json.loads(file.read_text())["steps"]] == [1, 2, 3]

    outcome = engine.run_task(**task)
    assert (outcome.status, sources(outcome)) == ("stopped_by_approval", ["recipe"])
    assert [request.form for request in site.received("/order")] == [{"phrase": "open sesame"}]


def test_a_written_step_that_needed_a_model_needs_none_again(engine, site, jev, model, run):
    serve(site)
    model.knows(Solution(Screen("Flights", Click("Search")), done="Departures"))
    task = {"goal": 'click "Look for flights", expect "Departures"', "values": {}, "verifiers": []}
    assert sources(run(jev, **task)) == ["jev"]
    outcome = run(engine, **task)
    assert (outcome.status, sources(outcome)) == ("completed", ["recipe"])


def invoices(site, *rows):
    cells = "".join(
        f"<tr><td>{name}<td>{state}<td><a href=/flight/{name}>Open</a>" for name, state in rows
    )
    site.page("/", f"<h1>Invoices</h1><table>{cells}</table>")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([("Ann", "unpaid")], [("Bob", "unpaid")]),
        ([("Ann", "unpaid"), ("Bob", "paid")], [("Ann", "paid"), ("Bob", "unpaid")]),
    ],
    ids=["the only row", "two conditions"],
)
def test_a_row_must_again_say_all_that_the_goal_said(engine, site, jev, model, run, before, after):
    task = {"goal": "Show the unpaid one of Ann", "values": {}}
    invoices(site, *before)
    site.page("/flight/Ann", "Gate 7")
    model.knows(Solution(Screen("Invoices", Click("Open", near="Ann")), done="Gate 7"))
    assert run(jev, **task).status == "completed"
    assert run(engine, **task).status == "completed"

    invoices(site, *after)
    assert (run(engine, **task).status, site.received("/flight/Bob")) == ("blocked", [])
