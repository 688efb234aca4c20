import struct

import pytest

import jevbridge
from tests.browser.hands import Hands, notices
from tests.support.processes import crash_tabs

SCRIPTS = {"allow_risky": ["script"]}


@pytest.mark.parametrize(
    "opener",
    [
        "<a href=/popup target=_blank>Open</a>",
        "<button onclick='window.open(`/popup`, `p`, `width=400,height=300`)'>Open</button>",
        "<button onclick='setTimeout(() => window.open(`/popup`), 100)'>Open</button>",
        "<form action=/popup target=_blank><button>Open</button></form>",
        "<button onclick='const w = window.open(); fetch(`/popup`).then((r) => r.text())"
        ".then((html) => { w.document.write(html); w.document.close() })'>Open</button>",
    ],
    ids=["link", "window", "late", "form", "written"],
)
def test_a_new_tab_is_followed_and_left_when_it_closes(visit_afresh, site, opener):
    site.page("/popup", "<button onclick='window.close()'>Finish</button>", delay=0.1)
    page = visit_afresh("<h1>Home</h1>" + opener)
    assert [tab.active for tab in page.do("click", "Open").tabs] == [False, True]
    assert [tab.active for tab in page.do("click", "Finish").tabs] == [True]
    assert "Home" in page.text


def test_tabs_are_opened_switched_and_closed(visit_afresh, site):
    site.page("/second", "<title>Second</title>Two")
    page = visit_afresh(
        "<title>First</title><button onclick='requestAnimationFrame(() => "
        "textContent = `Painted`)'>Menu</button>"
    )
    first, second = page.do("new_tab", text="/second").tabs
    assert (first.title, second.title, page.text) == ("First", "Second", "Two")
    page.do("switch_tab", text=first.id)
    assert "Painted" in page.do("click", "Menu").changes.added
    assert page.session.screenshot().startswith(b"\x89PNG")
    assert page.attempt("switch_tab", text="t9").result == "stale"
    assert [tab.id for tab in page.do("close_tab", text=first.id).tabs] == [second.id]
    assert [tab.url for tab in page.do("close_tab").tabs] == ["about:blank"]


def test_endless_popups_are_bounded(visit_afresh):
    page = visit_afresh("<h1>Home</h1>")
    result = page.do("script", text="for (let i = 0; i < 40; i++) window.open()", **SCRIPTS)
    assert 2 <= len(result.tabs) <= 20


def test_history_goes_back_and_forward_with_its_frames(visit_afresh, site, other_site):
    inner = other_site.page("/inner", "<button onclick='fetch(`/hit`)'>Inner</button>")
    site.page("/same", "Same-site frame")
    site.page("/next", "Next page")
    page = visit_afresh(
        f"<a href=/next>Next</a><iframe src=/same></iframe><iframe src={inner}></iframe>"
    )
    assert page.attempt("back").result == "obstructed"
    page.do("click", "Next")
    page.do("back")
    assert "Same-site frame" in page.text
    page.do("click", "Inner")
    page.do("forward")
    page.do("reload")
    assert page.text == "Next page"
    assert len(other_site.received("/hit")) == 1


def test_a_page_from_the_back_forward_cache_can_be_operated(engine, site, other_site):
    cacheable = {"Cache-Control": "max-age=60"}
    button = "<button onclick='fetch(`/hit`)'>{}</button>"
    inner = other_site.page("/inner", button.format("Far"), headers=cacheable)
    site.page("/same", button.format("Near"), headers=cacheable)
    html = f"<a href=/next>Next</a><iframe src=/same></iframe><iframe src={inner}></iframe>"
    with engine.open(site.page("/", html, headers=cacheable)) as session:
        page = Hands(session)
        page.do("click", "Next")
        page.do("back")
        page.do("click", "Near")
        page.do("click", "Far")
    assert len(site.received("/hit")) == len(other_site.received("/hit")) == 1


def test_going_back_from_a_new_tab_returns_to_its_opener(visit_afresh):
    page = visit_afresh("<a href=/popup target=_blank>Open</a>")
    page.do("click", "Open")
    assert [tab.active for tab in page.do("back").tabs] == [True, False]


