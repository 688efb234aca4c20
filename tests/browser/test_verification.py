import pytest

import jevbridge

PAGE = f"""<h1>Profile</h1><label>Name <input value="Ada"></label>
<label><input type=checkbox checked> Public</label>
<button onclick="out.textContent = 'Saved\u00a0OK'; location.hash = 'saved';
  tip.remove()">Save</button>
<button id=tip>Tip</button><p id=out></p><p>{"filler " * 3000} The very end"""


def run(engine, site, *verifiers, goal='click "Save"', **keys):
    return engine.run_task(
        url=site.page("/", PAGE), goal=goal, verifiers=list(verifiers), step_timeout_ms=100, **keys
    )


def results(outcome, count):
    return [check.passed for check in outcome.verification.deterministic_checks[-count:]]


def test_each_verifier_passes_on_what_the_page_shows(engine, site):
    verifiers = [
        {"type": "url_contains", "text": "#SAVED"},
        {"type": "url_matches", "pattern": "http://*/?saved"},
        {"type": "text_contains", "text": "saved ok"},
        {"type": "text_absent", "text": "Error"},
        {"type": "element_exists", "role": "button", "name": "save"},
        {"type": "element_gone", "name": "Tip"},
        {"type": "element_value_equals", "name": "Name", "value": "Ada"},
    ]
    outcome = run(engine, site, *verifiers)
    assert results(outcome, len(verifiers)) == [True] * len(verifiers)
    assert (outcome.status, outcome.verification.verified) == ("completed", True)


def test_each_verifier_fails_on_what_it_does_not(engine, site):
    verifiers = [
        {"type": "url_contains", "text": "/orders"},
        {"type": "url_matches", "pattern": "saved"},
        {"type": "text_contains", "text": "Ada"},
        {"type": "text_absent", "text": "the very end"},
        {"type": "element_exists", "role": "link", "name": "Save"},
        {"type": "element_gone", "name": "Save"},
        {"type": "element_value_equals", "name": "Name", "value": "ada"},
        {"type": "downloaded", "name": "report", "min": 1},
    ]
    outcome = run(engine, site, *verifiers)
    assert results(outcome, len(verifiers)) == [False] * len(verifiers)
    assert (outcome.status, outcome.verification.verified) == ("unverified", False)


def test_verifiers_by_ref_use_the_refs_of_the_session(engine, site):
    with engine.open(site.page("/", PAGE)) as session:
        refs = {control.name: "@" + control.ref for control in session.observe().controls}
        outcome = session.run_task(
            'type "Grace" into "Name"; uncheck "Public"',
            verifiers=[
                {"type": "value_equals", "ref": refs["Name"], "value": "Grace"},
                {"type": "checked", "ref": refs["Public"], "state": False},
            ],
        )
    assert outcome.status == "completed"


def test_steps_with_nothing_to_check_them_are_unverified(engine, site):
    outcome = run(engine, site)
    assert outcome.status == "unverified"
    assert "expect" in outcome.next


def test_a_verifier_that_held_at_the_start_does_not_skip_the_steps(engine, site):
    outcome = run(
        engine, site, {"type": "text_contains", "text": "Profile"}, goal='click "Nowhere"'
    )
    assert outcome.status == "blocked"


def test_require_action_refuses_success_without_one(engine, site):
    assert run(engine, site, goal='expect "Profile"').status == "completed"
    assert run(engine, site, goal='expect "Profile"', require_action=True).status == "unverified"


@pytest.mark.parametrize("status", [404, 500])
def test_an_error_page_never_completes(engine, site, status):
    site.page("/next", "<h1>Welcome</h1>", status=status)
    url = site.page("/", '<a href="/next">Next</a>')
    outcome = engine.run_task(url=url, goal='click "Next"; expect "Welcome"')
    assert outcome.status == "unverified"
    assert f"HTTP {status}" in outcome.reason


def test_a_result_that_comes_late_is_waited_for(engine, site):
    page = """<button onclick="this.textContent = 'Working';
        setTimeout(() => this.textContent = 'Ready', 1300)">Start</button>"""
    outcome = engine.run_task(
        url=site.page("/", page),
        goal='click "Start"',
        verifiers=[{"type": "text_contains", "text": "Ready"}],
    )
    assert outcome.status == "completed"


def test_prose_without_a_model_stops_before_the_page_is_opened(engine, site):
    outcome = engine.run_task(url=site.url("/"), goal='click "Save" unless it is late')
    assert (outcome.status, outcome.error_kind) == ("error", "environment")
    assert "unless it is late" in outcome.error
    assert "TYPESAFE_API_KEY" in outcome.error
    assert site.requests == []


def test_a_role_that_no_control_has_is_refused(engine, site):
    with pytest.raises(jevbridge.UsageError, match="text_absent"):
        run(engine, site, {"type": "element_gone", "role": "alert"})


@pytest.mark.parametrize("kind", ["text_contains", "text_absent"])
def test_an_unknown_name_in_a_verifier_stops_the_run_before_it_acts(engine, site, kind):
    outcome = engine.run_task(
        site.page("/", "<a href=/next>Next</a> Ada"),
        'click "Next"',
        values={"customer": "Ada"},
        verifiers=[{"type": kind, "text": "{custmer}"}],
    )
    assert (outcome.status, outcome.field.name) == ("needs_values", "custmer")
    assert 'did you mean "customer"' in outcome.reason
    assert site.received("/next") == []
