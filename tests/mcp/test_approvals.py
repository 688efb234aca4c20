"""Who may say yes: a person by elicitation, the caller, or nobody."""

import pytest

from .client import NO, STATELESS, YES, Result, RpcError
from .fixtures import ALL_TOOLS

BUY = 'click "Place order"; expect "Order placed"'
ERAS = ["2025-11-25", STATELESS]


def answer(server, waiting, approved):
    number = waiting["pendingApproval"]["approvalId"]
    return server.call(
        "browser_fast_approve", sessionId=waiting["sessionId"], approvalId=number, approved=approved
    )


def test_without_elicitation_an_approval_is_pending_and_single_use(mcp, site, shop):
    mcp.ok("browser_open", url=shop)
    waiting = mcp.ok("browser_run", goal=BUY)
    assert waiting["status"] == "awaiting_approval"
    assert waiting["pendingApproval"]["amounts"] == ["$42.00"]
    assert "$42.00" in mcp.ok("browser_snapshot")["page"]
    assert mcp.ok("browser_screenshot").raw["content"][1]["type"] == "image"
    assert site.received("/order") == []
    assert answer(mcp, waiting, True)["result"]["status"] == "done"
    assert answer(mcp, waiting, True).is_error

    again = mcp.call("browser_click", ref=mcp.ok("browser_open", url=shop).ref("Place order"))
    assert again["status"] == "stopped_by_approval"
    assert "only a person" in again["next"]
    assert len(site.received("/order")) == 1


def test_a_no_or_another_action_declines(mcp, site, shop):
    button = mcp.ok("browser_open", url=shop).ref("Place order")
    declined = answer(mcp, mcp.ok("browser_click", ref=button), False)
    assert declined["result"]["status"] == "stopped_by_approval"
    waiting = mcp.ok("browser_click", ref=button)
    mcp.ok("browser_scroll")
    assert answer(mcp, waiting, True).is_error
    assert site.received("/order") == []


@pytest.mark.parametrize("version", ERAS)
def test_only_a_persons_explicit_yes_counts(make_mcp, site, shop, version):
    server = make_mcp("--tools", "page,fast,ajevt", "--headless", version=version, person=str)
    server.person = lambda _: NO
    assert "--allow-private localhost" in server.call("browser_open", url=shop).text
    assert site.requests == []
    server.person = lambda _: YES
    server.ok("browser_open", url=shop)

    vague = [{"approve": "true"}, {"approve": 1}, {}]
    noes = [NO, {**YES, "action": "decline"}, {"action": "cancel"}]
    for reply in noes + [{"action": "accept", "content": each} for each in vague]:
        server.person = lambda _, reply=reply: reply
        assert server.ok("browser_run", goal=BUY)["status"] == "stopped_by_approval"
    assert "$42.00" in server.questions[-1]["params"]["message"]

    server.person = lambda message: NO if "Place order" in message else YES
    handed = server.ok("ajevt_browser", url=shop, goal=BUY, allow_risky=True)
    assert handed["status"] == "needs_confirmation"
    started = server.ok("browser_fast_start", url=shop, goal=BUY)
    ended = server.ok("browser_fast_status", sessionId=started["sessionId"], waitMs=60_000)
    assert ended["outcomeStatus"] == "stopped_by_approval"
    assert site.received("/order") == []

    server.person = lambda _: YES
    assert server.ok("browser_run", goal=BUY)["status"] == "done"
    assert len(site.received("/order")) == 1


def test_silence_a_late_yes_and_a_models_yes_are_no(make_mcp, site, shop):
    env = {"BUJB_MCP_APPROVAL_TIMEOUT_MS": 1500}
    server = make_mcp(*ALL_TOOLS, env=env, person=lambda _: None)
    session = server.ok("browser_fast_start", url=shop, goal=BUY)["sessionId"]
    while not server.questions:
        server.handle(server.receive())
    waiting = server.ok("browser_fast_status", sessionId=session)
    if waiting["pendingApproval"]:
        assert not answer(server, waiting, True).get("applied")
    ended = server.ok("browser_fast_status", sessionId=session, waitMs=60_000)
    assert ended["outcomeStatus"] == "stopped_by_approval"
    server.send({"id": server.questions[0]["id"], "result": YES})
    server.request("ping")
    assert site.received("/order") == []


