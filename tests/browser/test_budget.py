"""One deadline and one cancellation reach every kind of wait."""

import contextlib
import time

import pytest

from tests.support import Site

FOREVER_MS = 120_000
PING = "<script>fetch('/waiting')</script>"


def never_answers(site, path):
    return site.route(path, lambda _: site.closed.wait(120) and "late")


def start_page(site):
    return {"url": never_answers(site, "/waiting"), "goal": 'expect "Done"'}


def navigation(site):
    never_answers(site, "/waiting")
    return {"url": site.page("/", '<a href="/waiting">Go</a>'), "goal": 'click "Go"'}


def request(site):
    never_answers(site, "/waiting")
    page = "<button onclick=\"fetch('/waiting', {method: 'POST'})\">Save</button>"
    return {"url": site.page("/", page), "goal": 'click "Save"'}


def target(site):
    return {"url": site.page("/", "<h1>Empty</h1>" + PING), "goal": 'click "Go"'}


def verifier(site):
    return {
        "url": site.page("/", "<button onclick=\"fetch('/waiting')\">Go</button>"),
        "goal": 'click "Go"',
        "verifiers": [{"type": "text_contains", "text": "Done"}],
    }


def approval(site):
    url = site.page("/", "<button>Pay now</button>" + PING)
    return {"url": url, "goal": 'click "Pay now"', "ask_approval": True}


def frozen_page(site):
    page = """<button onclick="const x = new XMLHttpRequest(); x.open('GET', '/waiting', false);
        x.send()">Go</button>"""
    never_answers(site, "/waiting")
    return {"url": site.page("/", page), "goal": 'click "Go"'}


WAITS = [start_page, navigation, request, target, verifier, approval, frozen_page]


def test_the_deadline_ends_every_wait(engine):
    with contextlib.ExitStack() as sites:
        tasks = {wait.__name__: wait(sites.enter_context(Site())) for wait in WAITS}
        runs = {
            name: engine.start(**task, timeout_ms=3000, step_timeout_ms=FOREVER_MS)
            for name, task in tasks.items()
        }
        for name, run in runs.items():
            outcome = run.wait()
            assert (name, outcome.status, outcome.budget.exhausted) == (name, "timeout", "timeout")
            assert outcome.duration_ms < 20_000


@pytest.mark.parametrize("wait", WAITS)
def test_a_cancel_ends_every_wait(engine, site, wait):
    run = engine.start(**wait(site), step_timeout_ms=FOREVER_MS)
    site.wait_for("/waiting")
    time.sleep(0.1)
    run.cancel()
    outcome = run.wait()
    assert outcome.status == "cancelled"
    assert outcome.duration_ms < 20_000


COUNTER = """<button onclick="fetch('/tick'); n.textContent++">More</button><p id=n>0"""


def test_no_action_is_made_past_the_step_limit(engine, site):
    goal = 'click "More"; click "More"; click "More"'
    outcome = engine.run_task(url=site.page("/", COUNTER), goal=goal, max_steps=2)
    assert (outcome.status, outcome.budget.remaining.steps) == ("step_limit", 0)
    assert len(site.received("/tick")) == 2


def test_the_last_permitted_step_is_verified(engine, site):
    outcome = engine.run_task(
        url=site.page("/", COUNTER),
        goal='click "More"; click "More"',
        verifiers=[{"type": "text_contains", "text": "2"}],
        max_steps=2,
    )
    assert outcome.status == "completed"


def test_written_steps_are_not_cut_off_by_a_limit_that_nobody_set(engine, site):
    goal = 'click "More"; ' * 45 + 'expect "45"'
    assert engine.run_task(url=site.page("/", COUNTER), goal=goal).status == "completed"
