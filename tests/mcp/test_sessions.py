"""The `fast` and `ajevt` sets, handles, and the life of sessions."""

import json
import threading
import time
from pathlib import Path

from tests.standin import Click, Screen, Solution, Type
from tests.standin.chat import ChatModel

from .fixtures import ALL_TOOLS
from .test_approvals import BUY, answer


def finish(server, started):
    return server.ok("browser_fast_status", sessionId=started["sessionId"], waitMs=60_000)


def test_a_fast_run_from_start_to_audit(mcp, site, shop, tmp_path):
    started = mcp.ok("browser_fast_start", url=shop, goal=BUY, maxSteps=7)
    session = started["sessionId"]
    assert (started["state"], started["budget"]["limits"]["maxSteps"]) == ("running", 7)
    assert session in mcp.call("browser_fast_start", url=shop, goal=BUY)["error"]
    waiting = finish(mcp, started)
    assert waiting["state"] == "awaiting_approval"
    listed = mcp.ok("browser_fast_list_sessions")["sessions"][0]
    assert listed["awaitingApprovalId"] == waiting["pendingApproval"]["approvalId"]
    assert mcp.ok("browser_fast_verify", sessionId=session)["verificationMode"] == "none"

    assert answer(mcp, waiting, True)["applied"]
    ended = finish(mcp, started)
    assert (ended["state"], ended["outcome"]["status"]) == ("completed", "completed")
    assert [step["label"] for step in ended["steps"]] == ["Place order"]
    assert len(site.received("/order")) == 1
    assert mcp.ok("browser_fast_verify", sessionId=session)["verified"]
    assert mcp.ok("browser_fast_verify", auditPath=ended["auditPath"])["status"] == "completed"
    assert mcp.ok("browser_fast_cancel", sessionId=session)["alreadyFinished"]

    outside = tmp_path / "audit.jsonl"
    outside.write_text(Path(ended["auditPath"]).read_text())
    link = Path(ended["auditPath"]).with_name("link.jsonl")
    link.symlink_to(outside)
    for path in (outside, link, link.parent / ("../" * 12 + str(outside))):
        assert "outside" in mcp.call("browser_fast_verify", auditPath=str(path))["error"]


def test_cancelling_a_waiting_run(mcp, site, shop):
    goal = BUY + '; type "sesame-4711" into "Password"'
    waiting = finish(mcp, mcp.ok("browser_fast_start", url=shop, goal=goal))
    assert "Place order" in waiting["goal"]
    assert "sesame" not in waiting.text
    assert mcp.ok("browser_fast_cancel", sessionId=waiting["sessionId"])["state"] == "cancelled"
    assert answer(mcp, waiting, True).is_error
    assert site.received("/order") == []


def test_many_steps_are_paged(mcp, site):
    url = site.page("/", "<button onclick='n.textContent++'>More</button><p id=n>0</p>")
    started = mcp.ok("browser_fast_start", url=url, goal='click "More";' * 20 + 'expect "20"')
    part = finish(mcp, started)
    steps = part["steps"]
    while "nextOffset" in part:
        assert len(json.dumps(part.raw)) < 10_000
        part = mcp.ok("browser_fast_status", sessionId=part["sessionId"], offset=part["nextOffset"])
        steps += part["steps"]
    assert [step["step"] for step in steps] == list(range(1, 21))


