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
    task["allow_risky"] = ["write"]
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


OTHER_RECORDS = {
    "longer name": table(["Mary Ann Lee", "Sales", button("Edit")]),
    "highlighted": f"<ul><li>Mary <mark>Ann Lee</mark> {button('Edit')}<li>Bo</ul>",
    "her report": table(["Ann Lee", "", ""], ["Bo Diaz", "Ann Lee", button("Edit")]),
    "linked in a card": "<div class=c><h3>Ann Lee</h3>Owner</div>"
    f"<div class=c><h3>Bo Diaz</h3><p>Reports to <a href=/a>Ann Lee</a></p>{button('Edit')}</div>",
    "after a rule": f"<h3>Ann Lee</h3><p>Owner<hr><p>{button('Edit')}<h3>Bo Diaz</h3>",
    "line of a grid": "<div style='display:grid;grid-template-columns:9em 9em'><b>Name</b><b>Do</b>"
    f"<span>Ann Lee</span><span>-</span><span>Bo Diaz</span>{button('Edit')}</div>",
    "a branch above": f"<ul><li>{button('Edit')} Sales<ul><li>Bo Diaz<li>Ann Lee</ul></ul>",
    "two lines": f"<table><tr><td rowspan=2>Ann Lee<td>Hat<td>{button('Edit')}"
    f"<tr><td>Cap<td>{button('Edit')}</table>",
}


@pytest.mark.parametrize("html", OTHER_RECORDS.values(), ids=OTHER_RECORDS)
def test_near_takes_only_the_row_that_is_about_its_text(engine, site, html):
    outcome = follow(engine, site, html, 'click "Edit" near "Ann Lee"', step_timeout_ms=100)
    assert (outcome.status in ("blocked", "ambiguous"), said(site)) == (True, [])


def test_a_title_fits_though_a_description_follows_it(engine, site):
    html = """<label><input type=checkbox onclick="say('on')"><b>Email alerts</b>
    <div>Get a message when a job ends</div></label>"""
    assert_followed(engine, site, html, 'check "Email alerts"', ["on"])


@pytest.mark.parametrize("sending", ['click "Save"', "press Enter"])
def test_a_value_that_is_rewritten_at_the_last_moment_is_not_sent(engine, site, sending):
    html = form("<label>Count <input name=n onchange='value = Math.min(10, value)'></label>")
    outcome = follow(engine, site, html, f'type "25" into "Count"; {sending}')
    assert (outcome.status, site.received("/save")) == ("blocked", [])
    assert '"10" instead of "25"' in outcome.reason


def test_a_value_that_is_only_reformatted_at_the_last_moment_is_sent_once(engine, site):
    html = form("<label>Sum <input name=n onblur='value = (+value).toFixed(2)'></label>")
    follow(engine, site, html, 'type "25" into "Sum"; click "Save"')
    assert [request.form for request in site.received("/save")] == [{"n": "25.00"}]


def test_a_button_that_is_redrawn_as_a_field_is_left_is_still_pressed(engine, site):
    html = f"""<input aria-label=Note onchange="bar.innerHTML += ''"><p id=bar>{button("Save")}"""
    assert_followed(engine, site, html, 'type "x" into "Note"; click "Save"', ["1"])


def test_a_button_in_the_tab_that_was_just_left_is_not_pressed(engine, site):
    site.page("/other", "<h1>Case 9</h1>")
    html = f"<h1>Case 4</h1><a href=/other target=_blank>Case 9</a>{button('Escalate')}"
    outcome = follow(engine, site, html, 'click "Case 9"; click "Escalate"', step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert "close the tab" in outcome.reason


def test_a_dialog_is_not_dismissed_by_the_button_that_it_asks_about(engine, site):
    html = f"""<dialog id=box>Cancel this booking? {button("Cancel", "cancelled")}
    {button("Keep it", "kept")}</dialog><script>box.showModal()</script>"""
    assert_followed(engine, site, html, "dismiss the dialog", ["kept"])


def test_ordinals_go_by_the_screen(engine, site):
    html = "<div style='display:flex;flex-direction:row-reverse'>"
    html += button("Open", 1) + button("Open", 2)
    assert_followed(engine, site, html, 'click the first "Open"', ["2"])


def test_a_caption_names_the_line_above_it(engine, site):
    html = "<style>input {display: block; margin-top: 30px} small {display: block}</style>"
    html += form("<input name=a><small>Name</small><input name=b><small>Place</small><input>")
    follow(engine, site, html, 'type "Graz" into "Place"; click "Save"')
    assert [request.form["b"] for request in site.received("/save")] == ["Graz"]


def test_a_tile_gives_the_figure_above_its_caption(engine, site):
    html = "<div class=t><h2>4</h2>Failed</div><div class=t><h2>0</h2>Skipped</div>"
    for figure, status in (("0", "unverified"), ("4", "completed")):
        goal = f'expect "Failed" to be "{figure}"'
        assert follow(engine, site, html, goal, step_timeout_ms=50).status == status


@pytest.mark.parametrize(
    ("opener", "step"),
    [
        ("<button onclick='load()'>Case 9</button>", 'click "Case 9"'),
        (
            "<select title=Case onchange='load(); value = 4'><option>4<option>9</select>",
            'select "9" in "Case"',
        ),
    ],
    ids=["click", "choice"],
)
def test_the_old_record_is_left_alone_when_the_new_one_fails_to_load(engine, site, opener, step):
    site.page("/case", "", status=500)
    html = f"""{opener}<p id=note></p>{button("Escalate")}<script>const load = () =>
    fetch('/case').then(() => note.textContent = 'Could not open it')</script>"""
    outcome = follow(engine, site, html, f'{step}; click "Escalate"', step_timeout_ms=500)
    assert (outcome.status, said(site)) == ("blocked", [])


def test_a_field_that_is_drawn_anew_with_another_value_is_not_sent(engine, site):
    html = """<table><tr><td>Pine<td><input title=Count><tr><td>Oak<td oninput="setTimeout(() =>
    innerHTML = '<input title=Count value=7> 7 left', 50)"><input title=Count></table>"""
    goal = 'type "12" into "Count" near "Oak"; wait for "7 left"; click "Save"'
    outcome = follow(engine, site, html + button("Save"), goal)
    assert (outcome.status, said(site)) == ("blocked", [])


def test_a_control_behind_a_dialog_is_not_gone(engine, site):
    html = "<a href=/f>Budget</a><dialog id=box>Sure?</dialog><script>box.showModal()</script>"
    goal = 'expect no the "Budget" link'
    assert follow(engine, site, html, goal, step_timeout_ms=50).status == "unverified"
