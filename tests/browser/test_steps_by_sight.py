"""Steps that call a control what a person sees, where its markup calls it something else."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

STYLE = "<style>i, svg { display: inline-block; width: 16px; height: 16px }</style>"
AREA = "<textarea placeholder='Say it here' oninput='say(\"{}\")'></textarea>"
TIPS = """<script>
for (const icon of document.querySelectorAll('[id^=i]')) {
  let timer;
  icon.onmouseenter = () => timer = setTimeout(() => tip.textContent = tips[icon.id], 300);
  icon.onmouseleave = () => { clearTimeout(timer); tip.textContent = '' };
  icon.onclick = () => say(icon.id);
}</script>
<div id=tip style="position:fixed;top:200px"></div>"""
PLUSES = "<button id=i1><i class=plus></i></button><button id=i2><i class=plus></i></button>" + TIPS
MENU = """<ul role=menu onclick="const entry = event.target.closest('li'); say(entry.innerText);
  const box = entry.firstChild;
  box.className = box.className == 'x-square' ? 'x-check-square' : 'x-square'">
<li role=menuitem><i class=x-check-square></i>Open (4)
<li role=menuitem><i class=x-square></i>Done (2)
<li role=menuitem><i class=x-check-square></i>Late (1)</ul>"""


def icon(picture, label=""):
    return f"<button {label} onclick=\"say('{picture}')\"><i class='x x-{picture}'></i></button>"


@pytest.mark.parametrize(
    ("html", "goal", "reports"),
    [
        (
            icon("minus") + icon("bars") + icon("ellipsis-vertical") + icon("funnel"),
            'click "Menu"; click "More"; click "Filter"',
            ["bars", "ellipsis-vertical", "funnel"],
        ),
        (
            icon("bars", "aria-label='open drawer'") + icon("pen", "aria-label='rename board'"),
            'click "Menu"; click "Rename"',
            ["bars", "pen"],
        ),
        (
            PLUSES + "<script>tips = {i1: 'Zoom in', i2: 'Add sheet'}</script>",
            'click "Add sheet"',
            ["i2"],
        ),
        (
            """<label for="" style="cursor:pointer">Cycle</label>
            <select id=kind onchange="say(value)"><option>never<option>daily</select>""",
            'select "daily" in "Cycle"',
            ["daily"],
        ),
        (
            "<a href=#one>Before</a> <a href=#two>After</a> <a href=#three>Always</a>"
            f"<div id=one hidden>{AREA.format(1)}</div><div id=two>{AREA.format(2)}</div>",
            'type "x" into "After"',
            ["2"],
        ),
        (
            f"<div><div>Remarks</div><button>Bold</button><p>{AREA.format(1)}</div>"
            f"<div><div>Summary</div><button>Bold</button><p>{AREA.format(2)}</div>",
            'type "x" into "Summary"',
            ["2"],
        ),
        (
            """<div onclick="say('outline')">Costs</div>
            <a href=#c onclick="say('tab')">Costs</a>""",
            'click the "Costs" tab',
            ["tab"],
        ),
        (
            """<a href=# onclick="say(1)"><div style="font-size:11px">Garden</div>
            <div>Hose reel</div><div style="font-size:11px">Tools</div></a>""",
            'click "Hose reel"',
            ["1"],
        ),
        (MENU, 'uncheck "Open"; check "Done"; check "Late"', ["Open (4)", "Done (2)"]),
    ],
    ids=["picture", "hidden name", "tooltip", "label", "panel", "title", "tab", "card", "ticks"],
)
def test_a_control_is_found_by_what_is_seen(engine, site, html, goal, reports):
    assert_followed(engine, site, STYLE + html, goal, reports)


@pytest.mark.parametrize(
    ("html", "goal", "advice"),
    [
        (icon("trash", "aria-label='delete history'"), 'click "Delete"', 'click "delete history"'),
        (icon("minus"), 'click "Menu"', None),
        (
            PLUSES + "<script>tips = {i1: 'Zoom in', i2: 'Add sheet copy'}</script>",
            'click "Add sheet"',
            None,
        ),
        (
            """<ul role=menu><li role=menuitem onclick=say(1)><i class=x-check-square></i>Every row
            <li role=menuitem><i class=x-print></i>Print</ul>""",
            'uncheck "Every row"',
            None,
        ),
        (
            """<fieldset onchange=say(1)><legend>Part 2 - Was it good?</legend>
            <label><input type=radio name=a>Yes</label>
            <label><input type=radio name=a>No</label>""",
            'select "No" in "Was it good?"',
            'select "No" in "Part 2 - Was it good?"',
        ),
    ],
    ids=["bin", "short word", "other tooltip", "adornment", "question"],
)
def test_a_likeness_is_at_most_advised(engine, site, html, goal, advice):
    outcome = follow(engine, site, STYLE + html, goal + '\nexpect url "/"', step_timeout_ms=300)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert f"Write: `{advice}`" in outcome.reason if advice else "Write:" not in outcome.reason
