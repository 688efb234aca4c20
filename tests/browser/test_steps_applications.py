"""Steps written from the screen, on the kinds of page that real applications have."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

STYLE = "<style>p { margin: 0; height: 30px } dialog { margin: 0 0 0 120px; padding: 0 }</style>"


def list_editor(colours):
    """Each row of the dialog lies beside another colour's name on the page behind it."""
    rows = "".join(
        f"""<p><input value={colour} onchange="say('{colour} ' + value)">
        <button onclick="say('drop {colour}')">Drop</button>"""
        for colour in colours
    )
    return f"""{STYLE}<body style="margin: 0"><p>Teal<p>Amber<p>Plum
    <dialog id=box>{rows}</dialog><script>box.showModal()</script>"""


@pytest.mark.parametrize(
    ("goal", "report"),
    [
        ('type "Mint" into "Teal"; press Tab', "Teal Mint"),
        ('click "Drop" near "Teal"', "drop Teal"),
        ('click "Drop" near "Teal" in the dialog', "drop Teal"),
    ],
)
def test_a_field_with_no_label_goes_by_what_it_holds(engine, site, goal, report):
    assert_followed(engine, site, list_editor(["Amber", "Plum", "Teal"]), goal, [report])


@pytest.mark.parametrize("goal", ['type "Mint" into "Teal"; press Tab', 'click "Drop" near "Teal"'])
def test_text_behind_a_dialog_names_nothing_in_it(engine, site, goal):
    outcome = follow(engine, site, list_editor(["Amber", "Plum"]), goal, step_timeout_ms=300)
    assert (outcome.status, said(site)) == ("blocked", [])


def test_a_count_does_not_hide_the_pages_own_link(engine, site):
    site.page("/own", "Ours")
    html = """<nav><a href=/site>Tickets</a></nav>
    <main><a href=/own style="display: flex">Tickets <span>4</span></a></main>"""
    outcome = follow(engine, site, html, 'click "Tickets"; expect "Ours"')
    assert outcome.status == "completed", outcome.reason


def test_a_dialogs_two_ways_out_are_one(engine, site):
    html = """<dialog id=box><h2>Options <button aria-label=Close onclick="say('cross')"
    style="width: 24px; height: 24px"></button></h2><p><label><input type=checkbox>Dark</label>
    <p><button onclick="say('foot')">Close</button></dialog><script>box.showModal()</script>"""
    assert_followed(engine, site, html, 'click "Close"', ["foot"])


def test_an_editor_is_called_one_whatever_its_hidden_name(engine, site):
    html = """<div contenteditable aria-label="Main text area" style="border: solid"
    onblur="say(innerText)"></div><input aria-label=Title>"""
    assert_followed(engine, site, html, 'type "Hi" into "Editor"; click "Title"', ["Hi"])


CHOICES = "<label>Size <select><option>Small<option>Large print<option>South Sudan</select></label>"


@pytest.mark.parametrize(
    ("html", "goal", "wording"),
    [
        (CHOICES, 'select "Large" in "Size"', 'select "Large print" in "Size"'),
        (CHOICES, 'select "Sudan" in "Size"', None),
        (CHOICES, 'select "Medium" in "Size"', None),
        ("<button aria-label=Unpin>*</button>", 'expect "Unpin"', 'expect the "Unpin" button'),
        (
            "<li>Red <button aria-label=Clear></button><li>Plum <button aria-label=Clear></button>",
            'click "Remove" near "Plum"',
            'click "Clear" near "Plum"',
        ),
    ],
)
def test_only_the_same_thing_by_another_name_is_offered(engine, site, html, goal, wording):
    outcome = follow(engine, site, html, goal, step_timeout_ms=300)
    assert outcome.status != "completed"
    assert outcome.reason.partition("Write: ")[2] == (f"`{wording}`." if wording else "")


PREFILLED = """<textarea id=note onblur="say(value)">Old text</textarea><button>Go</button>
<script>note.focus(); note.setSelectionRange(0, 0)</script>"""


def test_typing_at_the_focus_does_not_run_into_what_is_there(engine, site):
    outcome = follow(engine, site, PREFILLED, 'type "New"; click "Go"')
    assert outcome.status == "blocked", outcome.reason
    assert 'Write: `press Ctrl+A, type "…"`' in outcome.reason


CELL = """<div ondblclick="innerHTML = '<input onchange=say(value)>'; const it = firstChild;
it.value = 'note 3'; it.focus()">note 3</div>"""
FLAT_GRID = "<div style='position: relative; height: 200px'>{}</div>".format(
    "".join(
        f"""<div style="position: absolute; top: {row * 30}px; left: {column * 90}px"
        ondblclick="say({row})">{text}</div>"""
        for row in range(4)
        for column, text in enumerate([f"INV-10{row}", "Mug"])
    )
)
ACTIONS = "".join(
    f"""<div><input type=radio name=a id={verb} onchange=say(id)><label for={verb}>{verb}</label>
    as {state}</div>"""
    for verb, state in [("leave", "new"), ("resolve", "fixed")]
)


@pytest.mark.parametrize(
    ("html", "goal", "report"),
    [
        (PREFILLED, 'press Ctrl+A, type "New"; click "Go"', "New"),
        (PREFILLED, 'press Home, type "New"; click "Go"', "NewOld text"),
        (CELL, 'double-click "note 3"; type "gift" and press Enter', "gift"),
        (FLAT_GRID, 'double-click "Mug" near "INV-102"', "2"),
        (ACTIONS, 'check "resolve as"', "resolve"),
        ("<button onclick=say(1)>‣</button>", 'click "▶"', "1"),
        (
            "<form onsubmit='say(q.value); return false'><input name=q><button>Find</button>",
            'type "tea" into "Find" and press Enter',
            "tea",
        ),
        (
            """<li><label><input type=checkbox>Due</label>
            <input title="Format: MM/dd" onchange=say(value)><li>Other""",
            'type "03/14" into the "Due" field; press Tab',
            "03/14",
        ),
        (
            """<h3>Add Comment</h3><label for=c>Markup is allowed.</label>
            <textarea id=c name=comment onchange=say(value)></textarea>""",
            'type "Hi" into "Add Comment"; press Tab',
            "Hi",
        ),
        (
            """<li><label for=m>Kind</label><select id=m><option>is<option>is not</select>
            <select name=kind_1 onchange=say(value)><option>bug<option>task</select><li>Other""",
            'select "task" in "Kind"',
            "task",
        ),
    ],
)
def test_a_control_is_found_by_what_a_person_reads(engine, site, html, goal, report):
    assert_followed(engine, site, html, goal, [report])


@pytest.mark.parametrize(
    ("html", "goal"),
    [
        (ACTIONS, 'check "resolve as invalid"'),
        ("<li><button>Email</button> <input title='Backup email'><li>B", 'type "a" into "Email"'),
        ("<h3>Address</h3><label>Notes <textarea></textarea></label>", 'type "a" into "Address"'),
        (
            """<li><label>From <select><option>Bern</select></label>
            <select aria-label=To><option>Bern<option>Oslo</select><li>Other""",
            'select "Oslo" in "From"',
        ),
    ],
)
def test_a_neighbour_does_not_stand_in(engine, site, html, goal):
    assert follow(engine, site, html, goal, step_timeout_ms=300).status == "blocked"
