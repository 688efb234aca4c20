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
