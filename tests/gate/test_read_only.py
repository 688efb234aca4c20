"""A read-only run looks around, and changes nothing."""

import pytest

from .routes import CLICK, POST, ROUTES, serve

READ_ONLY = {"read_only": True, "allow_risky": True, "on_approval": lambda _: True}


@pytest.mark.parametrize("label", ["Save", "Delete"])
def test_no_write_leaves_whatever_is_allowed(engine, site, label):
    url = site.page("/", f'<button onclick="{POST}">{label}</button>')
    outcome = engine.run_task(url, f'click "{label}"', **READ_ONLY)
    assert (outcome.status, site.received("/write")) == ("stopped_by_approval", [])
    assert "without --read-only" in outcome.next


def test_a_session_that_was_opened_read_only_stays_so_on_every_route(engine, site):
    with engine.open(serve(site, *ROUTES), read_only=True) as session:
        assert session.run_task(CLICK, allow_risky=True).status == "stopped_by_approval"
        session.run_task("wait 0.5 seconds")
    assert site.received("/write") == []


def test_signing_in_and_searching_go_on_without_the_pages_own_writes(engine, site):
    site.page(
        "/login",
        f"""<script>{POST}</script><form method=post action=/search>
        <input name=q aria-label=Words><button>Search</button></form>""",
    )
    site.page("/search", "3 results")
    url = site.page(
        "/",
        """<form method=post action=/login><input name=user aria-label=User>
        <input type=password name=password aria-label=Password><button>Sign in</button></form>""",
    )
    goal = """type "ada" into "User"; type {password} into "Password"; click "Sign in"
      type "lamp" into "Words"; click "Search"; expect "3 results" """
    outcome = engine.run_task(url, goal, values={"password": "hunter2-hunter2"}, **READ_ONLY)
    assert (outcome.status, site.received("/write")) == ("completed", []), outcome.reason
    assert any("/write was not sent" in note for note in outcome.notes)


def test_on_a_page_with_a_socket_only_controls_that_navigate_are_operated(engine, site):
    url = site.page(
        "/",
        """<script>new WebSocket(`ws://${location.host}/live`)</script><a href=/plain>Reports</a>
        <button onclick="fetch('/clicked')">Save</button>""",
    )
    site.page("/plain", """<button onclick="textContent = 'Shown'">Details</button>""")
    stopped = engine.run_task(url, 'click "Save"', **READ_ONLY)
    assert (stopped.status, site.received("/clicked")) == ("stopped_by_approval", [])
    assert "socket" in stopped.reason
    goal = 'click "Reports"; click "Details"; expect "Shown"'
    assert engine.run_task(url, goal, **READ_ONLY).status == "completed"