def test_reloading_never_sends_a_form_again(visit, site):
    page = visit("<form method=post action=/form><button>Look up</button></form>")
    page.do("click", "Look up")
    assert "send it again" in page.attempt("reload").detail
    assert len(site.received("/form")) == 1


def test_an_error_page_says_why(visit, site):
    site.page("/gone", "No such page", status=404)
    page = visit("<a href=/gone>Gone</a>")
    page.do("click", "Gone")
    assert page.see().failure == "HTTP 404"
    page.do("back")
    assert not page.see().failure


def test_a_form_in_nested_frames_of_other_sites_is_filled_in(visit, site, other_site):
    form = site.page(
        "/form",
        "<div style='height:400px'></div><form action=/sent><input name=q aria-label=Name>"
        "<label><input type=checkbox name=c>Direct</label><button>Look up</button></form>",
    )
    site.page("/sent", "Thanks", delay=0.1)
    middle = other_site.page("/middle", f"<iframe src={form} style='margin:30px'></iframe>")
    page = visit(
        f"<div style='height:1200px'></div><iframe src={middle} width=500 height=300></iframe>"
    )
    page.do("type", "Name", text="Ada")
    page.do("check", "Direct")
    assert "Thanks" in page.do("click", "Look up").changes.added
    assert [request.query for request in site.received("/sent")] == [{"q": "Ada", "c": "on"}]


def test_a_popup_that_no_input_led_to_is_not_followed(visit_afresh, site):
    page = visit_afresh(
        "<script>open('/advert')</script><button onclick='fetch(`/hit`)'>Go</button>"
    )
    result = page.do("click", "Go")
    assert [tab.url for tab in result.tabs] == [site.url("/")]
    assert len(site.received("/hit")) == 1
    assert site.requests[0].headers["Accept-Language"].startswith("en-US")


def test_pages_without_scripts_are_read_after_nested_frames_have_left(
    visit_afresh, site, other_site
):
    inner = site.page("/inner", "Inner")
    middle = other_site.page("/middle", f"<iframe src={inner}></iframe>")
    site.page("/frame", "Framed")
    site.page("/next", "<p>Next</p><iframe src=/frame></iframe>")
    page = visit_afresh(f"<a href=/next>Go</a><iframe src={middle}></iframe>")
    page.do("click", "Go")
    assert page.text == "Next\nFramed"


def test_a_frame_may_move_between_processes(visit, site, other_site):
    away = other_site.page("/away", f"<a href={site.page('/home', 'Back home')}>Return</a>")
    site.page("/frame", f"<a href={away}>Leave</a>")
    page = visit("<iframe src=/frame></iframe>")
    page.do("click", "Leave")
    page.do("click", "Return")
    assert page.text == "Back home"


def test_a_frame_without_scripts_is_operated_too(visit, site):
    site.page("/frame", "<a href=/next>Next</a>")
    site.page("/next", "Arrived")
    page = visit("<iframe sandbox src=/frame></iframe>")
    assert "Arrived" in page.do("click", "Next").changes.added


def test_an_alert_is_accepted_and_its_message_can_be_read(visit):
    page = visit("<button onclick='alert(`Stored`); textContent = `Again`'>Go</button>")
    result = page.do("click", "Go")
    assert notices(result, "dialog") == ["alert: Stored"]
    page.do("accept_dialog")
    assert page.text.splitlines() == ["Again", "Stored"]
    page.do("hover", "Again")
    assert page.text == "Again"
    assert page.attempt("accept_dialog").result == "stale"


@pytest.mark.parametrize("when", ["ask()", "setTimeout(ask)"])
@pytest.mark.parametrize(("answer", "sent"), [("accept", "true"), ("dismiss", "false")])
def test_a_confirm_waits_for_its_answer(visit, site, when, answer, sent):
    page = visit(
        f"<button onclick='{when}'>Go</button><a href=/other>Other</a>"
        "<script>const ask = () => fetch('/answer?is=' + confirm('Show more?'))</script>"
    )
    other = page.control("Other").ref
    assert page.do("click", "Go").dialog.message == "Show more?"
    assert page.session.act("click", ref=other).result != "done"
    assert page.do(f"{answer}_dialog").dialog is None
    assert [request.query for request in site.received("/answer")] == [{"is": sent}]


