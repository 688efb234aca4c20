"""What a prose goal needs besides the model's choices."""

import json
from pathlib import Path

from tests.standin import Click, Screen, Solution, Type

SIGN_IN = """<title>Gate</title><form method=post action=/in>
<label>Password <input type=password name=word></label><button>Enter</button></form>"""
WELCOME = [{"type": "text_contains", "text": "Welcome"}]


def test_a_password_in_the_goal_reaches_its_field_and_no_model(jev, model, site):
    site.page("/in", "Welcome")
    steps = Type("Password", secret="secret_1"), Click("Enter")
    model.knows(Solution(Screen("Gate", *steps), done="Welcome"))
    goal = 'Get me inside somehow with the password "Tr0ub4dor-3"'
    outcome = jev.run_task(site.page("/", SIGN_IN), goal, verifiers=WELCOME)
    assert outcome.status == "completed", outcome.reason
    assert [request.form for request in site.received("/in")] == [{"word": "Tr0ub4dor-3"}]
    told = [request.body.decode() for request in model.server.requests]
    told += [json.dumps(outcome.raw), Path(outcome.audit_log_path).read_text()]
    assert not [text for text in told if "Tr0ub4dor" in text]


def test_an_alert_is_accepted_and_the_model_hears_what_it_said(jev, model, site):
    site.page("/in", "Welcome")
    html = """<title>Gate</title><button onclick="alert('Mind the gap'); door.hidden = false">
    Ring</button><a id=door hidden href=/in>Door</a>"""
    model.knows(Solution(Screen("Gate", Click("Ring"), Click("Door")), done="Welcome"))
    outcome = jev.run_task(site.page("/", html), "Get me inside somehow", verifiers=WELCOME)
    assert (outcome.status, len(site.received("/in"))) == ("completed", 1), outcome.reason
    assert b"Mind the gap" in model.server.requests[-1].body
