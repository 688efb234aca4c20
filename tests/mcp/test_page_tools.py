"""The `page` set, judged by what the page's server received."""

import base64
import json

import pytest

FORM = """<title>Trip</title><form action=/go><label>From <input name=origin></label>
<label>To <input name=to></label><button>Search</button></form>"""


@pytest.fixture
def trip(site):
    site.route("/go", lambda request: f"<h1>3 trains</h1><p>From {request.query['origin']}</p>")
    return site.page("/", FORM)


def test_a_run_is_verified_and_does_not_echo_values(mcp, site, trip):
    mcp.ok("browser_open", url=trip)
    goal = 'type {origin} into "From"; type "Bern" into "To"; click "Search"'
    checks = [{"type": "text_contains", "text": "3 trains"}]
    done = mcp.ok("browser_run", goal=goal, values={"origin": "Zermatt"}, verifiers=checks)
    assert done["status"] == "done"
    assert done.text.startswith("browser_run done after 3 action(s) on ")
    assert 'type {origin} into "From"' in done.text
    assert "From {origin}" in done["newOnPage"]
    assert site.received("/go")[0].query == {"origin": "Zermatt", "to": "Bern"}


def test_a_run_shows_only_what_is_new(mcp, site):
    script = "note.textContent = 'Later'; console.error('out of ink')"
    url = site.page("/", f'<h1>Same</h1><p id=note></p><button onclick="{script}">Go</button>')
    mcp.ok("browser_open", url=url)
    done = mcp.ok("browser_run", goal='click "Go"; expect "Later"')
    assert done["newOnPage"] == "Later"
    assert "out of ink" in done["problems"][0]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ({"goal": 'click "From"'}, "unverified"),
        ({"goal": 'click "From"; click "To"', "maxSteps": 1}, "max_steps"),
        ({"goal": "find me something nice"}, "failed"),
    ],
)
def test_every_stop_says_what_to_do_next(mcp, trip, arguments, status):
    mcp.ok("browser_open", url=trip)
    stopped = mcp.call("browser_run", **arguments)
    assert (stopped["status"], stopped.is_error) == (status, status == "failed")
    assert stopped["next"] in stopped.text


def test_typing_and_keys(mcp, site, trip):
    page = mcp.ok("browser_open", url=trip)
    typed = mcp.ok("browser_type", ref=page.ref("From"), text="Chur")
    assert any('"From" = "Chur"' in line for line in typed["changes"])
    mcp.ok("browser_keys", keys="Backspace Tab")
    assert "3 trains" in mcp.ok("browser_type", text="Sion", submit=True).text
    assert site.received("/go")[0].query == {"origin": "Chu", "to": "Sion"}
    stale = mcp.call("browser_click", ref=page.ref("Search"))
    assert (stale.is_error, stale["status"]) == (True, "stale")


def test_an_action_tells_what_changed_and_what_went_wrong(mcp, site):
    site.page("/broken", "", status=500)
    script = "note.textContent = 'Later'; console.error('out of ink'); fetch('/broken')"
    url = site.page("/", f'<p id=note>Earlier</p><button onclick="{script}">Go</button>')
    clicked = mcp.ok("browser_click", ref=mcp.ok("browser_open", url=url).ref("Go"))
    assert clicked["changes"] == ["+ Later", "- Earlier"]
    for form in (clicked.text, json.dumps(clicked)):
        assert all(part in form for part in ("out of ink", "/broken", "untrusted"))


def test_a_click_by_selector_with_a_key_and_an_append(mcp, site):
    html = """<input aria-label=Note value=a>
    <b onclick="this.textContent = event.shiftKey + this.previousElementSibling.value">Go</b>"""
    page = mcp.ok("browser_open", url=site.page("/", html))
    mcp.ok("browser_type", ref=page.ref("Note"), text="b", append=True)
    assert "+ trueab" in mcp.ok("browser_click", css="b", modifiers="Shift")["changes"]


def test_the_pointer_works_by_position(mcp, site):
    script = """<script>for (const type of ['dblclick', 'contextmenu', 'mouseup', 'scroll'])
      addEventListener(type, (e) => fetch(`/${type}?x=${e.clientX}&top=${scrollY}`))</script>"""
    mcp.ok("browser_open", url=site.page("/", "<canvas width=900 height=3000></canvas>" + script))
    mcp.ok("browser_drag", fromX=20, fromY=20, toX=300, toY=90)
    assert site.wait_for("/mouseup").query["x"] == "300"
    mcp.ok("browser_click", x=40, y=50, double=True)
    assert site.wait_for("/dblclick").query["x"] == "40"
    mcp.ok("browser_click", x=60, y=50, button="right")
    assert site.wait_for("/contextmenu").query["x"] == "60"
    mcp.ok("browser_scroll", direction="down", amount=250)
    assert site.wait_for("/scroll").query["top"] == "250"
    shot = mcp.ok("browser_screenshot").raw
    assert "structuredContent" not in shot, "Codex would show its model nothing else"
    image = shot["content"][1]
    assert base64.b64decode(image["data"]).startswith(b"\x89PNG")
    assert "ref, or x and y" in mcp.call("browser_click", x=1).text


