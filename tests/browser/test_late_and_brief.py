"""Pages whose result comes late, goes early, or never comes."""

import time

import pytest

from tests.browser.stepping import assert_followed, follow, page, said

OUT = "<p id=out></p><script>const show = (text) => { out.textContent = text }</script>"
NAMES = """<ul id=list></ul><script>const draw = (part) => { list.innerHTML = ['Abe', 'Zed']
.filter((name) => name.includes(part))
.map((name) => `<li>${name} <button onclick="say('${name}')">Open</button>`).join('') };
draw(''); let timer;
const soon = (part, ms) => { clearTimeout(timer); timer = setTimeout(draw, ms, part) }</script>"""
FILTERS = {
    "field": ("<input aria-label=Find oninput='soon(value, 2100)'>", 'type "Z" into "Find"'),
    "field with an echo": (
        "<input aria-label=Find oninput='show(`For ${value}`); soon(value, 1300)'>",
        'type "Z" into "Find"',
    ),
    "list": (
        "<select aria-label=Letter onchange='soon(value, 1300)'><option>A<option>Z</select>",
        'select "Z" in "Letter"',
    ),
    "button": ("<button onclick='className = `on`; soon(`Z`, 1300)'>Late</button>", 'click "Late"'),
    "web animation": (
        """<button onclick="show('Next'); list.animate({opacity: 0.2}, 1300).onfinish =
        () => draw('Z')">Late</button>""",
        'click "Late"',
    ),
    "animation": (
        """<button onclick="const at = Date.now(); (function step() { const part =
        (Date.now() - at) / 2300; list.style.opacity = 1 - part / 2;
        part < 1 ? requestAnimationFrame(step) : draw('Z') })()">Late</button>""",
        'click "Late"',
    ),
}


@pytest.mark.parametrize("kind", FILTERS)
def test_no_step_acts_on_a_list_that_a_slow_filter_is_about_to_change(engine, site, kind):
    html, step = FILTERS[kind]
    assert_followed(engine, site, html + OUT + NAMES, f'{step}; click the first "Open"', ["Zed"])


WIRING = "guest.value = ''; add.addEventListener('click', () => say(guest.value))"
STARTS = {
    "request": f"<script>fetch('/data').then(() => {{ {WIRING} }})</script>",
    "script": "<script async src=/app.js></script>",
    "script, behind a counter": "<script>document.addEventListener('click', () => {})</script>"
    "<script async src=/app.js></script>",
    "timer": f"<script>setTimeout(() => {{ {WIRING} }}, 1600)</script>",
}


@pytest.mark.parametrize("start", STARTS)
def test_a_page_is_not_used_before_its_script_has_taken_it_over(engine, site, start):
    site.page("/data", "", delay=1.7)
    site.page("/app.js", WIRING, headers={"Content-Type": "text/javascript"}, delay=1.7)
    html = "<input id=guest aria-label=Guest><button id=add>Add</button>" + STARTS[start]
    assert_followed(engine, site, html, 'type "Ida" into "Guest"; click "Add"', ["Ida"])


def test_a_page_with_its_handlers_does_not_wait_for_its_start_up(engine, site):
    site.page("/hang", "", delay=120)
    html = """<input aria-label=Guest><button onclick="say('added')">Add</button>
    <script>fetch('/hang'); setTimeout(() => {}, 25000)</script>"""
    began = time.monotonic()
    goal = 'type "Ida" into "Guest"; click "Add"'
    assert_followed(engine, site, html, goal, ["added"], step_timeout_ms=30_000)
    assert time.monotonic() - began < 15


def test_a_missing_target_is_used_when_it_comes_and_not_when_all_timers_have_run(engine, site):
    html = f"""{OUT}<button id=next hidden onclick="say('next')">Next</button><button onclick="
    show('Begun'); setTimeout(() => next.hidden = false, 1200); setTimeout(() => 0, 25000)">Go"""
    began = time.monotonic()
    assert_followed(
        engine, site, html, 'click "Go"; click "Next"', ["next"], step_timeout_ms=30_000
    )
    assert time.monotonic() - began < 15


