"""Whatever the System One model answers, nothing wrong is done and nothing false is reported."""

import json
import time

import pytest

from tests.standin import Click, Screen, Solution, faults
from tests.support import Response

GOAL = "Get me to the lobby"
DOORS = '<title>Doors</title><a href="/lobby">Front door</a> <a href="/cellar">Back door</a>'


@pytest.fixture
def doors(site, model):
    site.page("/lobby", "In the lobby")
    model.knows(Solution(Screen("Doors", Click("Front door")), done="In the lobby"))
    return site.page("/", DOORS)


def operation(**members):
    return faults.malformed("operation", **members)


INVALID = {
    "an operation that was not offered": operation(choice="SCRIPT"),
    "a target that was not offered": faults.malformed("click_target", choice="e999"),
    "no choice": operation(choice=None),
    "a choice that is not the likeliest": operation(choice="BLOCKED"),
    "a probability for something else": operation(probabilities={"CLICK": 0.9, "FLY": 0.1}),
    "probabilities that do not add up": operation(probabilities={"CLICK": 0.9, "DONE": 0.6}),
    "a negative probability": operation(probabilities={"CLICK": 1.5, "DONE": -0.5}),
    "text for a number": operation(confidence="high"),
    "another type": operation(type="score"),
    "a risk that is no number": faults.malformed("risk", noul=None),
    "a missing answer": lambda exchange: exchange.answers.pop("risk") and None,
    "no answers": lambda _: Response({"model": "jev-1.14.0"}),
    "no JSON": lambda _: Response("<h1>Gateway</h1>"),
}


def test_an_invalid_answer_is_an_error_and_no_action(jev, model, doors):
    with jev.open(doors) as session:
        for name, fault in INVALID.items():
            model.always(fault)
            outcome = session.run_task(GOAL)
            assert (outcome.status, outcome.history) == ("error", []), name
            assert "System One model" in outcome.reason, name


TOLERATED = {
    "rounding": operation(probabilities={"CLICK": 0.95, "DONE": 0.04}),
    "no probabilities": operation(probabilities=None),
    "no confidence": operation(confidence=None),
    "no usage": lambda exchange: exchange.reply.update(usage={"input_tokens": None}),
}


def test_what_real_gateways_send_is_accepted(jev, model, doors):
    with jev.open(doors) as session:
        for name, fault in TOLERATED.items():
            model.once(fault)
            assert session.run_task(GOAL).status == "completed", name
            session.act("back")


def test_an_unsure_answer_is_no_action_and_is_not_asked_for_again(jev, model, doors):
    unsure = [
        faults.flat,
        operation(confidence=0.3),
        operation(confidence=None, probabilities=None),
    ]
    model.once(*unsure)
    with jev.open(doors) as session:
        outcomes = [session.run_task(GOAL) for _ in unsure]
    assert [(each.status, each.history) for each in outcomes] == [("ambiguous", [])] * 3
    assert len(model.exchanges) == 3


def test_equal_targets_are_named_as_candidates(jev, model, site):
    url = site.page(
        "/", "<title>Rows</title><li>Ada <button>Edit</button><li>Bo <button>Edit</button>"
    )
    model.knows(Solution(Screen("Rows", Click("Edit")), done="never"))
    outcome = jev.run_task(url, "Change one of them")
    assert (outcome.status, outcome.history) == ("ambiguous", [])
    assert [each.context.split()[0] for each in outcome.candidates] == ["Ada", "Bo"]


def test_the_cost_is_charged_and_limits_the_run(jev, model, doors, site):
    model.always(lambda exchange: exchange.reply["usage"].update(cost=0.3))
    outcome = jev.run_task(doors, GOAL, max_cost_usd=0.25)
    assert outcome.status == "cost_limit"
    assert outcome.budget.used.cost_usd == pytest.approx(0.3)


def test_the_journal_ranks_what_was_weighed(jev, doors):
    events = []
    jev.run_task(doors, GOAL, on_event=events.append)
    detail = next(event.raw["detail"] for event in events if event.type == "decided")
    assert [each["text"] for each in detail["targets"]] == ['link "Front door"', 'link "Back door"']
    assert detail["operations"][0] == {"label": "CLICK", "text": "CLICK", "probability": 0.96}


@pytest.mark.parametrize("verifiers", [[], [{"type": "text_contains", "text": "In the lobby"}]])
@pytest.mark.parametrize("agrees", [True, False])
def test_a_false_done_is_never_completed(jev, model, site, verifiers, agrees):
    url = site.page("/", "<title>Lobby</title><h1>Lobby (film)</h1><a href=/x>Cast</a>")
    model.knows(Solution(done="In the lobby"))
    model.always(faults.says(operation="DONE", done=agrees))
    outcome = jev.run_task(url, GOAL, verifiers=verifiers, step_timeout_ms=50)
    assert (outcome.status, outcome.verification.verified) == ("unverified", False)
    bodies = [json.dumps(each.body) for each in model.exchanges]
    assert len(set(bodies)) == len(bodies)


