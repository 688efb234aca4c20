"""Controls that only their row names, and what a failure says to write."""

import pytest

from tests.browser.stepping import assert_followed, follow, said
from tests.suites.real_apps.advice import as_advised

COMPONENTS = """<script>
const define = (tag, html) => customElements.define(tag, class extends HTMLElement {
  connectedCallback() { this.attachShadow({mode: 'open'}).innerHTML = html }
});
const deep = (html) => '<div>'.repeat(4) + html + '</div>'.repeat(4);
define('x-row', `<div style="display: flex; width: 600px; justify-content: space-between">
  <div><slot name=title></slot></div><slot></slot></div>`);
define('x-flip', deep(`<input type=checkbox role=switch id=control
  onchange="say(getRootNode().host.id)">`));
define('x-dial', deep('<input type=range max=9 value=3 aria-label=3.0 onchange=say(value)>'));
define('x-icon', '<span><button style="width: 30px; height: 30px"></button></span>');
</script>"""
SETTINGS = f"""{COMPONENTS}
<x-row><p slot=title>Sounds<br><small>Plays a chime.</small></p><x-flip id=s></x-flip></x-row>
<x-row><p slot=title onclick=say(0)>Backups</p><x-flip id=b></x-flip></x-row>
<x-row><p slot=title onclick=say(0)>Brightness</p><x-dial></x-dial></x-row>
<x-icon title=Pin onclick=say(title)></x-icon><x-icon label=Zoom onclick=say(1)></x-icon>"""
FLOATING = """<div role=combobox tabindex=0 aria-labelledby=l aria-controls=o style="width: 200px"
onclick="o.hidden = false"><small id=l>Mode</small><div id=v>Slow</div></div>
<div id=o role=listbox hidden onclick="say(v.innerText = event.target.innerText); hidden = true">
<div role=option>Slow</div><div role=option>Fast</div></div>"""
TASK = """<div onclick="say(event.target.localName)" style="display: flex; cursor: pointer">
<input type=checkbox><span style="flex: 1">Paint</span></div>"""
ICON_BOXES = "<style>i { display: inline-block; width: 20px; height: 20px }</style>" + "".join(
    f"""<li><i class=glyph-check-box onclick="className += '-blank'; say('{name}')"></i> {name}"""
    for name in ("city", "price")
)
HOVERED = "<style>li:not(:hover) button { display: none }</style>" + "".join(
    f"<li>{name} <button onclick=say('{name}')>Open</button>" for name in ("Ann", "Bob")
)


SAME_IDS = "".join(
    f"""<div class=card><div>{title}</div><form><div><label for=k>Code</label>
    <div><input id=k oninput="say('{title}')"></div></div><button>Go</button></form></div>"""
    for title in ("Open a box", "Make a box")
)
BADGES = "".join(
    f"""<button style="display: block" aria-expanded=false onclick="say(1); ariaExpanded = true">
    <div style="float: right">{state}</div><div>{name}</div></button>"""
    for name, state in (("Kiln", "Cooling"), ("Lathe", "Running"))
)
POPOVER = """<button onclick="p.hidden = false">Reset</button>
<p id=p hidden style="margin-left: 90px">Start over? <button onclick=say(1)>Reset</button>"""
HOVER_MENUS = "<p id=menu></p>" + "".join(
    f"""<li>{name} <button aria-label=More onmouseenter="menu.innerHTML =
    `<button onclick=say('{name}')>Pin</button>`">:</button>"""
    for name in ("Ann", "Bob")
)
SEGMENTS = """<div><div>Kind</div><div onclick=say(event.target.innerText)><button>In</button>
<button>Out</button></div></div>"""
FILTERS = "<table><tr><th><th>Filter<th>Sort" + "".join(
    f"""<tr><th>{name}:<td><select onchange=say(value)><option>any<option>{option}</select>
    <td><input type=radio name=sort value={name} onchange=say(0)>"""
    for name, option in (("Size", "large"), ("Colour", "red"))
)
ICON = "<svg class={} width=16 height=16></svg>"
TAGS = "".join(
    f"""<span data-title={name} style="background: gold; margin: 4px">{name}<button
    onclick="say('{name}')">{ICON.format("icon-close")}</button></span>"""
    for name in ("Work", "Soon")
)
TOOLBAR = """<button title="Update totals as rows are added" aria-label="Totals are on"
onclick=say(0)>T</button><button aria-label="Apply bold to selection" onclick=say(0)>B</button>"""
EDITOR = TOOLBAR + '<button aria-label="Confirm changes to this card" onclick=say(1)>v</button>'


