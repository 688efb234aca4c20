"""What the server answered outweighs what the page says."""

import socket
import time

import pytest

from tests.browser.stepping import follow
from tests.standin import Click, Screen, Solution
from tests.support import Response, Site

HELPERS = """<p id=out></p><script>
const show = (text = 'Saved') => { out.textContent = text };
const post = (url, body) => fetch(url, {method: 'POST', body});
const later = (ms) => new Promise((go) => setTimeout(go, ms));
</script>"""
SAVE = 'click "Save"; expect "Saved"'
ALLOW = {"allow_risky": True}


def saving(script, rest=""):
    return f"""<button id=save>Save</button>{HELPERS}{rest}
    <script>save.onclick = async () => {{ {script} }}</script>"""


def answers(site, *statuses, path="/save", body=""):
    """The last status repeats."""
    left = list(statuses)
    site.route(path, lambda _: Response(body, status=left.pop(0) if left[1:] else left[0]))


def writes(outcome):
    return [[(write.method, write.status) for write in entry.writes] for entry in outcome.history]


HOPEFUL = {
    "fetch": "show(); post('/save')",
    "status never read": "await post('/save'); show()",
    "xhr": "const x = new XMLHttpRequest; x.open('POST', '/save'); x.onload = () => show();"
    "x.send()",
    "beacon": "show(); navigator.sendBeacon('/save', 'name=Ida')",
    "after a read": "show(); await (await fetch('/token')).text(); await later(50); post('/save')",
    "debounced": "show(); setTimeout(post, 3000, '/save')",
    "debounced by the clock": "show(); const at = Date.now(); (function check() {"
    "const rest = at + 3000 - Date.now(); rest > 0 ? setTimeout(check, rest) : post('/save') })()",
    "after a countdown": "show(); let left = 5; const id = setInterval(() => {"
    "if (!--left) { clearInterval(id); post('/save') } }, 1000)",
    "on leaving": "show(); onpagehide = () => navigator.sendBeacon('/save', 'name=Ida')",
    "when hidden": "show(); document.onvisibilitychange = () =>"
    "document.hidden && fetch('/save', {method: 'POST', keepalive: true})",
    "by a frame": "show(); frames[0].postMessage('save', '*')",
}


@pytest.mark.parametrize("how", HOPEFUL)
@pytest.mark.parametrize(("status", "ending"), [(200, "completed"), (500, "unverified")])
def test_a_write_leaves_once_and_its_answer_counts(engine, site, how, status, ending):
    answers(site, status)
    site.page("/frame", "<script>onmessage = () => fetch('/save', {method: 'POST'})</script>")
    html = saving(HOPEFUL[how], "<iframe src=/frame></iframe>")
    outcome = follow(engine, site, html, SAVE, **ALLOW)
    assert (outcome.status, writes(outcome)) == (ending, [[("POST", status)]]), outcome.reason
    assert len(site.received("/save")) == 1
    assert (f"POST {site.url('/save')} got HTTP 500" in outcome.reason) == (status == 500)


@pytest.mark.parametrize("fault", ["HTTP 503", "CORS", "REFUSED"])
def test_a_write_to_another_site_counts_too(engine, site, fault):
    with Site("localhost") as other, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        other.page("/503", "", status=503, headers={"Access-Control-Allow-Origin": "*"})
        url = {"HTTP 503": other.url("/503"), "CORS": other.url("/save")}.get(
            fault, f"http://127.0.0.1:{deaf.getsockname()[1]}/save"
        )
        outcome = follow(engine, site, saving(f"show(); post('{url}')"), SAVE, **ALLOW)
    assert outcome.status == "unverified"
    assert url in outcome.reason
    assert fault in outcome.reason


def test_a_write_is_put_down_to_its_cause_and_no_later_step_hides_it(engine, site):
    answers(site, 500)
    rest = "<button onclick='show(`Wait…`); later(1900).then(() => show(`Last page`))'>On</button>"
    html = saving("show(); setTimeout(post, 1500, '/save')", rest)
    outcome = follow(engine, site, html, 'click "Save"; click "On"; expect "Last page"', **ALLOW)
    assert (outcome.status, writes(outcome)) == ("unverified", [[("POST", 500)], []])


RETRY = "show(); for (let n = 0; n < 3 && !(await post('/save', 'a')).ok; n++) await later({})"
HARMLESS = {
    "a counter": ("show(); post('/analytics/collect')", ""),
    "the page's own polling": (
        "await later(300); show()",
        "<script>(async () => { for (;;) { await post('/sync', Math.random().toString(36));"
        "await later(40) } })()</script>",
    ),
    "a quick retry": (RETRY.format(100), ""),
    "a marked retry": (
        "await post('/save'); await post('/save?n=2'); await post('/save?n=2&again'); show()",
        "",
    ),
    "a slow retry": (RETRY.format(1100), ""),
}


@pytest.mark.parametrize("what", HARMLESS)
def test_what_fails_no_run(engine, site, what):
    answers(site, 503, 503, 200)
    for path in ("/analytics/collect", "/sync"):
        answers(site, 500, path=path)
    outcome = follow(engine, site, saving(*HARMLESS[what]), SAVE, **ALLOW)
    assert outcome.status == "completed", outcome.reason
    assert [request for request in site.requests if request.method == "POST"]


def test_another_write_to_the_same_address_is_no_retry(engine, site):
    answers(site, 500, 200)
    html = saving("for (const row of ['a', 'b']) await post('/save', row); show()")
    assert follow(engine, site, html, SAVE, **ALLOW).status == "unverified"


