"""Pages that show what a check asks for, though the task has failed."""

import pytest

from tests.browser.stepping import follow, page, said
from tests.support import Response

LEDGER = """<table><tr><th><th>Name<th>Debit<th>Credit<th>
<tr><td><td>Ann<td><td>42<td><a href=/e>Edit</a><tr><td>!<td>Bob<td>7<td>8<td></table>"""
SAVING = """<p id=state></p><button onclick="fetch('/save', {method: 'POST'}).then(answer =>
{ if (answer.ok) state.textContent = 'Saved';
else if (answer.status == 403) state.append('Forbidden') })">
Save</button>"""


@pytest.mark.parametrize(
    ("html", "goal"),
    [
        (LEDGER, 'expect "Debit" near "Ann" to be "42"'),
        ("<p>Total: $42.00<p>Total: $99.00", 'expect "Total" to be "42"'),
        ("<input aria-label=Zip value=501>", 'expect "Zip" to be "00501"'),
        ("", 'go to "/orders/123"; expect url "/orders/12"'),
        ("", 'go to "/login?next=/home"; expect url "/home"'),
    ],
    ids=["empty cell", "two totals", "leading zeros", "longer number", "path in the query"],
)
def test_a_near_miss_is_no_evidence(engine, site, html, goal):
    assert follow(engine, site, html, goal, step_timeout_ms=50).status == "unverified"


def test_empty_cells_keep_the_columns_in_line(engine, site):
    goal = 'expect "Credit" near "Ann" to be "42"; expect "Credit" near "Bob" to be "8"'
    outcome = follow(engine, site, LEDGER, goal)
    assert outcome.status == "completed", outcome.reason


@pytest.mark.parametrize(
    "verifier",
    [
        {"type": "text_contains", "text": "Paid"},
        {"type": "text_contains", "text": "3 results"},
        {"type": "element_exists", "name": "Subscribe"},
    ],
)
def test_a_verifier_does_not_pass_inside_a_word_or_number(engine, site, verifier):
    html = "<p>Unpaid. 13 results <button>Unsubscribe</button>"
    outcome = follow(engine, site, html, "reload", verifiers=[verifier], step_timeout_ms=50)
    assert outcome.status == "unverified"


@pytest.mark.parametrize(
    ("answers", "goal", "status"),
    [
        ([200, 500], 'click "Save"; expect "Saved"; click "Save"; expect "Saved"', "unverified"),
        ([500], 'click "Save"; expect no "Error"', "unverified"),
        ([500, 200], 'click "Save"; click "Save"; expect no "Error"', "completed"),
        ([403], 'click "Save"; expect url "/"; expect "Forbidden"', "completed"),
    ],
    ids=["left over", "absence", "accepted at last", "the refusal is expected"],
)
def test_after_a_refused_write_only_a_change_is_evidence(engine, site, answers, goal, status):
    statuses = iter(answers)
    site.route("/save", lambda _: Response("", status=next(statuses)))
    outcome = follow(engine, site, SAVING, goal)
    assert outcome.status == status, outcome.reason
    assert ("HTTP 500" in outcome.reason) == (status == "unverified")


def test_a_form_that_the_browser_would_not_send_is_no_success(engine, site):
    html = "<form action=/save><input aria-label=Email required><button>Save</button></form>"
    outcome = follow(engine, site, html, 'click "Save"; expect no "Error"')
    assert outcome.status == "unverified"
    assert '"Email"' in outcome.reason


def test_what_the_opener_showed_before_says_nothing_of_a_new_tab(engine, site):
    page(site, "Rejected", "/two")
    html = "<p>Approved</p><a href=/two target=_blank>Next request</a>"
    goal = 'click "Next request"; expect "Approved"'
    outcome = follow(engine, site, html, goal, step_timeout_ms=300)
    assert outcome.status == "unverified"
    assert "Rejected" in outcome.reason


def test_a_step_does_not_leave_a_tab_that_failed_to_load(engine, site):
    site.route("/bob", lambda _: Response("Sorry", status=500))
    html = "<button onclick='say(1)'>Archive</button><a href=/bob target=_blank>Bob</a>"
    outcome = follow(engine, site, html, 'click "Bob"; click "Archive"', step_timeout_ms=300)
    assert (outcome.status, said(site)) == ("blocked", [])


@pytest.mark.parametrize(
    ("script", "status", "ending"),
    [
        ("post('/broken'); post('/counter')", 500, "unverified"),
        ("post('/analytics/collect'); this.remove()", 404, "completed"),
    ],
    ids=["a counter hides no fault", "a missing counter is none"],
)
def test_other_requests_do_not_decide_a_writes_fate(engine, site, script, status, ending):
    for path in ("/broken", "/analytics/collect"):
        site.route(path, lambda _: Response("", status=status))
    html = f"""<script>const post = url => fetch(url, {{method: 'POST'}})</script>
    <button onclick="{script}">Save</button>"""
    assert follow(engine, site, html, 'click "Save"; expect no "Error"').status == ending


def test_no_turn_of_every_makes_up_for_another(engine, site):
    site.route("/1", lambda _: Response("", status=500))
    row = "<li>Row {0} <button onclick=\"fetch('/{0}', {{method: 'POST'}})\">Star</button>"
    html = row.format(1) + row.format(2)
    assert (
        follow(engine, site, html, 'click every "Star"; expect no "Error"').status == "unverified"
    )

    html = "<p>One <a href=/1>PDF</a><p>Two <a href=/3>PDF</a>"
    outcome = follow(engine, site, html, 'click every "PDF"; expect no "Error"')
    assert outcome.status == "blocked"
    assert "HTTP 500" in outcome.reason


def test_a_download_is_known_by_its_name_though_it_has_a_namesake(engine, site, tmp_path):
    attachment = {"Content-Disposition": "attachment; filename=report.csv"}
    site.route("/export", lambda _: Response("1,2", headers=attachment))
    (tmp_path / "report.csv").write_text("older")
    task = {"download_dir": tmp_path, "verifiers": [{"type": "downloaded", "name": "report.csv"}]}
    outcome = follow(engine, site, "<a href=/export>Export</a>", 'click "Export"', **task)
    assert outcome.status == "completed", outcome.reason


@pytest.mark.parametrize("check", ['"80" near "Mug"', '"Price" near "Mug" to be "80"'])
def test_what_is_struck_out_in_a_row_is_no_evidence(engine, site, check):
    card = "<div class=card><h3>{}</h3><p>Price</p><p>{}</p></div>"
    html = card.format("Mug", "<del>80</del> <b>95</b>") + card.format("Cap", "80")
    assert follow(engine, site, html, f"expect {check}", step_timeout_ms=50).status == "unverified"