@pytest.mark.parametrize(
    ("html", "goal", "report"),
    [
        (SAME_IDS, 'type "a" into "Code" near "Make a box"', "Make a box"),
        (BADGES, 'expand "Kiln"; expect "Kiln" to be "Cooling"', "1"),
        (POPOVER, 'click "Reset"; click "Reset"', "1"),
        (HOVER_MENUS, 'click "Pin" near "Bob"', "Bob"),
        (
            """<table><tr><th>Name<th>Active</table><table><tr><td>Ann<td><input type=checkbox>
            <tr><td>Bob<td><input type=checkbox onchange=say(1)></table>""",
            'turn on "Active" near "Bob"',
            "1",
        ),
        ("<button aria-label='Go to next page' onclick=say(1)>›</button>", 'click "Next"', "1"),
        (FILTERS, 'select "red" in "Colour"', "red"),
        ("<input><p><input type=search oninput=say(value)>", 'type "a" into "Search"', "a"),
        (
            f"<input><p>{ICON.format('icon-magnifier')}<input oninput=say(value)></p>",
            'type "a" into "Search"',
            "a",
        ),
        (
            '<input value=Trip style="font-size: 2em" oninput=say(value)><p><input value=Rome>',
            'type "a" into "Title"',
            "a",
        ),
        (TAGS, 'click "Remove" near "Soon"', "Soon"),
        (
            f'<button title="Open control panel" onclick=say(1)>{ICON.format("i1")}</button>',
            'click "Settings"',
            "1",
        ),
        (EDITOR, 'click "Confirm"', "1"),
        (SEGMENTS, 'select "Out" in "Kind"', "Out"),
        (
            "<select name=o onchange=say(value)><option>Any owner<option>Ida</select>",
            'select "Ida" in "Any owner"',
            "Ida",
        ),
        (
            """<p><a href=#t aria-expanded=true>Rotation</a><hr><div><label>Rotation</label>
            <a href=/help>Help</a><br>
            <select onchange=say(value)><option>No<option>Daily</select>""",
            'select "Daily" in "Rotation"',
            "Daily",
        ),
        (SETTINGS, 'turn on "Sounds"; expect "Sounds" to be checked', "s"),
        (SETTINGS, 'turn on "Backups"', "b"),
        (SETTINGS, 'set "Brightness" to "7"; expect "Brightness" to be "7"', "7"),
        (SETTINGS, 'click "Pin"', "Pin"),
        (SETTINGS, 'click "Zoom"', "1"),
        (FLOATING, 'select "Fast" in "Mode"; expect "Mode" to be "Fast"', "Fast"),
        (TASK, 'click "Paint"', "span"),
        (TASK, 'check "Paint"', "input"),
        (ICON_BOXES, 'uncheck the checkbox near "price"', "price"),
        (HOVERED, 'click "Open" near "Bob"', "Bob"),
        (
            """<p onclick=say(0)>Ida</p><div role=listbox><a href=#me role=option
            aria-label=Account onclick=say(1)><div>IM</div><div>Ida</div></a></div>""",
            'click the "Ida" link',
            "1",
        ),
        (
            """<p><button aria-label=More aria-expanded=false onclick=say(0)>:</button></p><hr>
            <nav><button>Save</button><button aria-label="More ways" aria-expanded=false
            onclick=say(1)>^</button></nav>""",
            'click "More" near "Save"',
            "1",
        ),
        (
            """<nav><input aria-label=Search></nav>
            <main><input aria-label=Term placeholder=Search… oninput=say(value)></main>""",
            'type "a" into "Search"',
            "a",
        ),
    ],
)
def test_a_control_goes_by_the_words_of_its_row(engine, site, html, goal, report):
    assert_followed(engine, site, html, goal, [report], step_timeout_ms=500)


def test_a_file_field_that_lies_over_its_invitation_takes_the_file(engine, site, tmp_path):
    (file := tmp_path / "a.txt").write_text("a")
    html = """<div style="position: relative; width: 200px; top: 2000px"><button>Browse</button>
    <input name=f type=file style="position: absolute; inset: 0; opacity: 0"
    onchange=say(files[0].name)></div>"""
    assert_followed(engine, site, html, 'upload {a} to "Browse"', ["a.txt"], files={"a": file})


