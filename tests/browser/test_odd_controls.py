"""Controls that are drawn, named or filled in unusual ways, judged by what the page reports."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

PICTURE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"
REDRAWN = """<input aria-label=Note onchange="draw()"><div id=list></div><script>
let on = false;
const draw = () => list.innerHTML = `<label><input type=checkbox ${on ? 'checked' : ''}
  onclick="say('click'); on = %s; draw()"> Rope</label>`;
draw()</script>"""
EDITOR = """<h2>Rule</h2><div style="position:relative;height:80px;cursor:text"
  onmousedown="event.preventDefault(); keys.focus()">
<div style="position:absolute;height:0;overflow:hidden"><textarea id=keys></textarea></div>
<pre id=drawn>old</pre></div><button onclick="say(drawn.textContent)">Keep</button><script>
let all = false;
const put = (text) => { if (!%s) drawn.textContent = (all ? '' : drawn.textContent) + text };
keys.onkeydown = (e) => { if (e.key != 'Control') all = e.ctrlKey && e.key == 'a' };
keys.oninput = () => { put(keys.value.replace('(', '()')); keys.value = '' };
keys.onpaste = (e) => { put(e.clipboardData.getData('text/plain')); e.preventDefault() };
</script>"""
SEGMENTS = """<html lang=de><div role=group aria-label=Beginn id=box>%s</div>
<button onclick="say(box.textContent)">Keep</button><script>
for (const part of box.children) {
  let typed = '';
  Object.assign(part, {role: 'spinbutton', tabIndex: 0, onfocus: () => typed = ''});
  part.onkeydown = ({key}) => part.textContent = {a: 'AM', p: 'PM'}[key] ?? (typed += key);
}</script>"""
DATE = "<b aria-label=Tag>TT</b>.<b aria-label=Monat>MM</b>.<b aria-label=Jahr>JJJJ</b>"
TIME = "<b aria-label=Hours>hh</b>:<b aria-label=Minutes>mm</b> <b aria-label=Meridiem>aa</b>"

CASES = {
    "fades in": (
        "<p style='height:3000px'></p><div id=late style='opacity:0'><button onclick='say(1)'>Join"
        "</button></div><script>onscroll = () => "
        "setTimeout(() => late.style.opacity = 1, 50)</script>",
        'click "Join" if shown',
        ["1"],
    ),
    "no box": (
        "<p style='height:3000px'></p>"
        "<p><a href=#a style='display:contents' onclick='say(1)'>Go</a>",
        'click "Go"',
        ["1"],
    ),
    "image map": (
        f'<map name=m><area shape=circle coords=50,2900,20 href=#a alt=Pond onclick="say(1)">'
        f'<area shape=poly coords=0,0,90,0,0,90 href=#b alt=Barn onclick="say(2)"></map>'
        f'<img usemap=#m width=200 height=3000 src="{PICTURE}">',
        'click "Pond", click "Barn"',
        ["1", "2"],
    ),
    "stacked views": (
        "<style>section{position:absolute;inset:0;background:#eee}</style><main style='position:"
        "relative;height:99px'><section style='z-index:1'><button onclick='say(1)'>Next</button>"
        "</section><section><button onclick='say(2)'>Next</button></section></main>",
        'click "Next"',
        ["1"],
    ),
    "slider in its thumb": (
        "<div style='position:relative;width:20px;height:20px;background:red'><div style='position:"
        "absolute;clip:rect(0,0,0,0)'><input type=range aria-label=Bass oninput='say(value)'>",
        'set "Bass" to 70',
        ["70"],
    ),
    "first of two blocks": (
        "<nav><form><b>Ships</b> <a href=#a onclick='say(1)'>New</a> <input></form>"
        "<div><b>Ports</b> <a href=#b onclick='say(2)'>New</a></div></nav>",
        'click "New" near "Ships"',
        ["1"],
    ),
    "shortcut": (
        "<div role=menuitem onclick='say(1)'>Save as <kbd>⇧⌘S</kbd></div>"
        "<div role=menuitem onclick='say(2)'>Save <kbd>⌘S</kbd></div>",
        'click "Save"',
        ["2"],
    ),
    "icon in an item": (
        "<div role=treeitem onclick='say(`item`)'><i onclick='event.stopPropagation(); say(`icon`)'"
        " style='display:inline-block;width:9px;height:9px'></i> Barn</div>",
        'click "Barn"',
        ["item"],
    ),
    "drop on an entry": (
        "<p draggable=true>Memo</p><div ondragover='return false' ondrop='say(event.target."
        "textContent)'><p class=tray>In</p><p class=tray>Out</p><p class=tray>Bin</p></div>",
        'drag "Memo" to "In"',
        ["In"],
    ),
    "opened by the pointer": (
        "<button aria-expanded=false onmouseenter='ariaExpanded = true; sub.hidden = false' "
        "onclick='sub.hidden = !sub.hidden'>More</button><p id=sub hidden onclick='say(1)'>Print",
        'click "More", click "Print"',
        ["1"],
    ),
    "opened by the pointer, with no state": (
        "<p role=menuitem aria-haspopup=true onmouseenter='sub.hidden = false' onclick='sub.hidden"
        " = !sub.hidden'>More</p><p role=menuitem id=sub hidden onclick='say(1)'>Print",
        'click "More", click "Print"',
        ["1"],
    ),
    "key for the page": (
        "<body onkeydown='say(event.key)'>Tip<input type=file hidden>",
        "press Escape",
        ["Escape"],
    ),
    "key for a panel": (
        "<div id=panel tabindex=-1 onkeydown='say(event.key)'><input></div>"
        "<script>panel.focus()</script>",
        "press Escape",
        ["Escape"],
    ),
    "late focus": (
        "<button onclick='self.at = Date.now()'>Add</button><input id=late hidden "
        "onchange='say(value)'><script>setInterval(() => { if (Date.now() - self.at > 300) "
        "{ late.hidden = false; late.focus() } }, 50)</script>",
        'click "Add", type "Oak" and press Enter',
        ["Oak"],
    ),
    "counted keys": (
        "<input aria-label=Code onkeypress='say(event.key)'>",
        'type "Ab1" into "Code"',
        ["A", "b", "1"],
    ),
    "three states": (
        "<p role=checkbox aria-checked=mixed onclick='say(ariaChecked = "
        "{mixed: `true`, true: `false`, false: `mixed`}[ariaChecked])'>All</p>",
        'uncheck "All", check "All"',
        ["true", "false", "mixed", "true"],
    ),
    "tick in a menu": (
        "<p role=menuitemcheckbox aria-checked=false "
        "onclick='say(ariaChecked = true); hidden = true'>Ruler</p>",
        'check "Ruler"',
        ["true"],
    ),
    "tick on a redrawn box": (
        REDRAWN % "!on",
        'type "x" into "Note", check "Rope", expect "Rope" to be checked',
        ["click"],
    ),
    "code": (
        EDITOR % "false",
        'type "f(x) {" into "Rule", expect "Rule" to be "f(x) {", click "Keep", expect no "f(x)"',
        ["f(x) {"],
    ),
    "date": (SEGMENTS % DATE, 'set "Beginn" to "4 March 2027", click "Keep"', ["04.03.2027"]),
    "time": (SEGMENTS % TIME, 'type "14:05" into "Beginn", click "Keep"', ["02:05 PM"]),
}
REFUSED = {
    "tick that is undone": (REDRAWN % "false", 'check "Rope"', "stayed unchecked", ["click"]),
    "never fades in": (
        "<p style='height:3000px'></p><div style='opacity:0'><button>Join</button></div>",
        'expect "Join" button',
        "Join",
        [],
    ),
    "half tick": (
        "<input type=checkbox id=every aria-label=All><script>every.indeterminate = true</script>",
        'expect "All" to be unchecked',
        "unchecked",
        [],
    ),
    "struck, not gone": ("<p><s>Milk</s>, eggs", 'expect no "Milk"', "Milk", []),
    "no state": (
        "<button onclick='say(1)'>Sound</button>",
        'check "Sound"',
        "whether it is on",
        [],
    ),
    "locked editor": (EDITOR % "true", 'type "new one" into "Rule"', "changed the text", []),
    "no such day": (SEGMENTS % DATE, 'type "30.2.2027" into "Beginn"', "like 2027-03-04", []),
}


@pytest.mark.parametrize("kind", CASES)
def test_it_is_operated(engine, site, kind):
    assert_followed(engine, site, *CASES[kind])


@pytest.mark.parametrize("kind", REFUSED)
def test_it_is_not_said_to_be_done(engine, site, kind):
    html, goal, reason, reports = REFUSED[kind]
    outcome = follow(engine, site, html, goal + '\nexpect url "/"', step_timeout_ms=300)
    assert outcome.status in ("blocked", "unverified")
    assert said(site) == reports
    assert reason in outcome.reason


def test_a_file_goes_to_the_picker_of_the_file_system(engine, site, tmp_path):
    (tmp_path / "plan.txt").write_text("north")
    html = """<button onclick="showOpenFilePicker().then(async ([handle]) =>
      say(handle.name + await (await handle.getFile()).text()))">Open</button>"""
    files = {"plan": str(tmp_path / "plan.txt")}
    assert_followed(engine, site, html, 'upload {plan} to "Open"', ["plan.txtnorth"], files=files)
