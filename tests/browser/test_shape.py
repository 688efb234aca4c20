"""The browser as a task shapes it, judged by what the servers received."""

import base64
import json
import struct
from pathlib import Path

import pytest

import jevbridge
from tests.support.site import Site

SCRIPT = {"Content-Type": "text/javascript"}
REPORT = """async function report(from) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const facts = {agent: navigator.userAgent, zone};
  if (self.document) Object.assign(facts, {
    dark: matchMedia('(prefers-color-scheme: dark)').matches, width: innerWidth,
    ratio: devicePixelRatio, touch: navigator.maxTouchPoints > 0,
    notify: (await navigator.permissions.query({name: 'notifications'})).state});
  await fetch(`/from/${from}?facts=${encodeURIComponent(JSON.stringify(facts))}`);
}"""
FITS = '<meta name=viewport content="width=device-width">'


def facts(site, source):
    request = site.wait_for(f"/from/{source}")
    return json.loads(request.query["facts"]) | {"header": request.headers["User-Agent"]}


def ask(engine, session, method, **params):
    return engine.request(method, {"sessionId": session.id, **params})


def size_of(picture):
    return struct.unpack(">II", base64.b64decode(picture["data"])[16:24])


def test_headers_and_credentials_reach_the_start_site_alone(engine, site, other_site):
    away = other_site.url
    for name in ("fetch", "image", "page"):
        site.page(f"/to-{name}", "", status=302, headers={"Location": away(f"/{name}")})
    other_site.page("/back", "", status=302, headers={"Location": site.url("/returned")})
    other_site.page("/frame", "<img src=/in-frame>")
    site.page("/worker.js", "fetch('/from-worker')", headers=SCRIPT)
    site.page("/service.js", "fetch('/from-service')", headers=SCRIPT)
    site.route("/popup", lambda r: f"{r.headers['X-Api-Key']} {r.headers['Authorization']} Echoed")
    page = f"""<img src=/to-image><img src={away("/back")}><iframe src={away("/frame")}></iframe>
      <iframe src=/own-frame></iframe><iframe src=/to-page></iframe><script>
      document.cookie = 'kept=yes'; fetch('/to-fetch', {{mode: 'no-cors'}});
      new Worker('/worker.js'); navigator.serviceWorker.register('/service.js')</script>
      <button onclick="fetch('/save', {{method: 'POST', body: 'a=1'}})">Save</button>
      <a href=/popup target=_blank>More</a>"""
    keys = {
        "headers": {"X-Api-Key": "k3y-of-ours", "X-Team": "blue"},
        "http_credentials": {"username": "ada", "password": "open sesame"},
    }
    basic = base64.b64encode(b"ada:open sesame").decode()
    with engine.open(site.page("/", page), **keys) as session:
        for path in ("/from-worker", "/from-service", "/returned"):
            site.wait_for(path)
        for path in ("/fetch", "/image", "/page", "/in-frame"):
            other_site.wait_for(path)
        goal = 'click "Save"; click "More"; expect "Echoed"'
        outcome = engine.run_task(goal=goal, session_id=session.id, keep_session=True).raw
        assert outcome["status"] == "completed"
        for request in site.requests:
            sent = [request.headers[name] for name in ("X-Api-Key", "X-Team", "Authorization")]
            assert sent == ["k3y-of-ours", "blue", f"Basic {basic}"], request.path
        (saved,) = site.received("/save")
        assert (saved.body, saved.headers["Cookie"]) == (b"a=1", "kept=yes")
        engine.run_task(url=site.url("/stranger"), goal='expect "ok"')
    for request in other_site.requests + site.received("/stranger"):
        assert not {"X-Api-Key", "X-Team", "Authorization"} & set(request.headers), request.path
    written = json.dumps(outcome) + Path(outcome["auditLogPath"]).read_text()
    assert "k3y-of-ours" not in written
    assert basic not in written


