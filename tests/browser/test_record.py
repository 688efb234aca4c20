"""What a person does in a window becomes steps, which do the same again."""

import json
import subprocess

import pytest

from tests.browser.person import watched_browser
from tests.browser.stepping import page, said
from tests.support.processes import eventually
from tests.support.product import clean_environment, new_engine, program


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    settings, person = watched_browser()
    with new_engine(tmp_path_factory.mktemp("home"), **settings) as engine:
        yield engine, person
    person.close()


def record(studio, url, act):
    engine, person = studio
    with person.recorded(engine, url) as recording:
        act(person)
    return recording.result()


def assert_replays(engine, site, recorded, **task):
    by_hand = said(site)
    site.requests.clear()
    goal = "\n".join(recorded["steps"])
    outcome = engine.run_task(recorded["url"], goal, allow_risky=True, **task)
    assert (outcome.status, said(site)) == ("completed", by_hand), outcome.reason


FORM = """<form onsubmit="say(new URLSearchParams(new FormData(this)) + city.innerText +
cv.files[0].name); out.innerText = 'Thank you'; return false">
<p><label>Name <input name=n></label> <label>Password <input type=password name=p></label>
<p><label>Size <select name=s><option>Small<option>Medium<option>Large</select></label>
<label><input type=checkbox name=c checked>News</label>
<label id=r><input type=radio name=r>Post</label>
<p><span id=l>City</span><div id=city role=combobox aria-labelledby=l tabindex=0
onclick="list.hidden = false">Bern</div><div id=list role=listbox hidden
onclick="city.innerText = event.target.innerText; hidden = true">
<div role=option id=o>Oslo</div></div>
<p><label>CV <input type=file id=cv></label> <label>Note <input name=t></label><button>Go</button>
</form><span id=out></span>"""


def test_a_form_is_one_step_a_field_and_its_password_a_secret(studio, engine, site, tmp_path):
    (file := tmp_path / "cv.txt").write_text("cv")

    def act(person):
        person.click("[name=n]")
        person.keys(*"Adx", "Backspace", "a", "Tab", *"hunter22", "Tab", "ArrowDown", "ArrowDown")
        for selector in ("[name=c]", "#r", "#city", "#o"):
            person.click(selector)
        person.pick_file("#cv", file)
        person.click("[name=t]")
        person.keys(*'"hunter22"', "Enter")
        person.sweep("#out")

    recorded = record(studio, page(site, FORM), act)
    assert recorded["steps"] == [
        'type "Ada" into "Name"',
        'type {password} into "Password"',
        'select "Large" in "Size"',
        'uncheck "News"',
        'check "Post"',
        'select "Oslo" in "City"',
        'upload {file} to "CV"',
        r'type "\"{password}\"" into "Note"',
        "press Enter",
        'expect "Thank you"',
    ]
    assert "hunter22" not in json.dumps(recorded)
    secrets = {"password": {"value": "hunter22"}}
    assert_replays(engine, site, recorded, files={"file": file}, secrets=secrets)


ROWS = """<style>li:not(:hover) button, nav:not(:hover) div { display: none }</style>
<nav style="position: relative"><a href=# id=menu>Tools</a><div style="position: absolute;
background: white"><a href=# id=sort onclick=say('sort')>Sort (3)</a></div></nav><br><br>
<ul><li id=a>Ann <button onclick=say('a')>Open</button><li id=b>Bob <button
onclick="say(confirm('Sure?'))">Open</button></ul>
<p><input value=Red><input value=Blue onchange=say(value)></p>
<p><span id=cell>Old words</span></p><a id=help href=/help target=_blank>Help</a>
<script>document.ondblclick = (event) => say(event.target.id)</script>"""


def test_rows_menus_dialogs_tabs_and_addresses(studio, engine, site):
    page(site, "<button onclick=say('help')>Useful</button>", "/help")
    page(site, "Elsewhere", "/other")

    def act(person):
        person.point_at("#menu")
        person.click("#sort")
        person.point_at("#b")
        person.click("#b button", until="Page.javascriptDialogOpening")
        person.send("Page.handleJavaScriptDialog", accept=True)
        person.click("#help")
        person.turn_to("/help")
        person.click("button")
        person.turn_to("/")
        person.click("[value=Blue]")
        person.keys("s")
        person.click("#cell", times=2)
        person.send("Page.navigate", url=site.url("/other"))
        person.turn_to("/other")
        entries = person.send("Page.getNavigationHistory")["entries"]
        person.send("Page.navigateToHistoryEntry", entryId=entries[-2]["id"])
        person.turn_to("/")

    recorded = record(studio, page(site, ROWS), act)
    assert recorded["steps"] == [
        'hover "Tools"',
        'click "Sort"',
        'click "Open" near "Bob"',
        "accept the dialog",
        'click "Help"',
        'click "Useful"',
        "close the tab",
        'type "Blues" into "Blue"',
        'double-click "Old words"',
        'go to "/other"',
        "go back",
        'expect url "/"',
    ]
    assert_replays(engine, site, recorded, step_timeout_ms=500)


