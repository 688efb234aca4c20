"""Pages that are still at work, or that take back what they showed."""

import pytest

from tests.browser.stepping import assert_followed, follow, page, said
from tests.support import Response

HELPERS = """<p id=out></p><script>const show = (text) => { out.textContent = text };
const post = (url) => fetch(url, {method: 'POST'}); let due, then;
const onBeat = (ms, work) => { due = Date.now() + ms; then = work };
setInterval(() => { if (due < Date.now()) { due = undefined; then() } }, 50)</script>"""
QUICK = {"allow_risky": True, "step_timeout_ms": 300}

NOTE = "const note = document.createElement('p'); note.append(text.value); notes.append(note);"
NOTES = {
    "refused in the answer": ("await post('/slow'); note.remove()", "unverified"),
    "refused later": ("await post('/save'); setTimeout(() => note.remove(), 2500)", "unverified"),
    "kept": ("await post('/slow'); show('Noted'); setTimeout(show, 2500, '')", "completed"),
}


@pytest.mark.parametrize("kind", NOTES)
def test_what_was_shown_in_advance_must_stay(engine, site, kind):
    site.page("/slow", "", delay=0.5)
    script, status = NOTES[kind]
    html = f"""<div id=notes></div><input id=text aria-label=Note><button id=add>Add</button>
    {HELPERS}<script>add.onclick = async () => {{ {NOTE} {script} }}</script>"""
    goal = 'type "Buy figs" into "Note"; click "Add"; expect "Buy figs"'
    outcome = follow(engine, site, html, goal, **QUICK)
    assert outcome.status == status, outcome.reason


@pytest.mark.parametrize(("later", "status"), [("", "completed"), ("Sync failed", "unverified")])
def test_a_message_may_fade_but_not_give_way_to_an_error(engine, site, later, status):
    html = f"""{HELPERS}<button onclick="show('Stored'); setTimeout(show, 3000, '{later}')">Save"""
    assert follow(engine, site, html, 'click "Save"; expect "Stored"', **QUICK).status == status


AWAY = "location.replace('/login')"
GUARDS = {
    "timer": ("location = '/desk'", f"setTimeout(() => {AWAY}, 900)", "unverified"),
    "request": ("location = '/desk'", f"fetch('/slow').then(() => {AWAY})", "unverified"),
    "router": (
        "history.pushState(0, '', '/desk'); document.body.innerHTML = 'Desk';"
        f"setTimeout(() => {AWAY}, 3000)",
        "",
        "unverified",
    ),
    "none": ("location = '/desk'", "setTimeout(() => document.title = 'Desk', 700)", "completed"),
}


@pytest.mark.parametrize("kind", GUARDS)
def test_an_address_that_the_visitor_is_turned_away_from_is_not_reached(engine, site, kind):
    click, guard, status = GUARDS[kind]
    site.page("/slow", "", delay=1.3)
    page(site, f"<h1>Desk</h1><script>{guard}</script>", "/desk")
    page(site, "<h1>Who are you?</h1>", "/login")
    html = f'<button onclick="{click}">Enter</button>'
    outcome = follow(engine, site, html, 'click "Enter"; expect url "/desk"', allow_risky=True)
    assert outcome.status == status, outcome.reason
    assert outcome.final_url.endswith("/desk")


SIGNS = {
    "aria-busy": "<p aria-busy=true>&nbsp;</p>",
    "placeholder": "<div><p class=Skeleton-line style=height:9px></p></div>",
    "spinner": "<progress></progress>",
    "words": "Loading the file",
}


@pytest.mark.parametrize("sign", SIGNS)
def test_no_step_acts_while_the_page_says_that_it_is_at_work(engine, site, sign):
    html = f"""<h2 id=file>Old</h2><button onclick="say(file.textContent)">Print</button>{HELPERS}
    <button onclick="out.innerHTML = '{SIGNS[sign]}';
    onBeat(400, () => {{ show(''); file.textContent = 'New' }})">Next</button>"""
    assert_followed(engine, site, html, 'click "Next"; click "Print"', ["New"])