def test_a_device_and_a_place_hold_in_tabs_frames_and_workers(engine, site, other_site):
    other_site.page("/frame", f"<script>{REPORT} report('frame')</script>")
    site.page("/tab", f"{FITS}Opened<script>{REPORT} report('tab')</script>")
    for name in ("worker", "service"):
        site.page(f"/{name}.js", f"{REPORT} report('{name}')", headers=SCRIPT)
    site.page("/plain", f"ok<script>{REPORT} report('plain')</script>")
    page = f"""{FITS}<iframe src={other_site.url("/frame")}></iframe><p id=place></p>
      <a href=/tab target=_blank>More</a><script>{REPORT} report('page');
      new Worker('/worker.js'); navigator.serviceWorker.register('/service.js');
      navigator.geolocation.getCurrentPosition((at) => place.append(`At ${{at.coords.latitude}}`));
      </script>"""
    outcome = engine.run_task(
        url=site.page("/", page),
        goal='expect "At 47.5"; click "More"; expect "Opened"',
        device="Pixel 7",
        timezone="Asia/Tokyo",
        color_scheme="dark",
        geolocation={"latitude": 47.5, "longitude": 8.5},
        permissions=["geolocation", "notifications"],
        keep_session=True,
    )
    assert outcome.status == "completed", outcome.reason
    seen = {name: facts(site, name) for name in ("page", "tab", "worker", "service")}
    seen["frame"] = facts(other_site, "frame")
    engine.run_task(url=site.url("/plain"), goal='expect "ok"')
    picture = engine.request("session.screenshot", {"sessionId": outcome.session_id})
    engine.request("session.close", {"sessionId": outcome.session_id})
    for name, each in seen.items():
        assert ("Pixel 7" in each["header"], each["zone"]) == (True, "Asia/Tokyo"), name
        # The override does not reach the navigator of a service worker.
        assert each["header"] == each["agent"] or name == "service", name
    assert "Pixel 7" in site.received("/tab")[0].headers["User-Agent"]
    wanted = {"dark": True, "width": 412, "ratio": 2.625, "touch": True, "notify": "granted"}
    for name in ("page", "tab"):
        assert wanted.items() <= seen[name].items(), name
    assert seen["frame"]["dark"]
    assert size_of(picture) == (412, 839)
    assert not seen["page"].items() & facts(site, "plain").items()


def test_a_phone_operates_a_page_that_is_zoomed_out(engine, site):
    page = """<form method=post action=/save style="margin: 2500px 0 0 700px">
      <label>Name <input name=name></label><button>Save</button></form>"""
    goal = 'type "Ada" into "Name"; click "Save"; expect "ok"'
    outcome = engine.run_task(url=site.page("/", page), goal=goal, device="iPhone 13")
    assert outcome.status == "completed", outcome.reason
    assert site.received("/save")[0].form == {"name": "Ada"}


def test_a_stub_answers_in_the_servers_place(engine, site, other_site):
    site.page("/worker.js", "fetch('/api/orders', {method: 'POST'}).then(() => postMessage(0))")
    page = f"""<p id=out></p><button onclick="go()">Zap</button><script>async function go() {{
      const made = await fetch('/api/orders?draft=1', {{method: 'POST', body: 'a=1'}});
      const far = await fetch('{other_site.url("/rates")}', {{method: 'PUT', headers: {{A: 1}}}});
      const cut = await fetch('/ads').catch(() => 'cut');
      await new Promise((done) => new Worker('/worker.js').onmessage = done);
      const real = await (await fetch('/api/orders')).text();
      out.append([made.status, (await made.json()).id, await far.text(), cut, real].join(' '));
    }}</script>"""
    stubs = [
        {"url": "**/api/orders", "method": "post", "status": 201, "body": {"id": 7}},
        {"url": other_site.url("/*"), "body": "rates"},
        {"url": "*/ads", "abort": True},
    ]
    goal = 'click "Zap"; expect "201 7 rates cut ok"'
    outcome = engine.run_task(url=site.page("/", page), goal=goal, stubs=stubs)
    assert outcome.status == "completed", outcome.reason
    assert [each.method for each in site.received("/api/orders")] == ["GET"]
    assert site.received("/ads") + other_site.requests == []


def test_stubs_lift_neither_the_hold_nor_the_boundary(engine, site, other_site):
    page = f"""<button onclick="fetch('/api/items/1', {{method: 'DELETE'}})">Zap</button>
      <a href={other_site.url("/")}>Away</a>"""
    keys = {"url": site.page("/", page), "stubs": [{"url": other_site.url("/*"), "body": "Hi"}]}
    held = engine.run_task(goal='click "Zap"; expect "Hi"', headers={"X-Team": "blue"}, **keys)
    assert held.status == "stopped_by_approval"
    kept = engine.run_task(goal='click "Away"; expect "Hi"', allowed_domains=[site.host], **keys)
    assert "is not in allowedDomains" in kept.reason
    assert site.received("/api/items/1") + other_site.requests == []


def test_an_untrusted_callers_stub_runs_no_code(make_engine, site):
    engine = make_engine(JEVBRIDGE_ALLOW_PRIVATE="localhost")
    page = """..<script src=/app.js></script>
      <script>fetch('/name').then((r) => r.text()).then((t) => document.body.append(t))</script>"""
    stubs = [{"url": "*/app.js", "body": "fetch('/ran')"}, {"url": "*/name", "body": " Ada"}]
    keys = {"url": site.page("/", page), "stubs": stubs, "untrusted_caller": True}
    assert engine.run_task(goal='expect "Ada"', **keys).status == "completed"
    assert site.received("/ran") + site.received("/app.js") == []
    engine.run_task(goal='expect "Ada"', allow_risky=["script"], **keys)
    assert site.wait_for("/ran")