FIELDS = """<form onsubmit="say(new URLSearchParams(new FormData(this)) + tags.innerText +
span.innerText); return false">
<p><label>Day <input type=date name=d></label> <label>Hour <input type=time name=h></label>
<label>Tint <input type=color name=c></label> <label>Level <input type=range name=r></label>
<p><label>Town <input name=t oninput="copy.value = value;
copy.dispatchEvent(new Event('input', {bubbles: true}))"></label>
<label>Copy <input id=copy name=y></label>
<label>Phone <input name=p onbeforeinput="event.preventDefault();
value = (event.data ? value + event.data : '').replace(/^(\\d\\d)(\\d)/, '$1-$2')"></label>
<p><label>Tags <input id=g onkeydown="if (event.key == ',') { tags.append(value + ' '); value = '';
return false }"></label><span id=tags></span>
<p onpaste="event.preventDefault(); [...event.clipboardData.getData('text')].forEach((it, at) =>
children[at].value = it)"><input name=a aria-label="Seat" maxlength=1 size=1><input name=b
aria-label="Seat 2" maxlength=1 size=1></p>
<div id=span role=group aria-label=Until onkeydown="if (/^\\d$/.test(event.key))
event.target.innerText = (event.target.innerText + event.key).slice(-2)"><span id=hh role=spinbutton
tabindex=0 aria-label=hour>00</span>:<span role=spinbutton tabindex=0 aria-label=minute>00</span>
</div><button>Go</button></form>"""


def test_no_way_of_filling_a_field_is_lost(studio, engine, site):
    def act(person):
        person.click("[name=d]", across=0.1)
        person.keys(*"12052026")
        person.autofill("[name=h]", "14:30")
        person.autofill("[name=c]", "#336699")
        person.click("[name=r]", across=0.99)
        person.click("[name=t]")
        person.paste("Bern")
        person.click("[name=p]")
        person.keys(*"1234", "Tab", *"ab,cd,")
        person.click("[name=a]")
        person.paste("7F")
        person.click("#hh")
        person.keys(*"09", "Tab", *"15")
        person.click("button")

    recorded = record(studio, page(site, FIELDS), act)
    assert recorded["steps"] == [
        'type "2026-12-05" into "Day"',
        'type "14:30" into "Hour"',
        'type "#336699" into "Tint"',
        'set "Level" to "100"',
        'type "Bern" into "Town"',
        'type "12-34" into "Phone"',
        'type "ab," into "Tags"',
        'type "cd," into "Tags"',
        'type "7F" into "Seat"',
        'type "09:15" into "Until"',
        'click "Go"',
        'expect url "/"',
    ]
    assert_replays(engine, site, recorded)


PICKERS = """<label>Arrival <input id=day readonly onclick="draw()"></label><div id=cal></div>
<p><label>Shade <input id=shade></label></p>
<div id=strip style="height: 30px; background: red"></div>
<button id=go onclick="say(day.value + shade.value)">Go</button><script>
let month = 2;
addEventListener("click", (it) => it.target == strip &&
  (shade.value = it.clientX < 200 ? "a" : "b"));
function draw() {
  const name = new Date(2027, month).toLocaleString("en", {month: "long"});
  cal.innerHTML = `<p>${name} 2027
    <button id=next onclick="month++; draw()">Next month</button></p>`;
  for (let n = 1; n < 29; n++) cal.innerHTML += `<button id=d${n} onclick="day.value =
    '${n} ${name} 2027'; cal.innerHTML = ''">${n}</button>`;
}</script>"""


def test_a_picker_gives_the_same_value_whatever_month_it_opens_at(studio, engine, site):
    def act(person):
        for selector in ("#day", "#next", "#d9"):
            person.click(selector)
        person.click("#strip", across=0.1)
        person.click("#go")

    recorded = record(studio, page(site, PICKERS), act)
    day, spot, check, *_ = recorded["steps"]
    assert (day, check) == ('select "2027-04-09" in "Arrival"', 'expect "Shade" to be "a"')
    assert spot.startswith("click at ")
    page(site, PICKERS.replace("month = 2", "month = 0"))
    assert_replays(engine, site, recorded)


def test_what_no_step_can_say_keeps_the_file_from_running(studio, engine, site, tmp_path):
    def act(person):
        person.click("button")
        person.paste("1,2")

    recorded = record(studio, page(site, "<button onclick=say(1)>Cell</button>"), act)
    (path := tmp_path / "job.steps").write_text(recorded["text"])
    outcome = engine.run_task(steps_file=path)
    assert (outcome.status, outcome.line, said(site)) == ("error", 4, ["1"])
    assert "a paste outside any field" in outcome.reason


HIDDEN = """<style>tr:not(:hover) .own { visibility: hidden }</style><table>
<tr><td>Ann<td><button class=own onclick=say('ann')>edit</button> <a class=own href=#a>drop</a>
<tr id=b><td>Bob <i class=own>(x1)</i>
<td><button class=own onclick=say('bob')>edit</button> <a class=own href=#b
onclick=say('drop')>drop</a></table><h2>Bills</h2>
<ul><li>Tent <b>Bob</b> <a href=#t onclick=say('tent')>edit</a></ul>"""


def test_a_control_that_shows_under_the_pointer_is_known_by_its_row(studio, engine, site):
    def act(person):
        person.point_at("#b")
        person.click("#b button")
        person.click("#b a")

    recorded = record(studio, page(site, HIDDEN), act)
    assert recorded["steps"][1:3] == ['click "edit" near "Bob"', 'click "drop" near "Bob"']
    assert_replays(engine, site, recorded)


def test_the_command_writes_a_new_file_when_the_window_is_closed(site, home, tmp_path, cli):
    settings, person = watched_browser()
    url, path = page(site, "<button onclick=say(1)>Next</button>"), tmp_path / "job.steps"
    command = [program("jevbridge"), "record", url, "--output", path]
    with subprocess.Popen(command, env=clean_environment(home, **settings)) as recording:
        try:
            eventually(lambda: site.received("/"), seconds=60)
            person.turn_to("/")
            person.click("button")
            person.browser.call(f"/json/close/{person.tab}")
            assert recording.wait(60) == 0
        finally:
            person.close()
            recording.kill()
    written = f'url: {url}\n\nclick "Next"\nexpect url "/"\n'
    assert path.read_text() == written
    again = cli("record", url, "--output", path)
    assert (again.returncode, path.read_text()) == (2, written)
