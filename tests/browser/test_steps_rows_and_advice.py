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


@pytest.mark.parametrize(
    ("html", "goal", "report"),
    [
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
    html = """<div style="position: relative; width: 200px"><button>Browse</button><input name=f
    type=file style="position: absolute; inset: 0; opacity: 0" onchange=say(files[0].name)></div>"""
    assert_followed(engine, site, html, 'upload {a} to "Browse"', ["a.txt"], files={"a": file})


MENUS = "".join(
    f"""<li>{name} <button aria-label=Tools aria-expanded=false
    onclick="nextElementSibling.hidden = false">:</button>
    <div hidden><button onclick="say('{name}')">Pin</button></div>"""
    for name in ("Ann", "Bob")
)
MADE_LATE = """<button aria-label="More options" aria-haspopup=menu
onclick="menu.innerHTML = '<button onclick=say(1)>Pin</button>'">:</button><p id=menu>"""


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


def test_the_menu_of_another_record_is_not_offered(engine, site):
    outcome = follow(engine, site, MENUS, 'click "Pin" near "Cy"', step_timeout_ms=200)
    assert outcome.status == "blocked"
    assert "Write:" not in outcome.reason
