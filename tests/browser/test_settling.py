import time

import pytest

from tests.browser.hands import notices
from tests.support import Response

# A run that background work held up would take this long; one that it does not, a second or two.
PATIENT = {"step_timeout_ms": 60_000}
PROMPT_SECONDS = 15

OUT = "<p id=out>Old</p><script>const show = (text = 'Ready') => { out.textContent = text };"
CAUSES = {
    "timer": "show('Soon'); setTimeout(show, 300)",
    "slow timer, nothing shown": "setTimeout(show, 1200)",
    "slow timer, busy": "show('Loading…'); setTimeout(show, 1200)",
    "interval as a debounce": "const id = setInterval(() => { clearInterval(id); show() }, 200)",
    "frames": "requestAnimationFrame(() => requestAnimationFrame(() => show()))",
    "scripted animation": "let n = 0; (function step() { out.style.opacity = ++n / 7;"
    "n < 7 ? requestAnimationFrame(step) : show() })()",
    "transition": "out.ontransitionend = () => show(); out.style.transition = 'margin .9s';"
    "out.style.marginLeft = '90px'",
    "view transition": "document.startViewTransition(() => show('Soon'))"
    ".finished.then(() => show())",
    "messages": "const c = new MessageChannel; let n = 0;"
    "c.port1.onmessage = () => ++n < 8 ? c.port2.postMessage(0) : show(); c.port2.postMessage(0)",
    "fetch": "show('Soon'); fetch('/slow').then((r) => r.text()).then(show)",
    "late body": "fetch('/drip').then((r) => r.text()).then(show)",
    "xhr": "const x = new XMLHttpRequest; x.onload = () => show(x.response);"
    "x.open('GET', '/slow'); x.send()",
    "timer, fetch, timer": "setTimeout(async () => { await fetch('/slow');"
    "setTimeout(show, 100) }, 100)",
    "module": "import('/module.js')",
    "database": "indexedDB.open('d').onsuccess = () => show()",
    "hash route": "onhashchange = () => show(); location.hash = 'next'",
}


@pytest.mark.parametrize("cause", CAUSES)
def test_an_action_waits_for_what_it_sets_off(visit, site, cause):
    def drip(_):
        yield "Rea"
        site.closed.wait(0.2)
        yield "dy"

    script = {"Content-Type": "text/javascript"}
    site.page("/slow", "Ready", delay=0.2)
    site.route("/drip", drip)
    site.page("/module.js", "show()", headers=script, delay=0.2)
    page = visit(
        f"<button id=go>Go</button>{OUT} go.onclick = () => {{ {CAUSES[cause]} }}</script>"
    )
    assert "Ready" in page.do("click", "Go").changes.added


def test_an_action_waits_for_a_workers_answer(visit, site):
    work = "onmessage = () => setTimeout(postMessage, 20, 0); fetch('/started')"
    site.page("/worker.js", work, headers={"Content-Type": "text/javascript"})
    page = visit(
        f"<button onclick='worker.postMessage(0)'>Go</button>{OUT}"
        "const worker = new Worker('/worker.js'); worker.onmessage = () => show()</script>"
    )
    site.wait_for("/started")
    assert "Ready" in page.do("click", "Go").changes.added


def test_every_search_waits_for_its_debounce_and_its_answer(visit, site):
    site.route("/search", lambda request: site.closed.wait(0.05) or f"Found {request.query['q']}")
    page = visit(
        f"<input aria-label=Search id=q>{OUT} let timer; q.onkeyup = () => {{ clearTimeout(timer);"
        "timer = setTimeout(async () =>"
        "show(await (await fetch('/search?q=' + q.value)).text()), 150)"
        "}</script>"
    )
    for query in ("101", "102", "103", "104"):
        assert f"Found {query}" in page.do("type", "Search", text=query).changes.added


def test_a_list_that_is_polled_is_still_awaited_after_a_save(visit, site):
    site.route("/list", lambda _: site.closed.wait(0.1) or f"{len(site.received('/add'))} items")
    page = visit(
        f"<button id=go>Add</button>{OUT}"
        "const load = async () => show(await (await fetch('/list')).text()); load().then(load);"
        "go.onclick = () => fetch('/add', {method: 'POST'}).then(load)</script>"
    )
    assert "1 items" in page.do("click", "Add").changes.added


def test_a_write_is_awaited_past_the_step_timeout(visit, site):
    site.page("/save", "Saved", delay=0.8)
    page = visit(
        f"<button id=go>Save</button>{OUT} go.onclick = async () =>"
        "show(await (await fetch('/save', {method: 'POST'})).text())</script>"
    )
    assert "Saved" in page.do("click", "Save", step_timeout_ms=200).changes.added


