"""`expect` and `wait for`."""

import pytest

from tests.browser.stepping import follow

ORDER = """<title>Your order</title><h1>Unsaved order</h1><p>13 results<p>Total: $42.00
<table><tr><th>Item<th>Status<tr><td>Hat<td>Paid<tr><td>Cap<td>Open</table>
<label>Note <input value="ring twice"></label><label>Size <select>
<option>S<option selected>M</select></label>
<fieldset><legend>Speed</legend><label><input type=radio name=s>Slow</label>
<label><input type=radio name=s checked>Fast</label></fieldset>
<label><input type=checkbox checked>Gift</label><button disabled>Send</button>"""


def test_what_holds_completes_the_run(engine, site):
    goal = """expect "13 results", expect no "Error", expect url "/", expect title "order",
    expect "Total" to be "42", expect "Status" near "Cap" to be "Open", expect "Paid" near "Hat",
    expect "Note" to be {note}, expect "Size" to be "M", expect "Speed" to be "Fast",
    expect "Gift" to be checked, expect "Send" to be disabled, expect the "Send" button,
    expect no "Paid" near "Cap" """
    outcome = follow(engine, site, ORDER, goal, values={"note": "ring twice"})
    assert outcome.status == "completed", outcome.reason
    checks = outcome.raw["verification"]["deterministicChecks"]
    assert sum(check["name"].startswith("expect") for check in checks) == 14


@pytest.mark.parametrize(
    ("step", "seen"),
    [
        ('expect "Saved"', "Unsaved order"),
        ('expect "ring twice"', "but saw"),
        ('expect no "results"', "13 results"),
        ('expect url "/orders/"', "http://127.0.0.1"),
        ('expect "Total" to be "4"', "$42.00"),
        ('expect "Paid" near "Cap"', "but saw"),
        ('expect "Speed" to be "Slow"', "Fast"),
        ('expect "Send" to be enabled', "is disabled"),
    ],
)
def test_a_failure_says_the_step_and_what_was_seen(engine, site, step, seen):
    outcome = follow(engine, site, ORDER, step + ', uncheck "Gift"', step_timeout_ms=50)
    assert (outcome.status, outcome.history) == ("unverified", [])
    assert step in outcome.reason
    assert seen in outcome.reason


def test_absence_is_judged_only_when_the_page_has_answered(engine, site):
    html = """<button onclick="setTimeout(() =>
    this.after('Error: no room'), 900)">Check rooms</button>"""
    outcome = follow(
        engine, site, html, 'click "Check rooms", expect no "Error"', step_timeout_ms=1500
    )
    assert outcome.status == "unverified"
    assert "no room" in outcome.reason


def test_waiting_ends_with_the_change_that_it_waits_for(engine, site):
    html = """<p id=state>Loading</p><script>
    setTimeout(() => state.textContent = '3 results', 600)</script>"""
    goal = 'wait for "Loading" to disappear, wait for "3 results", expect no "Loading"'
    outcome = follow(engine, site, html, goal)
    assert (outcome.status, outcome.history) == ("completed", [])


@pytest.mark.parametrize(("name", "status"), [("user", "completed"), ("other", "unverified")])
def test_a_secret_is_told_from_another_on_the_page(engine, site, name, status):
    secrets = {
        "user": {"value": "ada-lovelace", "domains": [site.host]},
        "other": {"value": "grace-hopper", "domains": [site.host]},
    }
    goal = f'expect "Hello {{{name}}}"'
    outcome = follow(engine, site, "Hello ada-lovelace", goal, secrets=secrets, step_timeout_ms=50)
    assert outcome.status == status
    assert "lovelace" not in str(outcome.raw)
