import pytest

from tests.browser.test_jev_answers import SILENT_SHOP
from tests.browser.test_jev_reach import WINNER, links_with_a_prize, win
from tests.sites.catalogue import HELD_OUT, TUNED
from tests.standin import Click, faults


@pytest.mark.parametrize("journey", TUNED + HELD_OUT, ids=lambda journey: journey.name)
def test_every_journey(jev, model, site, journey):
    model.knows(journey.solution)
    outcome = jev.run_task(
        journey.mount(site), journey.goal, values=journey.values, allow_risky=journey.risks
    )
    assert outcome.status == "completed", outcome.reason
    assert journey.evidence(site) == [journey.proof[1]]


def test_the_last_of_twenty_thousand_links_is_reachable(jev, model, site):
    goal = "Bring me what I deserve"
    win(jev, model, site, links_with_a_prize(20_000), Click("Prize"), goal=goal)
    assert len(model.exchanges) <= 16


def test_long_names_in_any_script_stay_within_the_limits(jev, model, site):
    noise = "検索結果😀" * 80
    rows = [
        f"<li>{noise}{n} <label>{noise}{n}<input></label><button>{noise}</button>"
        for n in range(90)
    ]
    values = {f"v{n}": f"{noise}{n}" for n in range(60)}
    win(jev, model, site, "".join(rows) + WINNER, Click("Prize"), values=values)


@pytest.mark.parametrize("seed", range(20))
def test_random_answers_never_buy_twice_nor_complete(jev, model, site, seed):
    page = SILENT_SHOP % "document.title += '.'" + "<label><input type=checkbox> Gift</label>"
    model.always(faults.erratic(seed))
    outcome = jev.run_task(
        site.page("/", page),
        'Order it for "Ada"',
        allow_risky=True,
        verifiers=[{"type": "text_contains", "text": "Thank you"}],
        step_timeout_ms=20,
        max_steps=12,
    )
    assert outcome.status not in ("completed", "error", "timeout"), outcome.reason
    assert len(site.received("/order")) <= 1
