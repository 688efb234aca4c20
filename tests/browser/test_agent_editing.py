"""The agent edits, appends and answers, and gets on with what its provider does."""

import itertools
import time

import pytest

from tests.browser import test_agent
from tests.browser.test_agent import FORM
from tests.browser.test_jev_editing import ADD, CITIES, NOTE, OLD_NOTE, SUGGESTING
from tests.standin.chat import call, error
from tests.support import Response

run = test_agent.run
SAVE = call("click", "Save")
GIVE_UP = call("give_up", reason="Enough")


def form(*parts):
    return f"<form method=post action=/save>{''.join(parts)}<button>Save</button></form>"


def test_the_agent_appends_and_is_stopped_from_replacing(run, chat, site):
    chat.acts(
        *([call(tool, "Note", text="Handle with care."), SAVE] for tool in ("type", "append"))
    )
    assert run(form(NOTE), ADD).status == "completed"
    assert site.wait_for("/save").form == {"note": f"{OLD_NOTE} Handle with care."}
    assert OLD_NOTE in chat.asked[0].page


def test_an_answer_must_be_given_and_be_on_the_page(run, chat):
    chat.acts(call("done"), call("done", answer="Lisbon"), call("done", answer="Vila Real"))
    chat.confirms("![True]")
    chat.answers("extract", {"data": {"count": 2}})
    counting = {"type": "object", "properties": {"count": {"type": "number"}}}
    outcome = run(CITIES, "Where is Kestrel Glass?", verifiers=[])
    assert (outcome.status, outcome.raw["answer"]) == ("completed", "Vila Real")
    assert len(chat.requests("agent")) == 3
    assert 'Answer to A: "Vila Real"' in chat.requests("verify")[0].text
    outcome = run(CITIES, "Where is Kestrel Glass?", verifiers=[], extract=counting)
    assert (outcome.status, outcome.raw["answer"]) == ("error", "Vila Real")


def test_suggestions_end_the_agents_batch(run, chat, site):
    chat.acts([call("type", "Tag", text="Por"), SAVE], [call("click", "Portugal"), SAVE])
    assert run(form(SUGGESTING)).status == "completed"
    assert [each.form for each in site.received("/save")] == [{"tag": "Portugal"}]


def test_arrow_presses_go_on_though_the_value_changes(run, chat, site):
    knob = """<input type=hidden name=n><li>Level <span id=shown>0</span> <button type=button
    onkeydown="n.value = ++shown.textContent">Knob</button>"""
    chat.acts([*[call("press", "Knob", key="ArrowRight")] * 11], SAVE)
    run(form(knob))
    assert site.wait_for("/save").form == {"n": "11"}


def test_a_point_beside_a_ref_is_never_ignored(run, chat, site):
    canvas = "<body style=margin:0><canvas aria-label=Map onclick=\"fetch('/at?x=' + event.x)\">"
    points = [(900, 500), (20, 30), (0, 0)]
    chat.acts(*(call("click", "Map", x=x, y=y) for x, y in points), GIVE_UP)
    run(canvas)
    site.wait_for("/at", count=2)
    assert [each.query["x"] for each in site.received("/at")] == ["20", "150"]
    assert {tool["strict"] for tool in chat.asked[0].tools.values()} == {False}


def test_the_goal_is_in_the_system_message(run, chat):
    chat.acts(GIVE_UP)
    run(FORM, "Keep a record of it")
    assert "Keep a record of it" in chat.asked[0].messages[0]["content"]


def test_thinking_that_only_the_total_shows_is_paid_for(make_engine, chat, site):
    chat.usage = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 26_000}
    chat.acts(call("read"))
    engine = make_engine(**chat.as_agent, JEVBRIDGE_AGENT_OUTPUT_PRICE=10)
    outcome = engine.run_task(site.page("/", FORM), "Keep it", mode="agent", max_cost_usd=0.2)
    assert (outcome.status, outcome.budget.used.cost_usd) == ("cost_limit", pytest.approx(0.25))


AT_ONCE = {"retry-after": "0"}
SLIPS = {
    "in the choice": Response(
        {"choices": [{"error": {"code": 502, "message": "x"}}]}, 200, AT_ONCE
    ),
    "in the reason": Response({"choices": [{"finish_reason": "error"}]}, 200, AT_ONCE),
    "in a call": Response({"error": {"message": "Failed", "code": "tool_use_failed"}}, 400),
    "over strict": error(400, "Unknown name 'strict' at tools[0]"),
}


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
def test_a_providers_slip_is_survived(run, chat, slip):
    chat.acts(slip, SAVE)
    assert run(FORM).status == "completed"


def test_a_delay_in_the_body_is_kept(run, chat):
    times = []
    busy = Response([{"error": {"code": 429, "details": [{"retryDelay": "1.2s"}]}}], 429)
    chat.acts(lambda _: times.append(time.monotonic()) or (busy if len(times) == 1 else SAVE))
    assert run(FORM).status == "completed"
    assert times[1] - times[0] >= 1.2


def test_a_server_that_lets_no_user_follow_a_tool_is_shown_a_screenshot(run, chat):
    def strict(asked):
        if ("tool", "user") in itertools.pairwise(each["role"] for each in asked.messages):
            return error(400, "Unexpected role 'user' after role 'tool'")
        return SAVE if asked.images else call("screenshot")

    chat.acts(strict)
    assert run(FORM).status == "completed"


NO_TOOLS = [
    error(400, "Function tools with reasoning_effort are not supported for this model"),
    error(400, "'reasoning_effort' does not support 'none' with this model"),
]


@pytest.mark.parametrize(
    ("answers", "named"),
    [
        ([error(403, "It requires moderation. Your input was flagged")], "in moderation"),
        ([error(404, "No endpoints found that support tool use")], "JEVBRIDGE_AGENT_MODEL"),
        (NO_TOOLS, "takes no tools"),
    ],
)
def test_a_providers_refusal_names_its_real_cause(run, chat, answers, named):
    chat.acts(*answers)
    assert named in run(FORM).error