def test_a_session_goes_offline_and_comes_back(engine, site):
    page = """<button onclick="fetch('/ping').then(() => 'reached', () => 'cut off')
      .then((text) => out.textContent = `${text} ${navigator.onLine}`)">Check</button><p id=out>"""
    with engine.open(site.page("/", page)) as session:
        keys = {"session_id": session.id, "keep_session": True}
        off = engine.run_task(goal='click "Check"; expect "cut off false"', offline=True, **keys)
        assert (off.status, site.received("/ping")) == ("completed", [])
        on = engine.run_task(goal='click "Check"; expect "reached true"', offline=False, **keys)
        assert on.status == "completed"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"device": "Nokia"}, r"known: iPhone SE, .*Pixel 7"),
        ({"color_scheme": "drak"}, 'did you mean "dark"'),
        ({"geolocation": "91,0"}, "latitude from -90 to 90"),
        ({"geolocation": {"latitude": 1}}, "longitude"),
        ({"permissions": ["camra"]}, 'did you mean "camera"'),
        ({"permissions": ["camera"], "untrusted_caller": True}, "may not give"),
        ({"headers": {"X-A": "1\r\nX-B: 2"}}, "one line"),
        ({"headers": {"Host": "a"}}, "cannot set Host"),
        ({"http_credentials": "ada"}, "USER:PASSWORD"),
        ({"stubs": [{"url": "/api"}]}, r"stubs\[0\].url must be a glob"),
        ({"stubs": [{"url": "*", "status": 99}]}, "from 200 to 599"),
        ({"timezone": "Mars/Olympus"}, "IANA name"),
    ],
)
def test_a_bad_value_is_refused_before_any_request(engine, site, keys, message):
    with pytest.raises(jevbridge.UsageError, match=message):
        engine.open(site.url(), **keys)
    assert site.requests == []


def test_a_time_zone_outlasts_an_opener_and_a_bad_one(engine, site):
    zone = "Intl.DateTimeFormat().resolvedOptions().timeZone"
    site.page(
        "/popup",
        f'<button onclick="out.append({zone}, ++n, ` `)">Ask</button><p id=out>'
        "<script>n = 0</script>",
    )
    url = site.page("/", """<button onclick="window.open('/popup')">Open</button>""")
    with engine.open(url, timezone="Asia/Tokyo") as session:

        def shows(goal):
            outcome = session.run_task(goal)
            assert outcome.status == "completed", outcome.reason

        shows('click "Open"; click "Ask"; expect "Asia/Tokyo1"')
        refused = session.run_task('click "Ask"', timezone="Mars/Olympus")
        assert (refused.status, "IANA name" in refused.reason) == ("error", True)
        shows('click "Ask"; expect "Asia/Tokyo2"')
        session.act("close_tab", text="t1")
        shows('click "Ask"; expect "Asia/Tokyo3"')


def test_a_session_is_resized_photographed_whole_and_printed(engine, site):
    page = """<body style="margin: 0; height: 3000px" onresize="fetch('/width/' + innerWidth)">"""
    with engine.open(site.page("/", "<!doctype html>" + page + "Top")) as session:
        assert ask(engine, session, "session.resize", width=500, height=400)["width"] == 500
        site.wait_for("/width/500")
        assert size_of(ask(engine, session, "session.screenshot", fullPage=True)) == (500, 3000)
        assert size_of(ask(engine, session, "session.screenshot")) == (500, 400)
        assert base64.b64decode(ask(engine, session, "session.pdf")["data"]).startswith(b"%PDF")


def test_a_whole_page_and_a_pdf_give_no_secret_away(engine):
    pictures = []
    for secret in ("11112222", "33334444"):
        page = f"""<!doctype html><body style="margin: 0; height: 3000px">
          <pre style="position: absolute; top: 2500px">{secret}</pre>
          <script>scroll(0, 700)</script>"""
        with (
            Site() as site,
            engine.open(site.page("/", page), secrets={"pin": {"value": secret}}) as session,
        ):
            pictures.append(ask(engine, session, "session.screenshot", fullPage=True))
            assert size_of(ask(engine, session, "session.screenshot")) == (1280, 800)
            with pytest.raises(jevbridge.Error, match="shows a secret"):
                ask(engine, session, "session.pdf")
    assert size_of(pictures[0]) == (1280, 3000)
    assert pictures[0] == pictures[1]