def test_a_button_under_a_file_field_is_not_scrolled_ahead_of_the_first(engine, site):
    html = """<button onclick="setTimeout(() => late.hidden = false, 400)">Load</button>
    <p style="margin-top: 99px"><button id=late hidden onclick=say(1)>Import</button></p>
    <div style="position: fixed; inset: 0 0 0 50%; overflow: auto"><h1>Tools</h1>
    <div style="position: relative; display: inline-flex; margin: 300px 0 2000px">
    <button>Import</button><input type=file style="position: absolute; inset: 0; width: 100%;
    height: 100%; opacity: 0"></div></div>"""
    assert_followed(engine, site, html, 'click "Load"; click the first "Import" button', ["1"])


MENUS = "".join(
    f"""<li>{name} <button aria-label=Tools aria-expanded=false
    onclick="nextElementSibling.hidden = false">:</button>
    <div hidden><button onclick="say('{name}')">Pin</button></div>"""
    for name in ("Ann", "Bob")
)
MADE_LATE = """<button aria-label="More options" aria-haspopup=menu
onclick="menu.innerHTML = '<button onclick=say(1)>Pin</button>'">:</button><p id=menu>"""
ROW_MENUS = "<p id=menu></p>" + "".join(
    f"""<li>{name} <button aria-label=More aria-haspopup=menu onclick="menu.innerHTML =
    `<button onclick=say('{name}')>Archive</button><button onclick=say('{name}')>Edit</button>`">
    :</button>"""
    for name in ("Ann", "Bob")
)


@pytest.mark.parametrize(
    ("html", "goal", "report"),
    [
        (MENUS, 'click "Pin" near "Bob"', "Bob"),
        (MADE_LATE, 'click "Pin"', "1"),
        (
            "<details><summary>Advanced</summary><label>Port <input oninput=say(value)></details>",
            'type "8" into "Port"',
            "8",
        ),
        (
            """<button role=tab aria-controls=p onclick="p.hidden = false">Alerts</button><p>Text
            <div id=p hidden><label><input type=checkbox onchange=say(1)>Weekly</label></div>""",
            'check "Weekly"',
            "1",
        ),
        (ROW_MENUS, 'click "Archive" near "Bob"', "Bob"),
    ],
)
def test_what_hides_a_target_is_opened(engine, site, html, goal, report):
    assert_followed(engine, site, html, goal, [report], step_timeout_ms=200)


TICKED = "<button onclick=say(document.querySelector(':checked').id)>Pin</button><ul>" + "".join(
    f"<li><input type=checkbox id={name}> {name}" for name in ("Ann", "Bob")
)
TOAST = """<p id=r>Milk</p><button onclick="r.remove(); t.innerText = '{}'; say(1)">Go</button>
<p id=t>"""


@pytest.mark.parametrize(
    ("html", "goal", "report"),
    [
        (ROW_MENUS, 'click "Modify" near "Bob"', "Bob"),
        (MADE_LATE.replace("Pin", "Save"), 'click "Save"', "1"),
        (EDITOR, 'click "Done"', "1"),
        (EDITOR, 'click "OK"', "1"),
        (TICKED, 'click "Pin" near "Bob"', "Bob"),
        ("<li><a href=#a onclick=say(1)>Ann</a> 41<li>Bob 7", 'click "Open" near "Ann"', "1"),
        ("<button onclick=say(1)>Create a customer</button>", 'click "Add customer"', "1"),
        ("<select onchange=say(value)><option>S<option>Large</select>", 'check "Large"', "Large"),
        ("<a href=#w onclick=say(1)>Week</a>", 'select "Week" in "Period"', "1"),
        (
            """<dialog id=d>New list <button>Cancel</button><button onclick=say(1)>Create list
            </button></dialog><script>d.showModal()</script>""",
            'click "Save"',
            "1",
        ),
        (
            "<input name=title><textarea name=src oninput=say(value)></textarea>",
            'type "a" into "Markdown Editor"',
            "a",
        ),
        (
            """<button onclick="box.hidden = false; box.focus()">Find</button>
            <input id=box hidden oninput=say(value)>""",
            'type "a" into "Find"',
            "a",
        ),
        (
            "<select name=sz_1 onchange=say(value)><option>S<option>Large</select>",
            'select "Large" in "Format"',
            "Large",
        ),
        ("<button aria-label=plus onclick=say(1)>+</button>", 'click "New sheet"', "1"),
        ("<button onclick=say(1)>Night</button>", 'turn on "Night"', "1"),
        (
            """<button onclick=say(1)>Go</button><dialog id=d>News <button onclick=d.close()>Close
            </button></dialog><script>d.showModal()</script>""",
            'click "Go"',
            "1",
        ),
    ],
)
def test_the_advice_of_a_failure_mends_it(engine, site, html, goal, report):
    failed = follow(engine, site, html, goal, step_timeout_ms=200)
    advised = as_advised(goal, failed.reason)
    assert (said(site), bool(advised)) == ([], True), failed.reason
    assert_followed(engine, site, html, advised, [report])


