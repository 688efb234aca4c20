"""Pages on which only spacing, type or a column says what belongs together."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

QUICK = {"step_timeout_ms": 100}


def box(name):
    return f"<input type=checkbox onchange=\"say('{name}')\">"


BOXES = {
    "before, spaced": f"<style>input{{margin-right:40px}}</style>Tea {box('tea')}Milk {box('milk')}"
    f"Rum {box('rum')} Pick any",
    "before, even": f"<p>Tea {box('tea')} Milk {box('milk')} Rum {box('rum')}</p>",
    "after, even": f"<p>With {box('tea')} Tea {box('milk')} Milk {box('rum')} Rum</p>",
    "after, in a flex row": f"<p style=display:flex>{box('tea')}<span style=margin-right:40px>Tea"
    f"</span>{box('milk')}<span style=margin-right:40px>Milk</span>{box('rum')}<span>Rum</span>",
    "over a description": "".join(
        f"<div style=display:flex;gap:300px><div><h4>{name}</h4><p>Goes with milk.</div>"
        f"{box(name.lower())}</div>"
        for name in ("Tea", "Milk")
    ),
}


@pytest.mark.parametrize("layout", BOXES)
def test_a_bare_checkbox_goes_by_the_words_that_a_reader_gives_it(engine, site, layout):
    assert_followed(engine, site, BOXES[layout], 'check "Milk"', ["milk"])


RUN = "<b>3</b><i>Late</i><b>8</b><i>Early</i>"
BLOCKS = "<style>b,i{display:block}</style>"
VALUES = {
    "figure above": (f"{BLOCKS}<h1>Trains</h1>{RUN}<style>b{{margin-top:30px}}</style>", "3", "8"),
    "figure above, even": (f"{BLOCKS}<h1>Trains</h1><div>{RUN}</div>", "3", "8"),
    "figure below": (f"{BLOCKS}<div><i>Early</i><b>8</b><i>Late</i><b>3</b></div>", "3", "8"),
    "raised cents": ("<p>Late: €7<sup>50</sup>", "7.50", "750"),
    "small cents": (
        "<p>Late<p style=display:flex><b style=font-size:30px>$7</b><span>50</span>",
        "7.50",
        "7",
    ),
}


@pytest.mark.parametrize("layout", VALUES)
def test_a_value_is_read_as_it_is_seen(engine, site, layout):
    html, right, wrong = VALUES[layout]
    for value, status in ((right, "completed"), (wrong, "unverified")):
        outcome = follow(engine, site, html, f'expect "Late" to be "{value}"', **QUICK)
        assert outcome.status == status, outcome.reason


def row(name):
    return f"<p>{name} <button onclick=\"say('{name}')\">Play</button></p>"


@pytest.mark.parametrize(("size", "last"), [(24, "Two"), (17, "Three")])
def test_a_block_that_is_styled_like_the_heading_ends_its_section(engine, site, size, last):
    styled = f"<p style='font:bold {size}px serif'>Side B</p>"
    html = f"<h2>Side A</h2>{row('One')}{row('Two')}{styled}{row('Three')}"
    assert_followed(engine, site, html, 'click the last "Play" in the "Side A" section', [last])


CALL = "<button onclick=\"say('called')\">Call</button>"
RECORDS = {
    "column": ("<table><tr><th>Name<th>{0}<th><tr><td>Eva Lind<td>Tom Roy<td>" + CALL + "</table>"),
    "card": "<ul><li><h3>Eva Lind</h3><p>{0}: Tom Roy</p>" + CALL + "</ul>",
}


@pytest.mark.parametrize("layout", RECORDS)
@pytest.mark.parametrize(("label", "reports"), [("Supervisor", []), ("Alias", ["called"])])
def test_a_record_is_not_about_one_whom_it_only_refers_to(engine, site, layout, label, reports):
    follow(engine, site, RECORDS[layout].format(label), 'click "Call" near "Tom Roy"', **QUICK)
    assert said(site) == reports


CHIPS = """<p id=chips></p><input id=field role=combobox aria-label=Fruit aria-controls=list>
<ul id=list role=listbox hidden><li role=option>Fig<li role=option>Lime<li role=option>Plum</ul>
<button onclick="say(chosen)">Keep</button><script>let chosen = [];
field.onclick = field.oninput = () => list.hidden = false;
list.onclick = ({target}) => { chosen = [...chosen, target.textContent].slice(-ROOM);
field.value = ''; list.hidden = true; chips.textContent = chosen.join(', ') }</script>"""


@pytest.mark.parametrize(("room", "reports"), [(3, ["Fig,Lime,Plum"]), (2, []), (1, ["Plum"])])
def test_no_choice_silently_takes_another_off(engine, site, room, reports):
    goal = 'select "Fig" in "Fruit"; select "Lime" in "Fruit"; select "Plum" in "Fruit"'
    outcome = follow(engine, site, CHIPS.replace("ROOM", str(room)), goal + '; click "Keep"')
    assert said(site) == reports, outcome.reason
    assert ('took "Fig" off' in outcome.reason) == (not reports)


VIRTUAL = """<div id=view style=height:200px;overflow:auto><div id=all
style=height:640px;position:relative></div></div><script>const draw = () => {
const first = Math.floor(view.scrollTop / 40); all.innerHTML = '';
for (let n = first; n < Math.min(first + 7, 16); n++) all.insertAdjacentHTML('beforeend',
`<div class=row style="position:absolute;top:${n * 40}px">${NAME}
<button onclick="say(${n})">Tick</button></div>`) }; view.onscroll = draw; draw()</script>"""


def test_every_takes_the_twins_of_a_virtual_list(engine, site):
    html = VIRTUAL.replace("NAME", "n % 9 == 1 ? 'Milk' : 'Item ' + n")
    assert_followed(engine, site, html, 'click every "Tick"', [str(n) for n in range(16)])


def test_every_stops_where_it_cannot_tell_virtual_rows_apart(engine, site):
    html = VIRTUAL.replace("NAME", "'Milk'")
    outcome = follow(engine, site, html, 'click every "Tick"; expect url "/"', **QUICK)
    assert outcome.status in ("ambiguous", "blocked"), outcome.reason
    assert len(said(site)) == len(set(said(site)))


LEDGER = """<div id=view style=height:200px;overflow:auto><div id=all style=position:relative></div>
</div><script>const rows = Array.from({length: 14}, (_, n) => ({n, name: %(name)s})), pool = [];
function draw() {
  all.style.height = rows.length * 40 + 'px';
  const first = Math.floor(view.scrollTop / 40);
  all.replaceChildren(...rows.slice(first, first + 7).map((row, slot) => {
    const element = %(element)s document.createElement('div');
    if (!element.firstChild) element.innerHTML = '<span></span> <button>Tick</button>';
    element.className = 'row';
    element.style = `position:absolute;top:${(first + slot) * 40}px`;
    element.firstChild.textContent = row.name;
    element.lastChild.onclick = () => { say(row.n); %(effect)s; draw() };
    return element }));
}
view.onscroll = draw; draw(); view.scrollTop = 160</script>"""
NAMES = {
    "all": "'Milk'",
    "the last": "n > 3 ? 'Milk' : 'Item ' + n",
    "every third": "n % 3 ? 'Item ' + n : 'Milk'",
    "none": "'Item ' + n",
}
ELEMENTS = {"redrawn": "", "kept": "row.element ??=", "recycled": "pool[slot] ??="}
EFFECTS = {"stay": "", "go": "rows.splice(rows.indexOf(row), 1)"}


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("element", ELEMENTS)
@pytest.mark.parametrize("alike", NAMES)
def test_every_does_all_virtual_rows_or_says_that_it_cannot(engine, site, alike, element, effect):
    parts = {"name": NAMES[alike], "element": ELEMENTS[element], "effect": EFFECTS[effect]}
    html = LEDGER % (parts)
    outcome = follow(engine, site, html, 'click every "Tick"; expect url "/"', **QUICK)
    done = sorted(map(int, said(site)))
    assert len(done) == len(set(done))
    if alike == "none" or outcome.status not in ("ambiguous", "blocked"):
        assert done == list(range(14)), outcome.reason


def test_every_takes_a_long_plain_list_of_twins_from_wherever_it_stands(engine, site):
    rows = "".join(
        f"<li style=height:90px>Milk <button onclick=say({n})>Tick</button>" for n in range(14)
    )
    html = f"<ul>{rows}</ul><script>scrollTo(0, 200)</script>"
    assert_followed(engine, site, html, 'click every "Tick"', [str(n) for n in range(14)])


@pytest.mark.parametrize("element", ELEMENTS)
@pytest.mark.parametrize("apart", [7, 8, 10])
def test_every_misses_no_twin_that_is_far_from_the_last(engine, site, element, apart):
    html = LEDGER % {"name": "'Item ' + n", "element": ELEMENTS[element], "effect": ""}
    html = html.replace("; view.scrollTop = 160", "").replace(
        "element.firstChild.textContent = row.name;",
        f"element.lastChild.hidden = row.n % {apart} != 2;"
        "element.firstChild.textContent = element.lastChild.hidden ? row.name : 'Milk';",
    )
    outcome = follow(engine, site, html, 'click every "Tick"; expect url "/"', **QUICK)
    assert said(site) == ["2", str(2 + apart)] or outcome.status == "ambiguous", said(site)


PANELS = {
    "popover": "position:absolute;top:1050px",
    "pinned": "position:fixed;top:50px",
}


@pytest.mark.parametrize("panel", PANELS)
def test_every_leaves_the_page_alone_for_the_rows_of_a_panel(engine, site, panel):
    rows = "".join(f"<li>Milk <button onclick=say({n})>Tick</button>" for n in range(2))
    closes = "onscroll = () => list.hidden = true" if panel == "popover" else ""
    html = f"""<p style=height:1000px>Top<p style=height:2000px><button
    onclick="list.hidden = false; setTimeout(() => {{ {closes} }}, 50)"
    >Open</button><ul id=list hidden style={PANELS[panel]}>{rows}</ul>"""
    assert_followed(engine, site, html, 'click "Open"; click every "Tick"', ["0", "1"])