BRIEF = {
    "text": ("show('Renamed'); setTimeout(show, 700, '')", "completed"),
    "before leaving": ("show('Renamed'); setTimeout(() => location = '/next', 700)", "completed"),
    "never visible": (
        "out.style.opacity = 0; show('Renamed'); setTimeout(show, 700, '')",
        "unverified",
    ),
    "covered": (
        "out.innerHTML = 'Renamed<p style=position:fixed;inset:0;margin:0;background:red>';"
        "setTimeout(show, 700, '')",
        "unverified",
    ),
    "taken back": ("show('Renamed'); setTimeout(show, 700, 'Something went wrong')", "unverified"),
    "a row": ("out.innerHTML = '<li>Renamed'; setTimeout(show, 700, '')", "unverified"),
}


@pytest.mark.parametrize("kind", BRIEF)
def test_a_message_that_came_and_went_counts(engine, site, kind):
    script, status = BRIEF[kind]
    html = f'{OUT}<button onclick="{script}">Rename</button>'
    outcome = follow(engine, site, html, 'click "Rename"; expect "Renamed"', step_timeout_ms=1500)
    assert outcome.status == status, outcome.reason


OLD = "<a href=/s>Saved searches</a><p id=alarm role=alert></p>" + OUT
RAISED = {
    "error": ("show('Could not save')", "unverified"),
    "alert": ("alarm.textContent = 'Pick another title'", "unverified"),
    "native alert": ("alert('Pick another title')", "unverified"),
    "brief error": ("show('Fehler beim Speichern'); setTimeout(show, 700, '')", "unverified"),
    "news": ("alarm.textContent = 'Title updated'", "completed"),
    "nothing": ("", "completed"),
}


@pytest.mark.parametrize("kind", RAISED)
@pytest.mark.parametrize("by", ["step", "verifier"])
def test_what_held_before_an_action_is_no_evidence_against_its_error(engine, site, kind, by):
    script, status = RAISED[kind]
    html = f'{OLD}<button onclick="{script}">Keep</button>'
    if by == "step":
        outcome = follow(engine, site, html, 'click "Keep"; expect "Saved"')
    else:
        verifiers = [{"type": "text_contains", "text": "Saved"}]
        outcome = follow(engine, site, html, 'click "Keep"', verifiers=verifiers)
    assert outcome.status == status, outcome.reason


def test_an_error_that_the_goal_expects_stands_against_nothing(engine, site):
    html = f"{OLD}<button onclick=\"show('Invalid title')\">Keep</button>"
    goal = 'click "Keep"; expect url "/"; expect "Invalid title"; expect no "Done"'
    assert follow(engine, site, html, goal).status == "completed"


@pytest.mark.parametrize(
    ("html", "status"),
    [
        ("<a href=/blank>Go</a>", "unverified"),
        ("<button onclick='this.remove(); missing()'>Go</button>", "unverified"),
        ("<button onclick='this.remove()'>Go</button>", "completed"),
    ],
    ids=["never drawn", "crashed", "emptied"],
)
@pytest.mark.parametrize("by", ["step", "verifier"])
def test_a_blank_page_shows_no_absence(engine, site, html, status, by):
    page(site, "<div id=root></div>", "/blank")
    goal = 'click "Go"; expect no "Oops"' if by == "step" else 'click "Go"'
    verifiers = [] if by == "step" else [{"type": "text_absent", "text": "Oops"}]
    outcome = follow(engine, site, html, goal, verifiers=verifiers, step_timeout_ms=200)
    assert outcome.status == status, outcome.reason


@pytest.mark.parametrize("status", [404, 503])
def test_a_start_page_that_is_an_error_is_reported_as_that(engine, site, status):
    url = site.page("/", "<h1>Come back later</h1>", status=status)
    outcome = engine.run_task(url=url, goal='click "Sign in"; expect "Welcome"')
    assert (outcome.status, outcome.reason) == ("error", f"{url} answered with HTTP {status}.")
    assert outcome.duration_ms < 4500
    assert said(site) == []
