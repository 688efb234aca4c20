import socket
import time

import pytest

import jevbridge
from tests.support import Response


def test_runs_at_once_share_no_cookies(engine, site):
    site.route(
        "/",
        lambda request: Response(
            '<a href="/whoami">Who</a>', headers={"Set-Cookie": f"user={request.query['user']}"}
        ),
    )
    site.route("/whoami", lambda request: f"<p>[{request.headers['Cookie']}]")
    runs = [
        engine.start(url=site.url(f"/?user={n}"), goal=f'click "Who"; expect "[user={n}]"')
        for n in range(6)
    ]
    assert [run.wait().status for run in runs] == ["completed"] * 6


def test_a_kept_session_goes_on_from_its_page(engine, site):
    url = site.page("/", '<button onclick="n.textContent++">More</button><p>Count <b id=n>0')
    first = engine.run_task(url=url, goal='click "More"; expect "Count 1"', keep_session=True)
    goal = 'click "More"; expect "Count 2"'
    second = engine.run_task(url=url, goal=goal, session_id=first.session_id)
    assert (second.status, len(second.history), second.session_id) == ("completed", 1, None)
    assert len(site.received("/")) == 1
    gone = engine.run_task(goal=goal, session_id=first.session_id)
    assert (gone.status, gone.error_kind) == ("error", "usage")


def test_an_idle_session_expires(make_engine, site):
    engine = make_engine(JEVBRIDGE_SESSION_TTL_MS="1000")
    session = engine.open(site.page("/", "<h1>Hello</h1>"))
    give_up = time.monotonic() + 20
    while engine.request("session.list")["sessions"] and time.monotonic() < give_up:
        time.sleep(0.1)
    with pytest.raises(jevbridge.UsageError, match="expired"):
        session.observe()


def test_an_action_is_answered_with_what_changed(engine, site):
    page = """<p id=state>Closed</p><button onclick="state.textContent = 'Open';
        this.after(Object.assign(document.createElement('button'), {textContent: 'Extra'}));
        console.error('oops')">Toggle</button>"""
    with engine.open(site.page("/", page)) as session:
        answer = session.act("click", ref=session.observe().controls[0].ref).raw
    assert "Open" in answer["changes"]["added"]
    assert "Closed" in answer["changes"]["removed"]
    assert [control["name"] for control in answer["changes"]["controls"]] == ["Extra"]
    assert [entry["source"] for entry in answer["history"]] == ["caller"]
    assert any("oops" in notice["text"] for notice in answer["notices"])


def test_a_long_page_is_read_in_parts_or_searched(engine, site):
    page = "".join(f"<p>Absatz Nummer {n} über Bären</p>" for n in range(400))
    with engine.open(site.page("/", page)) as session:
        whole = session.read(limit=100_000).markdown
        parts, offset = [], 0
        while offset is not None:
            part = session.read(offset=offset, limit=3000)
            parts.append(part.markdown)
            offset = part.next_offset
        found = session.read(search="NUMMER 321 ÜBER").markdown
    assert len(parts) > 3
    assert "".join(parts) == whole
    assert "Nummer 321" in found
    assert "Nummer 100" not in found


def test_a_start_page_that_cannot_be_reached_is_an_error(engine):
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{bound_but_not_listening.getsockname()[1]}/"
        outcome = engine.run_task(url=url, goal='expect "Anything"')
    assert outcome.status == "error"
    assert "ERR_CONNECTION_REFUSED" in outcome.error


def test_only_so_many_sessions_stay_open(make_engine, site):
    engine = make_engine(JEVBRIDGE_MAX_SESSIONS="1")
    url = site.page("/", "<h1>Hello</h1>")
    with engine.open(url):
        with pytest.raises(jevbridge.UsageError, match="JEVBRIDGE_MAX_SESSIONS"):
            engine.open(url)
        assert engine.run_task(url=url, goal='expect "Hello"').status == "completed"
    engine.open(url).close()