@pytest.mark.parametrize("signalled", [False, True])
def test_a_lost_connection_is_a_no(make_mcp, site, shop, signalled):
    server = make_mcp(*ALL_TOOLS, person=lambda _: None)
    server.begin("tools/call", {"name": "ajevt_browser", "arguments": {"url": shop, "goal": BUY}})
    while not server.questions:
        server.handle(server.receive())
    if signalled:
        server.process.terminate()
        assert server.process.wait(60) == 0
    server.close()
    assert site.received("/order") == []


def test_a_stateless_answer_is_good_once_and_for_its_own_request(make_mcp, site, shop):
    server = make_mcp(*ALL_TOOLS, version=STATELESS, person=str)
    server.ok("browser_open", url=shop)
    run = {"name": "browser_run", "arguments": {"goal": BUY}}

    def asked():
        question = server.response(server.begin("tools/call", run))
        answers = dict.fromkeys(question["inputRequests"], YES)
        return {**run, "requestState": question["requestState"], "inputResponses": answers}

    abandoned = asked()
    server.ok("browser_scroll")
    assert Result(server.request("tools/call", abandoned))["status"] == "stopped_by_approval"
    yes = asked()
    with pytest.raises(RpcError):
        server.request("tools/call", {**yes, "arguments": {"goal": "reload"}})
    assert site.received("/order") == []
    assert Result(server.request("tools/call", yes))["status"] == "done"
    with pytest.raises(RpcError):
        server.request("tools/call", yes)
    assert len(site.received("/order")) == 1


@pytest.mark.parametrize(
    ("policy", "person", "status"),
    [("person", None, "needs_confirmation"), ("caller", lambda _: NO, "done")],
)
def test_the_operator_chooses_who_approves(make_mcp, site, shop, policy, person, status):
    server = make_mcp(*ALL_TOOLS, "--approvals", policy, person=person)
    handed = server.ok("ajevt_browser", url=shop, goal=BUY, allow_risky=True)
    assert (handed["status"], "pendingApproval" in handed) == (status, False)
    assert len(site.received("/order")) == (status == "done")
    assert server.questions == []


def test_a_model_cannot_approve_a_private_address(make_mcp, site, shop):
    server = make_mcp("--approvals", "caller")
    assert "--allow-private localhost" in server.call("browser_open", url=shop).text
    started = server.ok("browser_fast_start", url=shop, goal=BUY)
    ended = server.ok("browser_fast_status", sessionId=started["sessionId"], waitMs=60_000)
    assert (ended["state"], site.requests) == ("blocked", [])


UNKNOWN = "<form method=post action=/write><input type=hidden name=n value=7><button>Hyväksy"


def test_a_held_write_shows_its_request_to_whoever_answers(mcp, make_mcp, site):
    url = site.page("/", UNKNOWN)
    waiting = mcp.ok("browser_click", ref=mcp.ok("browser_open", url=url).ref("Hyväksy"))
    assert waiting["pendingApproval"]["request"]["fields"] == {"n": "7"}
    assert site.received("/write") == []
    assert answer(mcp, waiting, True)["result"]["status"] == "ok"

    server = make_mcp(*ALL_TOOLS, person=lambda _: NO)
    server.ok("browser_open", url=url)
    assert server.ok("browser_run", goal='click "Hyväksy"')["status"] == "stopped_by_approval"
    assert f"POST {site.url('/write')}; n = 7" in server.questions[-1]["params"]["message"]
    assert len(site.received("/write")) == 1


def test_a_read_only_server_lets_nobody_approve_a_write(make_mcp, site):
    server = make_mcp(*ALL_TOOLS, "--read-only", "--approvals", "caller")
    url = site.page("/", UNKNOWN.replace("Hyväksy", "Save"))
    clicked = server.call("browser_click", ref=server.ok("browser_open", url=url).ref("Save"))
    handed = server.ok("ajevt_browser", url=url, goal='click "Save"', allow_risky=True)
    assert (clicked["status"], handed["status"]) == ("stopped_by_approval", "needs_confirmation")
    assert site.received("/write") == []
