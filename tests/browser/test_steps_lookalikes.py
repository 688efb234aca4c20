"""Pages on which something resembles what a step names, and is another thing."""

import pytest

from tests.browser.stepping import assert_followed, follow, said


def button(label, report=1):
    return f"<button onclick=\"say('{report}')\">{label}</button>"


def table(*rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def form(fields):
    return f"<form method=post action=/save>{fields}<button>Save</button></form>"


CARDS = f"""<div style="display:flex"><div class=card><b>Teapot</b> Sold out</div>
<div class=card><b>Mug</b> {button("Add")}</div></div>"""
WRONG_TARGETS = {
    "address": (table(["mary.ann@x.org", button("Edit")]), 'click "Edit" near "ann@x.org"'),
    "reference": (table(["INV-7-2", button("Edit")]), 'click "Edit" near "INV-7"'),
    "mention": (
        table(["Invoice 7", "Paid", ""], ["Invoice 8", "Fee for Invoice 7", button("Edit")]),
        'click "Edit" near "Invoice 7"',
    ),
    "next card": (CARDS, 'click "Add" near "Teapot"'),
    "all": (button("Delete (all 52)"), 'click "Delete"'),
    "all, of any verb": (button("Archive all"), 'click "Archive"'),
}


@pytest.mark.parametrize(("html", "goal"), WRONG_TARGETS.values(), ids=WRONG_TARGETS)
def test_another_records_control_is_left_alone(engine, site, html, goal):
    outcome = follow(engine, site, html, goal, step_timeout_ms=100, allow_risky=True)
    assert (outcome.status, said(site)) == ("blocked", [])


def test_the_row_with_the_whole_name_beats_a_longer_one(engine, site):
    html = table(["Mary Ann Lee", button("Edit", "mary")], ["Ann Lee", button("Edit", "ann")])
    assert_followed(engine, site, html, 'click "Edit" near "Ann Lee"', ["ann"])


@pytest.mark.parametrize(
    ("html", "reports"),
    [
        (button("Accept invitation"), []),
        (button("Accept all"), ["1"]),
        (f"<div>We use cookies. {button('Accept and close')}</div>", ["1"]),
    ],
    ids=["invitation", "all", "banner"],
)
def test_if_shown_takes_a_longer_name_only_in_a_banner(engine, site, html, reports):
    assert_followed(engine, site, html, 'click "Accept" if shown', reports)


def test_a_value_does_not_go_where_its_name_ends_a_word(engine, site):
    html = form("<label>Ethnicity <input name=e></label>")
    goal = 'fill in the form; click "Save"'
    outcome = follow(engine, site, html, goal, values={"city": "Bern"}, step_timeout_ms=100)
    assert (outcome.status, outcome.history) == ("blocked", [])


def test_a_credential_goes_only_into_a_field_for_one(engine, site):
    html = form(
        "<label>Title <input name=t></label><label>Password hint <input name=h></label>"
        "<label>GitHub <input name=g></label>"
    )
    secret = {"value": "tangerine-42", "domains": [site.host]}
    task = {"values": {"title": "a"}, "secrets": {"password": secret, "github_token": secret}}
    outcome = follow(engine, site, html, 'fill in the form; click "Save"; expect "ok"', **task)
    assert outcome.status == "completed", outcome.reason
    assert [list(filter(None, each.form.values())) for each in site.received("/save")] == [["a"]]


def test_a_field_that_a_later_choice_empties_is_filled_again(engine, site):
    html = form(
        """<label>Zip <input name=z></label><label>Country
        <select name=c onchange="z.value = ''"><option>US<option>UK</select></label>"""
    )
    goal = 'fill in the form; click "Save"; expect "ok"'
    follow(engine, site, html, goal, values={"zip": "N1", "country": "UK"})
    assert [request.form for request in site.received("/save")] == [{"z": "N1", "c": "UK"}]


def test_a_number_that_changes_when_its_field_is_left_is_not_sent(engine, site):
    html = form(
        """<label>Count <input onchange="value = Math.min(10, value)"></label>
        <label>Note <input></label>"""
    )
    goal = 'fill in the form; click "Save"'
    outcome = follow(engine, site, html, goal, values={"count": "25", "note": "x"})
    assert (outcome.status, site.received("/save")) == ("blocked", [])


def test_a_field_that_takes_its_text_away_gets_it_once(engine, site):
    html = """<label>Code <input oninput="if (value[3]) { cart.append(value); value = '' }">
    </label><p id=cart></p><button onclick="say(cart.textContent)">Next</button>"""
    assert_followed(engine, site, html, 'type "4711" into "Code"; click "Next"', ["4711"])


def test_a_value_in_a_url_stays_one_piece(engine, site):
    values = {"q": "R&D #1+/", "start": site.url("/s")}
    follow(engine, site, "Home", 'go to "/s?q={q}&x=1"; go to "{start}?q={q}"', values=values)
    queries = [request.query for request in site.received("/s")]
    assert queries == [{"q": "R&D #1+/", "x": "1"}, {"q": "R&D #1+/"}]


def test_a_slip_in_a_step_does_not_show_its_password(engine, site):
    outcome = follow(engine, site, "Home", 'type "tangerine" intoo "Password"')
    assert outcome.status == "error"
    assert "tangerine" not in str(outcome.raw)


def test_an_extension_is_no_part_of_a_reference(engine, site):
    html = table(["INV-7.pdf", button("Edit")], ["INV-8.pdf", button("Edit", 2)])
    assert_followed(engine, site, html, 'click "Edit" near "INV-7"', ["1"])


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("if (value[3]) { note.textContent = 'No results for ' + value; value = '' }", "Bree"),
        (r"value = value.replace(/\D/g, '').replace(/(..)(..)(.+)/, '$1/$2/$3')", "2027-03-04"),
    ],
    ids=["complaint", "date in another order"],
)
def test_a_text_that_its_field_drops_or_garbles_blocks_the_run(engine, site, script, text):
    html = form(f'<label>Entry <input oninput="{script}"></label><p id=note></p>')
    outcome = follow(engine, site, html, f'type "{text}" into "Entry"; click "Save"')
    assert (outcome.status, site.received("/save")) == ("blocked", [])


def test_a_second_upload_adds_to_a_field_for_several(engine, site, tmp_path):
    files = {name: tmp_path / name for name in "ab"}
    for path in files.values():
        path.write_text("x")
    html = """<form onsubmit="say([...f.files].map(file => file.name)); return false">
    <label>Files <input type=file multiple name=f></label><button>Save</button></form>"""
    goal = 'upload {a} to "Files"; upload {b} to "Files"; click "Save"'
    assert_followed(engine, site, html, goal, ["a,b"], files=files)