BACKGROUND = {
    "ticker": "setInterval(() => tick.textContent++, 50)",
    "timer loop": "(function again() { tick.textContent++; setTimeout(again, 50) })()",
    "frame loop": "(function again() { tick.textContent++; requestAnimationFrame(again) })()",
    "spinner": "tick.animate({rotate: '1turn'}, {duration: 500, iterations: Infinity})",
    "event stream": "new EventSource('/stream')",
    "fetched stream": "fetch('/stream').then(async (r) => { for await (const _ of r.body); })",
    "long poll": "(async () => { for (;;) await fetch('/hang') })()",
    "poll": "(async () => { for (;;) { await fetch('/poll?t=' + Date.now());"
    "await new Promise((r) => setTimeout(r, 100)) } })()",
    "slow image": "document.body.append(Object.assign(new Image, {src: '/hang'}))",
    "slow frame": "document.body.append(Object.assign(document.createElement('iframe'),"
    "{src: '/hang'}))",
}


@pytest.mark.parametrize("work", BACKGROUND)
def test_the_pages_own_work_holds_nothing_up(visit, site, work):
    def stream():
        while not site.closed.wait(0.05):
            yield "data: x\n\n"

    site.route(
        "/stream", lambda _: Response(stream(), headers={"Content-Type": "text/event-stream"})
    )
    site.page("/hang", "", delay=120)
    began = time.monotonic()
    page = visit(
        f"<button onclick='fetch(`/hit`)'>Go</button><p id=tick>0</p>"
        f"<script>{BACKGROUND[work]}</script>",
        **PATIENT,
    )
    for _ in range(3):
        page.do("click", "Go", **PATIENT)
    assert len(site.received("/hit")) == 3
    assert time.monotonic() - began < PROMPT_SECONDS


@pytest.mark.parametrize(
    "dismissal",
    [
        "setTimeout(() => show(''), 4000)",
        "out.animate({width: 0}, 4000).onfinish = () => show('')",
    ],
    ids=["timer", "animation"],
)
def test_a_toast_is_seen_before_it_goes(visit, dismissal):
    page = visit(
        f"<button id=go>Go</button>{OUT}"
        f"go.onclick = () => {{ show('Saved'); {dismissal} }}</script>"
    )
    assert "Saved" in page.do("click", "Go").changes.added


@pytest.mark.parametrize("shown", ["", "<h1>Shop</h1><p>Loading...</p>"], ids=["blank", "busy"])
def test_a_page_that_renders_late_is_not_taken_for_empty(engine, site, shown):
    render = "document.body.innerHTML = '<button>Go</button>'"
    html = f"<body>{shown}<script>setTimeout(() => {render}, 700)</script>"
    with engine.open(site.page("/", html, delay=0.2)) as session:
        assert [control.name for control in session.observe().controls] == ["Go"]


def test_a_click_is_followed_through_every_kind_of_redirect(visit, site):
    site.page("/a", "", status=302, headers={"Location": "/b"})
    site.page("/b", "First stop<script>setTimeout(() => location = '/c', 300)</script>")
    site.page("/c", "Second stop<script>onload = () => location.replace('/d')</script>")
    site.page("/d", "<meta http-equiv=refresh content='0;url=/end'>Third stop")
    site.page("/end", "Arrived", delay=0.1)
    page = visit("<a href=/a>Go</a>")
    assert page.do("click", "Go").url == site.url("/end")
    assert page.text == "Arrived"
    assert len(site.received("/a")) == 1


@pytest.mark.parametrize("href", ["#part", "/nothing", "javascript:void 0"])
def test_a_link_that_loads_no_document_leaves_the_page_usable(visit, site, href):
    site.page("/nothing", "", status=204)
    began = time.monotonic()
    page = visit(f"<a href='{href}'>Go</a><p id=part>Still here</p>")
    page.do("click", "Go", **PATIENT)
    assert "Still here" in page.text
    assert time.monotonic() - began < PROMPT_SECONDS


def test_waiting_ends_when_the_page_changes(visit):
    page = visit(f"{OUT}</script>")
    page.do("script", text="setTimeout(show, 1100, 'Later'); show('Now')", allow_risky=["script"])
    page.do("wait", timeout_ms=20_000)
    assert page.text == "Later"


def test_console_errors_and_failed_requests_are_reported(visit, site):
    site.page("/broken", "", status=500)
    page = visit(
        "<button onclick='console.error(`bad`, 7); fetch(`/broken`); missing()'>Go</button>"
    )
    result = page.do("click", "Go")
    assert notices(result, "console_error") == ["bad 7", "ReferenceError: missing is not defined"]
    assert notices(result, "request_failed") == [f"GET {site.url('/broken')}: HTTP 500"]


def test_a_timer_that_backs_up_a_transition_runs_as_that_ends(visit):
    page = visit(
        f"""<button id=go>Go</button>{OUT} go.onclick = () => {{
          out.style.transition = 'margin .9s'; out.style.marginLeft = '90px';
          const end = () => out.removeEventListener('transitionend', end), at = Date.now();
          out.addEventListener('transitionend', end);
          setTimeout(() => show(Date.now() - at < 950 ? 'Early' : 'Late'), 990) }}</script>"""
    )
    assert page.do("click", "Go").changes.added == ["Early"]
