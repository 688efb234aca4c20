import pytest

import jevbridge
from tests.standin.chat import call


def test_runs_share_a_models_requests_per_minute_and_can_be_cancelled_while_waiting(
    make_engine, chat, site
):
    engine = make_engine(**chat.as_agent, JEVBRIDGE_AGENT_REQUESTS_PER_MINUTE=2)
    chat.acts(call("read"), call("give_up", reason="Reached"))
    first = engine.run_task(site.url(), "Say hello", mode="agent")
    assert (first.reason, len(chat.asked)) == ("The agent gave up: Reached", 2)

    second = engine.start(site.url(), "Say hello", mode="agent")
    next(event for event in second.events() if event.type == "observed")
    with pytest.raises(jevbridge.TimedOutError):
        second.wait(0.7)
    second.cancel()
    assert (second.wait().status, len(chat.asked)) == ("cancelled", 2)