def test_a_prompt_takes_text_or_keeps_its_proposal(visit):
    page = visit("<button onclick='out.append(prompt(`Name?`, `Ada`))'>Go</button><p id=out></p>")
    for options in ({}, {"text": "Grace"}):
        page.do("click", "Go")
        page.do("accept_dialog", **options)
    assert "AdaGrace" in page.text


def test_a_dialog_of_a_loading_page_or_a_frame_is_seen(visit, other_site):
    frame = other_site.page("/frame", "<script>document.write(confirm('From the frame?'))</script>")
    page = visit(f"<script>confirm('At load?')</script><iframe src={frame}></iframe>")
    assert page.see().dialog.message == "At load?"
    assert page.do("accept_dialog").dialog.message == "From the frame?"
    page.do("accept_dialog")
    assert page.text == "true"


def test_leaving_a_page_that_objects_takes_an_answer(visit_afresh, site):
    site.page("/next", "Next page", delay=0.1)
    page = visit_afresh("<a href=/next>Next</a><script>onbeforeunload = () => true</script>")
    assert page.do("click", "Next").dialog.type == "beforeunload"
    assert page.do("dismiss_dialog").url == site.url("/")
    assert page.do("navigate", text="/next").dialog.type == "beforeunload"
    assert page.do("accept_dialog").url == site.url("/next")


def test_endless_alerts_stop_at_an_open_dialog_that_can_be_left(visit_afresh, site):
    page = visit_afresh("<button onclick='for (;;) alert(`Again`)'>Go</button>")
    assert page.do("click", "Go").dialog.type == "alert"
    page.do("close_tab")
    assert page.do("navigate", text=site.page("/calm", "Calm")).dialog is None
    assert page.text == "Calm"


def test_an_endless_loop_ends_at_the_deadline_and_the_session_goes_on(visit_afresh, site, engine):
    page = visit_afresh("<button onclick='for (;;);'>Go</button>")
    assert page.attempt("click", "Go", timeout_ms=500).result == "timeout"
    engine.request(
        "session.open", {"sessionId": page.session.id, "url": site.page("/calm", "Calm")}
    )
    assert page.text == "Calm"


def test_a_script_gives_its_result_or_its_error(visit):
    page = visit("<script>var answer = 42</script>")
    for script, result in {
        "answer": "42",
        "await Promise.resolve({a: ['b']})": '{"a":["b"]}',
        "const word = 'hi'; return word": "hi",
    }.items():
        assert page.do("script", text=script, **SCRIPTS).detail == result
    assert "Error: no" in page.attempt("script", text="throw Error('no')", **SCRIPTS).detail
    assert "SyntaxError" in page.attempt("script", text="1 +", **SCRIPTS).detail


def test_the_viewport_and_locale_are_the_tasks(visit_afresh, site):
    page = visit_afresh(
        "<script>document.write(innerWidth, ' ', navigator.language, ' ',"
        "(1.5).toLocaleString())</script>",
        viewport={"width": 640, "height": 480},
        locale="de-DE",
    )
    assert page.text == "640 de-DE 1,5"
    assert site.received("/")[0].headers["Accept-Language"].startswith("de-DE")
    assert "Chrome" in site.received("/")[0].headers["User-Agent"]
    assert struct.unpack(">II", page.session.screenshot()[16:24]) == (640, 480)


def test_a_crashed_tab_is_named_and_replaced_by_the_next_page(own_engine, scratch, site):
    session = own_engine.open(site.page("/", "Hello"))
    crash_tabs(scratch)
    with pytest.raises(jevbridge.RunError, match="tab crashed"):
        session.observe()
    own_engine.open(site.url("/"), session_id=session.id)
    assert session.observe().text == "Hello"


def test_a_hung_frame_of_another_site_does_not_hang_its_page(visit_afresh, site, other_site):
    frame = other_site.page(
        "/frame", "<script>onload = () => setTimeout(() => { for (;;); })</script>"
    )
    page = visit_afresh(f"<button onclick='fetch(`/hit`)'>Go</button><iframe src={frame}></iframe>")
    page.do("click", "Go")
    assert len(site.received("/hit")) == 1