@pytest.mark.parametrize(
    ("html", "goal"),
    [
        (MENUS, 'click "Pin" near "Cy"'),
        (TOOLBAR, 'click "Done"'),
        ("<button>Delete photo</button><button>Delete account</button>", 'click "Remove"'),
    ],
)
def test_what_does_something_else_is_not_offered(engine, site, html, goal):
    outcome = follow(engine, site, html, goal, step_timeout_ms=200)
    assert outcome.status == "blocked"
    assert "Write:" not in outcome.reason


@pytest.mark.parametrize(
    ("toast", "check", "advised"),
    [
        ("List updated successfully", 'expect "Saved"', 'expect "List updated successfully"'),
        ("Milk was removed", 'expect no "Milk"', 'expect "Milk was removed"'),
        ("Could not save", 'expect "Saved"', None),
        ("3 items added", 'expect "2 items added"', None),
        ("Bob was added", 'expect "Ann was added"', None),
        ("List deleted", 'expect "List saved"', None),
    ],
)
def test_only_evidence_of_the_same_result_is_offered(engine, site, toast, check, advised):
    failed = follow(engine, site, TOAST.format(toast), f'click "Go"; {check}', step_timeout_ms=200)
    assert (failed.status, as_advised(check, failed.reason)) == ("unverified", advised)


def test_a_write_is_offered_for_a_message_that_never_comes(engine, site):
    site.page("/notes/7", "")
    html = """<button onclick="fetch('/notes/7', {method: 'POST'})">Save</button>"""
    failed = follow(engine, site, html, 'click "Save"; expect "Saved"', step_timeout_ms=200)
    assert failed.reason.endswith('Write: `expect request "POST /notes/*"`.')


def test_the_badge_of_the_next_panel_is_no_evidence(engine, site):
    outcome = follow(engine, site, BADGES, 'expect "Kiln" to be "Running"', step_timeout_ms=200)
    assert outcome.status == "unverified"


@pytest.mark.parametrize(
    "html",
    [
        "<label>Mode <select><option>Off<option>Slow<option>Fast</select></label>",
        FLOATING,
        "<fieldset><legend>Mode</legend>"
        + "".join(f"<label><input type=radio name=m>{it}</label>" for it in ("Slow", "Fast")),
    ],
    ids=["native", "custom", "radio"],
)
def test_two_choices_fail_in_a_box_that_holds_one(engine, site, html):
    outcome = follow(engine, site, html, 'select "Slow" and "Fast" in "Mode"')
    assert outcome.status == "blocked"
    assert '"Fast" took "Slow" off' in outcome.reason


def test_a_download_is_a_request(engine, site):
    site.page("/list.csv", "a,b")
    goal = 'click "CSV"; expect request "GET /list.csv"'
    assert_followed(engine, site, "<a href=/list.csv download>CSV</a>", goal, [])


@pytest.mark.parametrize(("field", "asks"), [("Town", False), ("New password", True)])
def test_a_blank_new_password_asks_nothing(engine, site, field, asks):
    html = """<h1>Profile</h1><form onsubmit="say(1); return false"><label>Town <input></label>
    <label>Street <input></label><label>New password <input type=password></label>
    <button>Save</button></form>"""
    outcome = follow(engine, site, html, f'type "Bern" into "{field}"; click "Save"')
    assert (outcome.status == "stopped_by_approval", said(site)) == (asks, [] if asks else ["1"])