def test_ajevt_hands_back_and_resumes(mcp, site, shop, tmp_path):
    handed = mcp.ok("ajevt_browser", url=shop, goal=BUY, allowed_domains=["127.0.0.1"])
    assert (handed["status"], handed["pending_action"]["label"]) == (
        "needs_confirmation",
        "Place order",
    )
    kept = {"session_id": handed["session_id"], "url": shop}
    more = {"allow_risky": True, "verifiers": [{"type": "url_contains", "text": "/order"}]}
    done = mcp.ok("ajevt_browser", goal='click "Place order"', keep_session=True, **more, **kept)
    assert [each["type"] for each in done["verification"]["checks"]] == ["url_contains"]
    assert (done["status"], done["resumable"]) == ("done", True)
    assert done["observation"]["text"] == "Order placed"
    assert done["recent_actions"][0]["operation"] == "CLICK"
    assert len(site.received("/order")) == len(site.received("/shop")) == 1

    last = mcp.ok("ajevt_browser", goal='hover "Place order"', **kept)
    assert (last["status"], last["resumable"]) == ("likely_done", False)
    assert last["observation"]["elements"][0]["ref"].startswith("@")
    assert mcp.call("ajevt_browser", goal="reload", **kept).is_error
    assert "outside" in mcp.call("ajevt_browser", url=shop, goal=BUY, ca_cert=str(tmp_path)).text


def test_no_model_writes_for_a_caller(make_mcp, site, system_one, model_server):
    chat = ChatModel(model_server)
    server = make_mcp(*ALL_TOOLS, env=system_one.settings | chat.as_agent | chat.as_text_model)
    site.page("/save", "<h1>All done</h1>")
    form = "<form action=/save><label>Town <input name=town required></label><button>Save</button>"
    url = site.page("/", "<title>Start</title>" + form)
    system_one.knows(Solution(Screen("Start", Type("Town"), Click("Save")), done="All done"))
    goal = "Save my town"
    assert server.ok("ajevt_browser", url=url, goal=goal)["status"] == "input_required"
    server.ok("browser_open", url=url)
    lacking = server.ok("browser_run", goal=goal)
    assert (lacking["status"], lacking["field"]["name"]) == ("needs_values", "Town")
    assert server.ok("browser_run", goal=goal, values={"town": "Thun"})["status"] == "done"
    assert [each.query for each in site.received("/save")] == [{"town": "Thun"}]
    assert chat.asked == []


def test_a_long_run_returns_a_handle_and_is_not_repeated(make_mcp, site):
    server = make_mcp(*ALL_TOOLS, "--wait-ms", "200")
    released = threading.Event()
    site.route("/slow", lambda _: released.wait(60) and "<h1>Report ready</h1>")

    def through(tool, **arguments):
        while (result := server.ok(tool, **arguments))["status"] == "running":
            pass
        return result

    through("browser_open", url=site.page("/", "<a href=/slow>Report</a>"))
    goal = 'click "Report"; expect "Report ready"'
    handle = server.ok("browser_run", goal=goal)
    assert handle["status"] == "running"
    assert server.call("browser_scroll").is_error
    released.set()
    while server.call("browser_snapshot").is_error:
        pass
    assert through("browser_run", goal=goal)["status"] == "done"
    assert len(site.received("/slow")) == 1


def descendants(pid):
    children = [
        int(each)
        for listing in Path(f"/proc/{pid}/task").glob("*/children")
        for each in listing.read_text().split()
    ]
    return children + [each for child in children for each in descendants(child)]


def test_sessions_expire_and_the_browser_ends_with_the_input(make_mcp, site, shop):
    server = make_mcp(*ALL_TOOLS, env={"BUJB_MCP_SESSION_TTL_MS": 1000, "BUJB_MCP_MAX_SESSIONS": 1})
    server.request("tools/list")
    assert descendants(server.process.pid) == []
    kept = server.ok("ajevt_browser", url=shop, goal="reload", keep_session=True)
    waiting = finish(server, server.ok("browser_fast_start", url=shop, goal=BUY))
    while server.ok("browser_fast_list_sessions")["active"]:
        time.sleep(0.1)
    assert finish(server, waiting)["state"] == "expired"
    assert server.call("ajevt_browser", url=shop, goal="x", session_id=kept["session_id"]).is_error

    browser = descendants(server.process.pid)[0]
    server.close()
    assert not Path(f"/proc/{browser}").exists()
    assert site.received("/order") == []
