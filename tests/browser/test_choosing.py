"""Dropdowns, lists, menus, trees, sliders and calendars take the whole choice, and show it."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

CITY = """<label>City <input role=combobox id=field autocomplete=off></label>
<ul id=list role=listbox></ul><script>
field.oninput = () => list.innerHTML = CITIES.filter(name => name.includes(field.value))
  .map(name => `<li role=option>${name.replace(field.value, '<span>$&</span>')}`).join('');
list.onclick = ({target}) => {
  say(field.value = target.closest('li').innerText); list.innerHTML = '' }
</script>"""

CHIPS = """<span id=title>Teas</span><div role=combobox id=box aria-labelledby=title tabindex=0
style="width:200px;height:24px;border:1px solid"></div><div id=list role=listbox hidden>
<p role=option>Lapsang Souchong<p role=option>Oolong</div><script>
box.onclick = event => event.target == box
  ? list.hidden = false : say('out', event.target.remove());
list.onclick = event => {
  say(event.target.innerText);
  box.innerHTML += `<span style="background:tan">${event.target.innerText}</span>`;
  event.target.remove(); list.hidden = true }</script>"""

BARE_INPUT = """<p>Fruit</p><div style="border:1px solid;width:240px;display:flex">
<span id=held>Pick one</span><input role=combobox id=field style="border:0;width:60px">
<button aria-label=Clear onclick="say('cleared')">x</button></div><div id=list></div><script>
field.oninput = () => { held.hidden = true;
  list.innerHTML = 'Quince'.includes(field.value) ? '<p role=option>Quince' : '' };
list.onclick = () => {
  say(held.innerText = 'Quince'); held.hidden = false; list.innerHTML = field.value = '' }
</script>"""

SAVES_ON_LEAVING = """<div role=combobox id=box tabindex=0 aria-expanded=false><b>Tags</b>
<div id=list role=listbox hidden style="position:absolute;background:white">
<p role=option aria-checked=true>bug <small>It is broken</small>
<p role=option aria-checked=false>docs <small>Words</small></div></div><p id=note>bug</p><script>
const toggle = () => { box.ariaExpanded = !(list.hidden = !list.hidden);
  const names = [...list.querySelectorAll('[aria-checked=true]')]
    .map(p => p.firstChild.data.trim());
  if (list.hidden) say(note.innerText = names.join()) };
box.onclick = event => { const item = event.target.closest('p');
  item ? item.ariaChecked = item.ariaChecked == 'false' : toggle() };
onkeydown = event => event.key == 'Escape' && !list.hidden && toggle()</script>"""

MENU = """<button aria-haspopup=menu onclick="menu.hidden = false">View</button>
<ul role=menu id=menu hidden><li role=menuitemradio aria-checked=false>Grid</li>
<li role=none><span role=menuitem aria-haspopup=true tabindex=-1 aria-expanded=false
onkeydown="if (event.key == 'ArrowRight') ariaExpanded = !(zoom.hidden = false)">Zoom</span>
<ul role=menu id=zoom hidden><li role=menuitem>Fit</ul></ul><script>
menu.onclick = ({target}) => {
  if (target.ariaHasPopup) return;
  if (target.ariaChecked) target.ariaChecked = WORKS;
  say(target.innerText); menu.hidden = true }</script>"""

ROLES = """<table><tr><th>Person<th>Role<tr><td>Ada<td>DROP<tr><td>Bob<td>DROP</table><script>
onclick = ({target}) => {
  const drop = target.closest('[role=menu]');
  if (target.role == 'menuitem') {
    say(drop.closest('tr').cells[0].innerText + ' ' + target.innerText);
    drop.firstChild.innerText = SHOWN }
  drop.ariaExpanded = !(drop.lastChild.hidden = !drop.lastChild.hidden) }</script>""".replace(
    "DROP",
    "<div role=menu tabindex=0 aria-expanded=false><span>Guest</span><div hidden>"
    "<p role=menuitem>Guest<p role=menuitem>Admin</div></div>",
)

TREE = """<ul role=tree aria-label=Files></ul><script>
const draw = files => Object.entries(files).map(([name, inner]) => inner
  ? `<li role=treeitem tabindex=-1 aria-expanded=false aria-selected=false>${name}
     <ul role=group hidden>${draw(inner)}</ul>`
  : `<li role=treeitem aria-selected=false>${name}`).join('');