@pytest.mark.parametrize(
    ("ms", "rows", "status"),
    [(400, "Figs", "unverified"), (400, "Plums", "completed"), (9000, "Plums", "unverified")],
)
def test_a_placeholder_shows_no_absence(engine, site, ms, rows, status):
    html = f"""<div id=list>Figs</div>{HELPERS}<button onclick="list.innerHTML =
    '{SIGNS["placeholder"]}'; onBeat({ms}, () => list.innerHTML = '{rows}')">Hide</button>"""
    outcome = follow(engine, site, html, 'click "Hide"; expect no "Figs"', step_timeout_ms=700)
    assert outcome.status == status, outcome.reason


SECOND_SAVES = {
    "objects": ("show('Saved')", "hint.append('Pick something a little longer.')", "unverified"),
    "sends nothing": ("post('/save'); show('Saved')", "", "unverified"),
    "sends too": ("post('/save'); show('Saved')", "post('/save'); show('Saved')", "completed"),
    "neither sends": ("show('Saved')", "show('Saved')", "completed"),
}


@pytest.mark.parametrize("kind", SECOND_SAVES)
def test_one_saves_message_does_not_answer_the_next(engine, site, kind):
    first, second, status = SECOND_SAVES[kind]
    html = f"""{HELPERS}<p id=hint></p><button onclick="{first}">Save name</button>
    <button onclick="{second}">Save motto</button>"""
    goal = 'click "Save name"; click "Save motto"; expect "Saved"'
    outcome = follow(engine, site, html, goal, **QUICK)
    assert outcome.status == status, outcome.reason


@pytest.mark.parametrize("root", ["old", "new"])
def test_a_brief_message_in_a_shadow_root_counts(engine, site, root):
    made = "host.attachShadow({mode: 'open'})" if root == "old" else ""
    fresh = "" if made else "host = document.body.appendChild(document.createElement('div'));"
    html = f"""<div id=host></div><script>{made}</script><button onclick="{fresh}
    const root = host.shadowRoot ?? host.attachShadow({{mode: 'open'}});
    root.innerHTML = '<p>Link copied'; setTimeout(() => root.innerHTML = '', 700)">Copy</button>"""
    assert follow(engine, site, html, 'click "Copy"; expect "Link copied"').status == "completed"


@pytest.mark.parametrize(("failing", "reports"), [("/record", []), ("/earlier", ["void"])])
def test_only_the_last_steps_failed_load_stops_a_click(engine, site, failing, reports):
    site.page("/record", "")
    site.page(failing, "", status=500)
    html = f"""{HELPERS}<script>fetch('/earlier')</script>
    <button onclick="say('void')">Stamp</button>
    <button onclick="fetch('/record').then(() => show('Could not find it'))">Open</button>"""
    follow(engine, site, html, 'click "Open"; click "Stamp"', **QUICK)
    assert said(site) == reports


WORKERS = {
    "worker": ("const worker = new Worker('/worker.js')", "worker.postMessage(1)"),
    "service worker": (
        "navigator.serviceWorker.register('/worker.js')",
        "(await navigator.serviceWorker.ready).active.postMessage(1);"
        "await new Promise((go) => setTimeout(go, 400))",
    ),
}


@pytest.mark.parametrize("kind", WORKERS)
@pytest.mark.parametrize(("status", "ending"), [(200, "completed"), (500, "unverified")])
def test_a_workers_write_counts(engine, site, kind, status, ending):
    site.route("/save", lambda _: Response("", status=status))
    work = "onmessage = () => fetch('/save', {method: 'POST'})"
    site.page("/worker.js", work, headers={"Content-Type": "text/javascript"})
    start, send = WORKERS[kind]
    html = f"""{HELPERS}<button id=save>Save</button>
    <script>{start}; save.onclick = async () => {{ {send}; show('Saved') }}</script>"""
    outcome = follow(engine, site, html, 'click "Save"; expect "Saved"', allow_risky=True)
    assert (outcome.status, len(site.received("/save"))) == (ending, 1), outcome.reason
    assert [write.status for write in outcome.history[0].writes] == [status]
