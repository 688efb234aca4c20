"""Clicks with keys or a hold, appending, folding, deselecting, and targets without a name."""

import pytest

import jevbridge
from tests.browser.stepping import assert_followed, follow, page, said

TREE = """<ul role=tree aria-label=Files ROOT><li role=treeitem id=node aria-expanded=false ITEM>
TWISTY<span onclick="CHOOSE">Reports</span>
<ul role=group hidden><li role=treeitem>March</ul></ul><script>
function turn(open) {
  if (node.ariaExpanded == String(open)) return;
  node.ariaExpanded = open; node.lastElementChild.hidden = !open; say(open) }
const keys = event => event.key.startsWith('Arrow') && turn(event.key == 'ArrowRight');
</script>"""


def tree(root="", item="", twisty="", choose=""):
    html = TREE.replace("ROOT", root).replace("ITEM", item)
    return html.replace("TWISTY", twisty).replace("CHOOSE", choose)


FOLDERS = {
    "keys": tree(item="tabindex=-1 onkeydown=keys(event)", choose="say('chosen')"),
    "active descendant": tree(root="tabindex=0 onkeydown=keys(event)"),
    "twisty": tree(
        twisty="""<i style="display:inline-block;width:16px;height:16px;background:gray;
        cursor:pointer" onclick="turn(node.ariaExpanded == 'false')"></i>""",
        choose="say('chosen')",
    ),
    "details": """<a href=/away>Reports</a>
        <details ontoggle=say(this.open)><summary>Reports</summary>March</details>""",
    "redrawn accordion": """<div id=box></div><script>const draw = open => box.innerHTML =
        `<button aria-expanded=${open} onclick="say(${!open}); draw(${!open})">Reports</button>`;
        draw(false)</script>""",
    "row": """<table role=treegrid><tr><td><button aria-label=Toggle aria-expanded=false
        onclick="say(this.ariaExpanded = this.ariaExpanded == 'false')">+</button>
        <td>Reports<td><button onclick="say('gone')">Remove</button>
        <tr><td><button aria-label=Toggle aria-expanded=false>+</button><td>Drafts<td></table>""",
}


@pytest.mark.parametrize("kind", FOLDERS)
def test_expand_and_collapse_act_only_where_needed(engine, site, kind):
    goal = 'collapse "Reports"; expand "Reports"; expand "Reports"; collapse "Reports"'
    assert_followed(engine, site, FOLDERS[kind], goal, ["true", "false"])


def test_what_has_no_state_is_not_expanded(engine, site):
    outcome = follow(engine, site, "<button onclick=say(1)>More</button>", 'expand "More"')
    assert (outcome.status, said(site)) == ("blocked", [])
    assert 'click "More"' in outcome.reason


def test_a_leaf_is_not_collapsed_by_closing_its_branch(engine, site):
    outcome = follow(engine, site, FOLDERS["keys"], 'expand "Reports"; collapse "March"')
    assert (outcome.status, said(site)) == ("blocked", ["true"])


CHIPS = """<span id=label>Days</span><div style="border:1px solid;width:400px;display:flex;gap:4px">
<span id=chips style=display:flex;gap:4px></span><input role=combobox aria-labelledby=label
aria-expanded=false style="border:0;outline:0"></div><script>
let days = ['Monday', 'Tuesday', 'Friday'];
const draw = () => chips.innerHTML = days.map((day, at) => `<span style="background:#ddd">
  <span>${day}</span><button LABEL onclick="days.splice(${at}, 1); draw()">&times;</button></span>`
  ).join('');
draw(); const chosen = () => days</script>"""
OPTIONS = "".join(
    f"<li role=option aria-selected={str(day != 'Sunday').lower()}>{day}"
    for day in ("Monday", "Tuesday", "Friday", "Sunday")
)
ARIA_CHOSEN = """<script>const all = [...document.querySelectorAll('li')];
const chosen = () => all.filter(it => it.ariaSelected == 'true').map(it => it.textContent);
all.forEach(li => li.onclick = event => {
  if (!event.ctrlKey && list.dataset.alone) all.forEach(it => it.ariaSelected = false);
  li.ariaSelected = li.ariaSelected == 'false' })</script>"""
LISTS = {
    "native": """<label>Days <select id=list multiple><option selected>Monday<option selected>
        Tuesday<option selected>Friday</select></label>
        <script>const chosen = () => [...list.selectedOptions].map(it => it.text)</script>""",
    "list box": f"""<ul id=list role=listbox aria-label=Days aria-multiselectable=true
        data-alone=1>{OPTIONS}</ul>{ARIA_CHOSEN}""",
    "dropdown": f"""<div role=combobox aria-label=Days aria-controls=list aria-expanded=false
        tabindex=0 onclick="list.hidden = false; this.ariaExpanded = true">3 chosen</div>
        <ul id=list role=listbox aria-multiselectable=true hidden>{OPTIONS}</ul>{ARIA_CHOSEN}
        <script>onkeydown = event => {{ if (event.key != 'Escape') return; list.hidden = true;
        list.previousElementSibling.ariaExpanded = false }}</script>""",
    "boxes": """<fieldset><legend>Days</legend><label><input type=checkbox checked>Monday</label>
        <label><input type=checkbox checked>Tuesday</label>
        <label><input type=checkbox checked>Friday</label></fieldset><script>const chosen = () =>
        [...document.querySelectorAll(':checked')].map(it => it.nextSibling.data)</script>""",
    "named chips": CHIPS.replace("LABEL", 'aria-label="Remove ${day}"'),
    "bare chips": CHIPS.replace("LABEL", ""),
}