const tree = document.querySelector('ul');
tree.innerHTML = draw({src: {net: {'tls.c': 0, 'main.c': 0}}, tools: {'main.c': 0}});
tree.onkeydown = ({target}) => target.ariaExpanded = !(target.lastChild.hidden = false);
tree.onclick = ({target}) => { target.ariaSelected = true;
  say(target.parentNode.parentNode.firstChild.data.trim() + '/' + target.innerText) }</script>"""

GROUPS = """<div role=listbox aria-label=Pet onclick="say(event.target.innerText);
event.target.ariaSelected = true"><div role=group aria-label=Land><p role=option>Cat</div>
<div role=group aria-label=Water><p role=option>Eel</div></div>
<div role=listbox aria-label=Dish onclick="say('dish')">
<p role=option>Eel<p role=option>Rice</div>"""

KNOB = """<div role=ROLE id=knob aria-label=Level tabindex=0 aria-valuemin=0 aria-valuemax=4>.</div>
<button onclick="say(knob.ariaValueNow)">Go</button><script>
const put = n => knob.ariaValueText = WORDS[knob.ariaValueNow = Math.max(0, Math.min(4, n))];
knob.onkeydown = event => put(+knob.ariaValueNow + (KEYS[event.key] ?? 0));
put(2)</script>"""
SIDEWAYS = "{ArrowRight: 1, ArrowLeft: -1}"
UPRIGHT = "{ArrowUp: 1, ArrowDown: -1}"
SUMS = ["$500", "$1,000", "$1,250", "$1,500", "$2,000"]
HEATS = ["off", "low", "medium", "medium high", "high"]

CALENDAR = """<label>Dag <input id=field></label><button aria-label=Kalender onclick="draw(0)"
>#</button><div id=picker></div><script>
let month = 0;
function draw(by) {
  const name = new Date(2027, month += by).toLocaleString('LANG',
    {month: 'long', year: 'numeric'});
  picker.innerHTML = `<p><button onclick="draw(-1)">BACK</button>
    <button onclick="draw(1)">ON</button>
    <p>${name}<p>` + Array.from({length: 28}, (_, n) =>
    `<button onclick="pick(${n + 1})">${n + 1}</button> `).join('') }
