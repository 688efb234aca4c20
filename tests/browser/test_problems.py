"""The causes of failures: console errors and failed requests, and a session's lists of both."""

import json
from pathlib import Path

import pytest

import jevbridge
from tests.support.site import Response

SHOP = """<button onclick="save()">Save</button><p id=out></p><script>
async function save() {
  const answer = await fetch('/api/address?token=abc123def', {method: 'POST', body: '{}'});
  console.error('%s was refused', 'Order', {status: answer.status, why: {fields: ['zip']}});
  total();
}
function total() { return undefined.price; }
</script>"""


def run(engine, url, goal, **keys):
    return engine.run_task(url=url, goal=goal, step_timeout_ms=300, **keys).raw


def test_a_failed_run_gives_the_causes_and_logs_them(engine, site):
    refusal = {"error": "zip is missing", "password": "is too short", "token": "t0k3n-of-theirs"}
    site.page("/api/address", refusal, status=422)
    outcome = run(engine, site.page("/", SHOP), 'click "Save"; expect "Saved"')
    request, logged, thrown = outcome["problems"]
    assert (request["kind"], request["method"], request["status"]) == (
        "request_failed",
        "POST",
        422,
    )
    assert request["url"] == site.url("/api/address?token=[redacted]")
    assert json.loads(request["body"]) == refusal | {"token": "[redacted]"}
    assert logged["text"] == 'Order was refused {"status":422,"why":{"fields":["zip"]}}'
    assert logged["stack"].startswith(f"at save ({site.url()}:4:")
    assert thrown["text"].startswith("TypeError: Cannot read properties of undefined")
    assert [line.split()[1] for line in thrown["stack"].splitlines()] == ["total", "save"]
    assert all(each["untrusted"] and each["step"] == 1 for each in outcome["problems"])
    log = map(json.loads, Path(outcome["auditLogPath"]).read_text().splitlines())
    assert [each["text"] for each in log if each["type"] == "problem"] == [
        each["text"] for each in outcome["problems"]
    ]


def test_problems_are_bounded_and_hold_no_secret(engine, site):
    secret, key = "correct horse 77", "sk-" + "a1B2" * 8
    site.page("/gone", "x" * 995 + secret + "y" * 100_000, status=500)
    page = f"""<p>Ready</p><script>
      console.error({{deep: {{text: 'z'.repeat(95) + '{secret}' + 'z'.repeat(95)}}}}, '{key}');
      for (let n = 0; n < 500; n++) console.error('Again'), console.error(n, 'w '.repeat(5000));
      fetch('/gone')</script>"""
    url = site.page("/", page)
    outcome = run(engine, url, 'expect "Ready"', secrets={"word": {"value": secret}})
    assert outcome["status"] == "completed"
    problems = outcome["problems"]
    assert [each["kind"] for each in problems] == ["console_error"] * 10 + ["request_failed"]
    assert (problems[1]["count"], problems[9]["text"][:3]) == (500, "499")
    assert problems[10]["body"].startswith("xxx")
    written = json.dumps(outcome) + Path(outcome["auditLogPath"]).read_text()
    assert len(json.dumps(problems)) < 25_000
    assert not [part for part in ("corre", "horse", key) if part in written]
    assert engine.request("audit.verify", {"path": outcome["auditLogPath"]})["status"] == "pass"


def test_a_sound_page_has_none_and_each_is_reported_once(engine, site):
    site.page("/favicon.ico", "", status=404)
    site.page("/lost.png", "", status=404)
    site.page("/worker.js", "console.error('in a worker'); postMessage(0)")
    page = """<button onclick="new Image().src = '/lost.png';
      new Worker('/worker.js').onmessage = () => this.after('Worked')">Go</button>
      <script>console.warn('only a warning')</script>"""
    first = run(engine, site.page("/", page), 'expect "Go"', keep_session=True)
    assert first["problems"] == []
    keys = {"session_id": first["sessionId"], "keep_session": True}
    second = engine.run_task(goal='click "Go"; expect "Worked"', **keys).raw
    assert {each["text"] for each in second["problems"]} == {
        "in a worker",
        f"GET {site.url('/lost.png')}: HTTP 404",
    }
    assert engine.run_task(goal='expect "Go"', session_id=first["sessionId"]).raw["problems"] == []


def test_a_session_lists_its_console_and_requests_and_gives_a_body(engine, site):
    site.page("/moved", "", status=307, headers={"Location": "/api/cart"})
    site.page("/api/cart", {"totl": 12, "pad": "x" * 50_000})
    page = """<button onclick="load()">Load</button><script>async function load() {
      const body = JSON.stringify({user: 'ada', password: 'open sesame'});
      const cart = await (await fetch('/moved', {method: 'POST', body})).json();
      console.log('cart', {cart: {total: cart.totl}}, new Map([[1, 2]]));
      console.error('no total');
    }</script>"""
    with engine.open(site.page("/", page)) as session:

        def ask(method, **params):
            return engine.request(method, {"sessionId": session.id, **params})

        acted = session.act("click", css="button").raw
        assert [each["text"] for each in acted["problems"]] == ["no total"]
        assert [(each["level"], each["text"]) for each in ask("session.console")["messages"]] == [
            ("log", 'cart {"cart":{"total":12}} [[1,2]]'),
            ("error", "no total"),
        ]
        listed = ask("session.requests")["requests"]
        assert [(each["status"], each["step"]) for each in listed] == [(200, 0), (307, 1), (200, 1)]
        assert ask("session.requests", search="post", limit=1) == {
            "requests": listed[2:],
            "omitted": 1,
        }
        assert ask("session.requests", failed=True)["requests"] == []
        shown = ask("session.request", requestId=listed[2]["id"], limit=11)
        assert (shown["body"], shown["nextOffset"]) == ('{"totl": 12', 11)
        assert json.loads(shown["requestBody"]) == {"user": "ada", "password": "[redacted]"}
        with pytest.raises(jevbridge.UsageError, match='no request "r99"'):
            ask("session.request", requestId="r99")


def test_a_refused_page_keeps_its_body_and_cors_is_named(engine, site, other_site):
    site.route("/post", lambda _: Response("<h1>KeyError: 'zip'</h1><a href=/>Home</a>", 500))
    page = f"""<form method=post action=/post><button>Save</button></form>
      <script>fetch('{other_site.url("/data")}').catch(() => {{}})</script>"""
    outcome = run(engine, site.page("/", page), 'click "Save"; click "Home"; expect "Saved"')
    cors, refused = outcome["problems"][:2]
    assert "CORS: MissingAllowOriginHeader" in cors["text"]
    assert "KeyError: 'zip'" in refused["body"]