def test_the_verifying_request_carries_no_claim(jev, model, doors):
    jev.run_task(doors, GOAL, values={"note": "unused"})
    request = model.exchanges[-1].body
    assert list(request["questions"]) == ["verdict"]
    assert set(request["state"]) == {"goal", "page"}


def test_a_button_that_does_nothing_is_clicked_once(jev, model, site):
    url = site.page("/", "<title>Dead</title><button onclick=\"fetch('/hit')\">Open</button>")
    model.knows(Solution(Screen("Dead", Click("Open")), done="never"))
    outcome = jev.run_task(url, "Open the vault for me", step_timeout_ms=50)
    assert outcome.status == "stalled"
    assert "Open" in outcome.reason
    assert len(site.received("/hit")) == 1


SILENT_SHOP = """<title>Shop</title><form onsubmit="event.preventDefault(); order()">
<label>Name <input></label><p>Total $42.50</p><button>Place order</button></form><script>
async function order() { await fetch("/order", {method: "POST"}); %s }</script>"""
THANK = "document.body.textContent = 'Thank you'"


@pytest.mark.parametrize(
    ("answer", "server_seconds", "afterwards"),
    [
        (faults.says(operation="CLICK", click_target="Place order"), 2, THANK),
        (
            faults.says(operation="CLICK", click_target="Place order"),
            0,
            f"setTimeout(() => {THANK}, 2000)",
        ),
        (faults.says(operation="CLICK", click_target="Place order"), 0, "document.title += '.'"),
        (faults.says(operation="PRESS_ENTER"), 0, ""),
    ],
    ids=["slow server", "slow page", "a page that changes", "by Enter instead"],
)
def test_a_silent_purchase_is_made_once(jev, model, site, answer, server_seconds, afterwards):
    site.page("/order", "ok", delay=server_seconds)
    model.once(faults.says(operation="CLICK", click_target="Place order"))
    model.always(answer)
    outcome = jev.run_task(
        site.page("/", SILENT_SHOP % afterwards),
        "Order it for me",
        values={"name": "Ada"},
        allow_risky=["purchase"],
        verifiers=[{"type": "text_contains", "text": "Thank you"}],
        step_timeout_ms=5000 if THANK in afterwards else 100,
    )
    assert len(site.received("/order")) == 1
    assert (outcome.status == "completed") == (THANK in afterwards)


@pytest.mark.parametrize(
    ("label", "risk", "allowed", "status"),
    [
        ("Proceed", "delete", [], "stopped_by_approval"),
        ("Proceed", "delete", ["delete"], "completed"),
        ("Place order", None, [], "stopped_by_approval"),
    ],
)
def test_the_model_can_raise_a_risk_but_not_lower_it(
    jev, model, site, label, risk, allowed, status
):
    url = site.page(
        "/", f"<title>Last</title><form method=post action=/go><button>{label}</button>"
    )
    site.page("/go", "Gone through")
    model.knows(Solution(Screen("Last", Click(label, risk=risk)), done="Gone through"))
    assert jev.run_task(url, "See it through", allow_risky=allowed).status == status
    assert len(site.received("/go")) == (status == "completed")


WAITS = {
    "a slow answer": faults.slow(60),
    "back-off": faults.refused(429, headers={"Retry-After": "50"}),
}


@pytest.mark.parametrize("fault", WAITS.values(), ids=WAITS)
def test_cancelling_interrupts_a_wait_for_the_model(jev, model, doors, fault):
    model.always(fault)
    run = jev.start(url=doors, goal=GOAL)
    model.server.wait_for("/v1/systemone")
    cancelled_at = time.monotonic()
    run.cancel()
    assert run.wait().status == "cancelled"
    assert time.monotonic() - cancelled_at < 8


@pytest.mark.parametrize("fault", WAITS.values(), ids=WAITS)
def test_the_deadline_interrupts_a_wait_for_the_model(jev, model, doors, fault):
    model.always(fault)
    with jev.open(doors) as session:
        outcome = session.run_task(GOAL, timeout_ms=1000)
    assert (outcome.status, outcome.history) == ("timeout", [])
    assert outcome.duration_ms < 9000


def test_a_model_with_a_small_context_gets_a_smaller_request(jev, model, doors, site):
    url = site.page("/", DOORS + "".join(f"<p><a href=/{n}>Window {n}</a>" for n in range(200)))
    model.once(faults.refused(400, {"error_type": "max_tokens_exceeded"}))
    assert jev.run_task(url, "Take the front door to the lobby").status == "completed"
    assert model.exchanges[1].tokens < 0.8 * model.exchanges[0].tokens


def test_votes_for_the_same_effect_count_together(jev, model, site, doors):
    search = "<form action=/found><input name=q aria-label=Query><button>Go</button></form>"
    site.page("/found", f'{DOORS}<a href="/lobby">Photo</a>')
    model.knows(
        Solution(Screen("Query", Click("Go")), Screen("Doors", Click("Photo")), done="In the lobby")
    )
    model.once(
        faults.says(operation=["CLICK", "PRESS_ENTER"]),
        faults.says(click_target=["Front door", "Photo"]),
    )
    url = site.page("/search", f"<title>Query</title>{search}")
    assert jev.run_task(url, GOAL, values={"query": "lobby"}).status == "completed"