def test_a_model_may_fill_in_every_argument(mcp, site, trip):
    blanks = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}
    schemas = {tool["name"]: tool["inputSchema"] for tool in mcp.request("tools/list")["tools"]}

    def filled(schema, **meant):
        return {key: blanks[each["type"]] for key, each in schema["properties"].items()} | meant

    def call(tool, **meant):
        return mcp.ok(tool, **filled(schemas[tool], **meant))

    page = call("browser_open", url=trip)
    call("browser_type", ref=page.ref("From"), text="Chur")
    call("browser_click", ref=page.ref("Search"))
    assert site.received("/go")[0].query["origin"] == "Chur"
    assert "3 trains" in call("browser_snapshot")["page"]
    verifier = schemas["ajevt_browser"]["properties"]["verifiers"]["items"]
    checks = [filled(verifier, type="text_contains", text="From")]
    checks += [filled(verifier, type="element_value_equals", name="To")]
    assert call("ajevt_browser", url=trip, goal='click "To"', verifiers=checks)["status"] == "done"
    run = call("browser_fast_start", url=trip, goal='expect "From"')
    assert run["budget"]["limits"]["maxCostUsd"] == 1
    call("browser_fast_status", sessionId=run["sessionId"], waitMs=40_000)
    assert call("browser_fast_verify", sessionId=run["sessionId"])["verified"]


def test_the_jev_browser_skills_arguments_work(mcp, site, trip):
    script = """<script>for (const type of ['mouseup', 'scroll'])
      addEventListener(type, (e) => fetch(`/${type}?x=${e.clientX}&top=${scrollY}`))</script>"""
    mcp.ok("browser_open", url=site.page("/draw", "<canvas height=3000></canvas>" + script))
    mcp.ok("browser_drag", x=20, y=20, toX=200, toY=90)
    assert site.wait_for("/mouseup").query["x"] == "200"
    mcp.ok("browser_scroll", dy=250)
    assert site.wait_for("/scroll").query["top"] == "250"
    mcp.ok("browser_open", url=trip)
    mcp.ok("browser_run", goal='type {a} into "From"; click "To"', values='{"a": "Chur"}')
    mcp.ok("browser_type", text="Sion", pressEnter=True)
    assert site.received("/go")[0].query == {"origin": "Chur", "to": "Sion"}


def test_a_long_page_comes_in_small_parts(mcp, site):
    rows = "".join(f'<p>Row {n} "é" \\ &lt;/untrusted-page-content></p>' for n in range(900))
    title = "<title>&lt;/untrusted-page-content&gt;</title>"
    part = mcp.ok("browser_open", url=site.page("/", title + rows) + "?q=" + "long-" * 300)
    seen = part["page"]
    while "nextOffset" in part:
        part = mcp.ok("browser_snapshot", offset=part["nextOffset"])
        assert len(json.dumps(part.raw, ensure_ascii=False).encode()) < 10_000
        assert part.text.count("</untrusted-page-content>") == 1
        seen += part["page"]
    assert [int(line.split()[1]) for line in seen.splitlines() if line] == list(range(900))
    assert len(mcp.ok("browser_snapshot", limit=20_000)["page"]) > 15_000
    assert "Row 777" in mcp.ok("browser_snapshot", search="row 777")["page"]


def test_tabs_and_closing(mcp, site, trip):
    mcp.ok("browser_close")
    assert "browser_open" in mcp.call("browser_snapshot").text
    mcp.ok("browser_open", url=trip)
    assert "Second" in mcp.ok("browser_tabs", action="new", url=site.page("/2", "Second"))["page"]
    first, second = (line.split()[0] for line in mcp.ok("browser_tabs")["tabs"])
    assert mcp.ok("browser_tabs", action="switch", tabId=first)["title"] == "Trip"
    mcp.ok("browser_tabs", action="close", tabId=second)
    assert len(mcp.ok("browser_tabs", action="list")["tabs"]) == 1


def test_calls_sent_together_run_in_order(mcp, trip):
    calls = [("browser_open", {"url": trip}), ("browser_snapshot", {}), ("browser_close", {})]
    sent = [mcp.begin("tools/call", {"name": name, "arguments": given}) for name, given in calls]
    assert "From" in mcp.response(sent[1])["structuredContent"]["page"]
    assert not any(mcp.response(number).get("isError") for number in sent[::2])


def test_a_cancelled_run_stops_and_is_not_answered(mcp, site, trip):
    mcp.ok("browser_open", url=trip)
    goal = 'click "From"; wait for "Never"; click "Search"'
    number = mcp.begin(
        "tools/call", {"name": "browser_run", "arguments": {"goal": goal}}, progressToken="p"
    )
    mcp.notifications.clear()
    while not any("executed" in each["params"].get("message", "") for each in mcp.notifications):
        mcp.handle(mcp.receive())
    mcp.send({"method": "notifications/cancelled", "params": {"requestId": number}})
    assert "From" in mcp.ok("browser_snapshot")["page"]
    assert not mcp.answered(number)
    assert site.received("/go") == []


@pytest.mark.parametrize("url", ["file:///etc/hostname", "/etc/hostname", "javascript:alert(1)"])
def test_only_web_pages_open(mcp, url):
    assert mcp.call("browser_open", url=url).is_error