@pytest.mark.parametrize(
    ("status", "message", "ending"),
    [
        (401, "Wrong password", "completed"),
        (422, "That name is already taken", "completed"),
        (409, "Somebody got there first", "completed"),
        (422, "Profile updated", "unverified"),
    ],
)
def test_only_an_expected_error_excuses_a_refusal(engine, site, status, message, ending):
    answers(site, status, body={"message": "Somebody got there first"})
    html = saving(f"await (await post('/save')).json(); show('{message}')")
    outcome = follow(engine, site, html, f'click "Save"; expect "{message}"', **ALLOW)
    assert outcome.status == ending, outcome.reason


def test_a_form_may_be_expected_to_be_rejected_with_a_page(engine, site):
    answers(site, 422, body="<p>Name is already taken")
    html = "<form method=post action=/save><button>Save</button></form>"
    outcome = follow(engine, site, html, 'click "Save"; expect "already taken"', **ALLOW)
    assert (outcome.status, writes(outcome)) == ("completed", [[("POST", 422)]]), outcome.reason


@pytest.mark.parametrize(
    ("answer", "ending"),
    [
        ({"errors": [{"message": "No"}], "data": {"rename": None}}, "unverified"),
        ({"data": {"rename": {"id": 1}}}, "completed"),
    ],
)
def test_graphql_refuses_in_its_body(engine, site, answer, ending):
    answers(site, 200, path="/graphql", body=answer)
    body = "JSON.stringify({query: 'mutation { rename(to: 1) { id } }'})"
    html = saving(f"await (await post('/graphql', {body})).json(); show()")
    assert follow(engine, site, html, SAVE, **ALLOW).status == ending


def test_a_post_is_not_sent_again_after_http_408(engine, site):
    answers(site, 408, 200)
    html = saving("await post('/save'); show()").replace(">Save<", ">Place order<")
    outcome = follow(engine, site, html, 'click "Place order"; expect "Saved"', **ALLOW)
    assert (len(site.received("/save")), len(outcome.uncertain_actions)) == (1, 1)
    assert "HTTP 408" in outcome.reason


def test_a_sessions_pending_save_leaves_before_it_closes(engine, site):
    html = saving("show(); setTimeout(post, 4000, '/save'); setTimeout(post, 60000, '/expire')")
    with engine.open(site.page("/", html), **ALLOW) as session:
        session.act("click", ref=session.observe().controls[0].ref)
    assert [request.path for request in site.requests] == ["/", "/save"]


@pytest.mark.parametrize("step", ["reload", 'go to "/?again"'])
def test_a_pending_save_leaves_before_its_page_does(engine, site, step):
    html = saving("show(); setTimeout(post, 4000, '/save')")
    outcome = follow(engine, site, html, f'click "Save"; {step}; expect "Save"', **ALLOW)
    assert (outcome.status, writes(outcome)) == ("completed", [[("POST", 200)], []])


def test_a_link_does_not_cut_off_a_pending_save(engine, site):
    site.page("/home", "Welcome", delay=0.3)
    html = saving("show(); setTimeout(post, 4000, '/save')", "<a href=/home>Home</a>")
    outcome = follow(engine, site, html, 'click "Save"; click "Home"; expect "Welcome"', **ALLOW)
    assert (outcome.status, len(site.received("/save"))) == ("completed", 1)


def test_a_save_on_the_pages_own_beat_leaves_before_the_close(engine, site):
    beat = "<script>let dirty; setInterval(() => dirty && post('/save'), 8000)</script>"
    outcome = follow(engine, site, saving("show(); dirty = true", beat), SAVE, **ALLOW)
    assert (outcome.status, len(site.received("/save"))) == ("completed", 1)


def test_a_page_that_writes_and_leaves_at_once_is_still_answered(engine, site):
    site.page("/save", "", status=500, delay=0.3)
    site.page("/next", "Saved")
    html = saving("post('/save'); location = '/next'")
    assert "HTTP 500" in follow(engine, site, html, SAVE, **ALLOW).reason


def test_a_get_that_deletes_is_a_write(engine, site):
    answers(site, 500, path="/delete")
    assert (
        "HTTP 500"
        in follow(engine, site, saving("show(); fetch('/delete?id=7')"), SAVE, **ALLOW).reason
    )


def test_a_toasts_timer_holds_up_neither_a_step_nor_the_end(engine, site):
    html = saving("await post('/save'); show(); setTimeout(show, 20000, '')")
    began = time.monotonic()
    outcome = follow(engine, site, html, SAVE, step_timeout_ms=30_000, **ALLOW)
    assert outcome.status == "completed"
    assert time.monotonic() - began < 15


def test_a_post_that_the_browser_repeats_under_tls_is_uncertain(engine, secure_site, authority):
    answers(secure_site, 408, 200)
    html = saving("await post('/save'); show()").replace(">Save<", ">Place order<")
    goal = 'click "Place order"; expect "Saved"'
    outcome = follow(engine, secure_site, html, goal, ca_cert=authority.file, **ALLOW)
    assert (len(secure_site.received("/save")), len(outcome.uncertain_actions)) == (2, 1)
    assert "a second time" in outcome.reason


@pytest.mark.parametrize("message", ["Saved", "Saved, but an error occurred"])
def test_no_model_is_left_unaware_of_a_failed_write(jev, model, site, message):
    answers(site, 500)
    model.knows(Solution(Screen("Desk", Click("Save")), done="Saved"))
    html = "<title>Desk</title>" + saving(f"await post('/save'); show('{message}')")
    outcome = follow(jev, site, html, "Keep my work for later, if that is wise", **ALLOW)
    told = [sent for sent in model.server.requests if b"Note that" in sent.body]
    if message == "Saved":
        assert outcome.status != "completed"
        assert "HTTP 500" in outcome.reason
    else:
        assert b"/save got HTTP 500" in told[0].body