function pick(day) { say(field.value = `2027-${month + 1}-${day - SLIP}`); picker.innerHTML = '' }
</script>"""

RECYCLED = """<div id=view style="height:100px;overflow:auto;overflow-anchor:none">
<div id=rows style="height:500px;box-sizing:border-box"></div></div><script>
rows.innerHTML = '<div style="height:25px"><span></span> <button>Ping</button></div>'.repeat(6);
(view.onscroll = () => {
  const first = Math.min(14, Math.floor(view.scrollTop / 25));
  rows.style.paddingTop = first * 25 + 'px';
  [...rows.children].forEach((row, n) => {
    row.firstChild.innerText = 'Host ' + (first + n);
    row.lastChild.onclick = () => say(first + n) })
})()</script>"""

WINDOWED = """<body style="margin:0;height:2400px"><div id=rows></div><script>
(onscroll = () => rows.innerHTML = Array.from({length: 12}, (_, n) => n).filter(n =>
  Math.abs(n * 200 - scrollY - 300) < 600)
  .map(n => `<div style="position:absolute;top:${n * 200}px">
  Host ${n} <button onclick="say(${n})">Ping</button></div>`).join(''))()</script>"""

WIDE = """<div id=view role=grid style="width:500px;height:120px;overflow:auto">
<div id=sheet style="width:3000px;height:800px;position:relative"></div></div><script>
(view.onscroll = () => {
  const top = Math.floor(view.scrollTop / 40), left = view.scrollLeft;
  sheet.innerHTML = [0, 1, 2, 3].map(n => top + n).filter(n => n < 20).map(n =>
    `<div role=row style="position:absolute;top:${n * 40}px;width:100%;height:40px">
    <span role=gridcell style="position:sticky;left:0">Tank ${n}</span>
    <span role=gridcell style="position:absolute;left:${left > 2300 ? 2900 : left + 200}px">
    ${left > 2300 ? `<button onclick="say(${n})">Drain</button>` : 'at ' + left}</span></div>`)
    .join('')
})()</script>"""


def made(html, **parts):
    for name, part in parts.items():
        html = html.replace(name, str(part))
    return html


def knob(words, keys=SIDEWAYS, role="slider"):
    return made(KNOB, ROLE=role, WORDS=words, KEYS=keys)


def calendar(language, back, on, slip=0):
    return made(CALENDAR, LANG=language, BACK=back, ON=on, SLIP=slip)


TAKEN = {
    "among longer names": (
        made(CITY, CITIES=["New York", "York"]),
        'select "York" in "City"',
        ["York"],
    ),
    "only under the cursor": (
        made(CITY, CITIES=["York"])
        .replace("role=listbox", "role=listbox aria-multiselectable=true")
        .replace("role=option", "role=option aria-selected=true"),
        'select "York" in "City"',
        ["York"],
    ),
    "past a chip": (
        CHIPS,
        'select "Lapsang Souchong" and "Oolong" in "Teas"',
        ["Lapsang Souchong", "Oolong"],
    ),
    "in a bare input, once": (BARE_INPUT, 'select "Quince" and "Quince" in "Fruit"', ["Quince"]),
    "saved on leaving": (SAVES_ON_LEAVING, 'select "docs" in "Tags"', ["bug,docs"]),
    "ticked already": (SAVES_ON_LEAVING, 'select "bug" in "Tags"', ["bug"]),
    "marked in a closed menu": (made(MENU, WORKS="true"), 'select "Grid" in "View"', ["Grid"]),
    "in a submenu": (made(MENU, WORKS="true"), 'select "Fit" in "View"', ["Fit"]),
    "by its row": (
        made(ROLES, SHOWN="target.innerText"),
        'select "Admin" near "Bob"',
        ["Bob Admin"],
    ),
    "by its column": (
        made(ROLES, SHOWN="target.innerText"),
        'select "Admin" in "Role" near "Ada"',
        ["Ada Admin"],
    ),
    "in a closed branch": (TREE, 'select "tls.c" in "Files"', ["net/tls.c"]),
    "by its path": (TREE, 'select "tools > main.c" in "Files"', ["tools/main.c"]),
    "in a later group": (GROUPS, 'select "Eel" in "Pet"', ["Eel"]),
    "sum": (knob(SUMS), 'set "Level" to "1,500"; click "Go"', ["3"]),
    "word": (knob(HEATS), 'set "Level" to "high"; click "Go"', ["4"]),
    "word below": (knob(HEATS), 'set "Level" to "low"; click "Go"', ["1"]),
    "number for words": (knob(HEATS), 'set "Level" to "0"; click "Go"', ["0"]),
    "spin button": (knob([*"01234"], UPRIGHT, "spinbutton"), 'set "Level" to 4; click "Go"', ["4"]),
    "mirrored": (
        knob([*"01234"], "{ArrowRight: -1, ArrowLeft: 1}"),
        'set "Level" to 3; click "Go"',
        ["3"],
    ),
    "Polish": (
        calendar("pl", "Poprzedni", "Następny"),
        'select "2027-03-09" in "Dag"',
        ["2027-3-9"],
    ),
    "Swedish": (calendar("sv", "Förra", "Nästa"), 'select "9 maj 2027" in "Dag"', ["2027-5-9"]),
    "recycled rows": (RECYCLED, 'click every "Ping"', [str(n) for n in range(20)]),
    "rows that the page scrolls in": (WINDOWED, 'click every "Ping"', [str(n) for n in range(12)]),
    "far row and column": (WIDE, 'click "Drain" near "Tank 11"', ["11"]),
}

REFUSED = {
    "lone suggestion": (
        made(CITY, CITIES=["New York"]),
        'select "York" in "City"',
        [],
        '`select "New York" in "City"`',
    ),
    "search text is no value": (BARE_INPUT, 'set "Fruit" to "Quinoa"', [], '"Quince"'),
    "another list's entry": (GROUPS, 'select "Rice" in "Pet"', [], '"Cat"'),
    "not marked": (made(MENU, WORKS="false"), 'select "Grid" in "View"', ["Grid"], "did not take"),
    "not shown": (
        made(ROLES, SHOWN="'Guest'"),
        'select "Admin" near "Bob"',
        ["Bob Admin"],
        'shows "Guest"',
    ),
    "in two branches": (TREE, 'select "main.c" in "Files"', [], "src > net > main.c"),
    "between stops": (knob(SUMS), 'set "Level" to "1,400"', [], "1,400"),
    "no such word": (knob(HEATS), 'set "Level" to "warm"', [], '"medium"'),
    "past the end": (knob(HEATS), 'set "Level" to "9"', [], "from 0 to 4"),
    "a day out": (
        calendar("en", "Previous", "Next", slip=1),
        'select "2027-01-20" in "Dag"',
        ["2027-1-19"],
        'shows "2027-1-19"',
    ),
}


@pytest.mark.parametrize("kind", TAKEN)
def test_the_choice_is_made(engine, site, kind):
    assert_followed(engine, site, *TAKEN[kind])


@pytest.mark.parametrize("kind", REFUSED)
def test_a_choice_that_is_not_whole_or_not_shown_stops_the_run(engine, site, kind):
    html, goal, reports, advice = REFUSED[kind]
    outcome = follow(engine, site, html, goal + '\nexpect url "/"', step_timeout_ms=300)
    assert outcome.status in ("blocked", "ambiguous"), outcome.reason
    assert said(site) == reports
    assert advice in outcome.reason