@pytest.mark.parametrize("kind", LISTS)
def test_deselect_takes_off_one_choice(engine, site, kind):
    html = LISTS[kind] + "<p><button onclick=say(chosen())>Show</button>"
    goal = 'deselect "Tuesday" in "Days"; click "Show"'
    assert_followed(engine, site, html, goal, ["Monday,Friday"])


@pytest.mark.parametrize(
    "field",
    [
        "<input id=note aria-label=Note value='Dear Al, hi.'>",
        "<textarea id=note aria-label=Note>Dear Al,\nhi.</textarea>",
        "<div id=note aria-label=Note contenteditable><p>Dear <b>Al</b>,<p>hi.</div>",
    ],
)
def test_append_keeps_what_is_there(engine, site, field):
    show = "say((note.value ?? note.innerText).split(/\\s+/).join(' '))"
    html = f'{field}<button onclick="{show}">Show</button>'
    goal = 'append " See {who}." to "Note"; click "Show"'
    assert_followed(engine, site, html, goal, ["Dear Al, hi. See you."], values={"who": "you"})


PRESSES = """<button onpointerdown="began = event.timeStamp" onclick="say([event.shiftKey,
event.ctrlKey, event.altKey, event.metaKey, event.timeStamp - began > 700].map(Number).join(''))">
Mark</button> <button onpointerdown=say(1)>Delete all</button>"""


def test_a_click_may_hold_keys_or_the_button(engine, site):
    goal = """shift-click Mark; ctrl-click Mark; alt-click Mark; cmd-click Mark
        press and hold Mark for 800 ms"""
    outcome = follow(engine, site, PRESSES, goal + '; expect url "/"')
    assert outcome.status == "completed", outcome.reason
    assert [each[:4] for each in said(site)] == ["1000", "0100", "0010", "0001", "0000"]
    assert said(site)[-1][4] == "1"


@pytest.mark.parametrize(
    "goal",
    [
        'shift-click "Delete"',
        'press and hold "Delete" for 1 second',
        'click css "i"',
        "click at 15, 15",
    ],
)
def test_every_manner_of_click_passes_the_gate(engine, site, goal):
    html = "<button onpointerdown=say(1)><i style='padding:4px'></i>Delete</button>"
    assert (follow(engine, site, html, goal).status, said(site)) == ("stopped_by_approval", [])


PICKED = """<body style=margin:0><canvas width=200 height=100 style=display:block
onpointerdown="say([event.offsetX, event.offsetY])" onpointerup="say(event.offsetX)"></canvas>
<div id=host></div><input class=plain oninput=out.textContent=this.value><p id=out>0</p>
<b onclick=say(1)>A</b><b onclick=say(2)>A</b><b hidden>A</b><iframe src=/inner></iframe><script>
host.attachShadow({mode: 'open'}).innerHTML = `<u class=cell onclick="say('shadow')">x</u>`
</script>"""


def test_targets_by_selector_and_position(engine, site, tmp_path):
    page(site, "<s onclick=\"say('frame')\">y</s>", "/inner")
    goal = """click at 120, 80; drag from 10, 20 to 90, 20; click css "#host .cell"; click css "s"
        click every css "b"; click the last css "b"; type "42" into css ".plain"
        expect css "#out" to be "42"; expect css "#out"; expect no css ".error" """
    reports = ["120,80", "120", "10,20", "90", "shadow", "frame", "1", "2", "2"]
    recipe = tmp_path / "recipe.json"
    for _ in range(2):
        site.requests.clear()
        assert_followed(engine, site, PICKED, goal, reports, recipe=recipe)
    assert "#host .cell" in recipe.read_text()


@pytest.mark.parametrize(
    ("goal", "status", "complaint"),
    [
        ('click css "b"', "ambiguous", "picks 2 elements"),
        ('expect no css "b["', "blocked", "is not a CSS selector"),
        ('click css "em"', "blocked", 'no css "em" is on the page'),
        ("click at 9000, 5", "blocked", "outside the viewport"),
        ('expect css "#out" to be "1"', "unverified", 'saw "0"'),
    ],
)
def test_a_selector_or_position_that_picks_no_one_thing(engine, site, goal, status, complaint):
    page(site, "", "/inner")
    outcome = follow(engine, site, PICKED, goal, step_timeout_ms=300)
    assert (outcome.status, said(site)) == (status, [])
    assert complaint in outcome.reason


@pytest.mark.parametrize(
    ("script", "check", "complaint"),
    [
        ("setTimeout(() => missing(), 200)", "console errors", "missing is not defined"),
        ("fetch('/none')", "failed requests", "/none: HTTP 404"),
    ],
)
def test_errors_and_failed_requests_are_checked(engine, site, script, check, complaint):
    site.page("/none", "", status=404)
    html = f'<button onclick="{script}">Show</button>'
    outcome = follow(engine, site, html, f'expect no {check}; click "Show"; expect no {check}')
    assert outcome.status == "unverified"
    assert outcome.reason.startswith("Step 3")
    assert complaint in outcome.reason


def test_the_same_actions_under_direct_control(engine, site):
    note = "<input id=note value=a oninput=say(this.value)>"
    with engine.open(page(site, FOLDERS["details"] + LISTS["native"] + PRESSES + note)) as session:
        answer = session.act_all(
            [
                {"operation": "expand", "css": "summary"},
                {"operation": "select", "css": "select", "text": "Monday", "deselect": True},
                {"operation": "click", "css": "[onclick]", "modifiers": "Control+Shift"},
                {"operation": "type", "css": "#note", "text": "b", "append": True},
            ]
        )
        assert answer.result == "done", answer.detail
        assert [each[:4] for each in said(site)] == ["true", "1100", "ab"]
        with pytest.raises(jevbridge.Error, match="append"):
            session.act_all([{"operation": "click", "css": "#note", "append": True}])
