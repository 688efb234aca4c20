import time

import pytest

import jevbridge
from tests.support import Response

CHECKOUT = """<h1>Checkout</h1><form method=post action=/order>
<label>Note <input name=note></label><p>Total <span id=total>$42.50</span>
<p><button>Place order</button></form>"""
BUY = 'click "Place order"; expect "Thank you"'


@pytest.fixture
def shop(site):
    site.page("/order", "<h1>Thank you</h1>")
    return site.page("/", CHECKOUT)


def approvals(run):
    return (event.approval for event in run.events() if event.type == "approval")


def test_without_an_approver_a_purchase_stops_before_the_server(engine, site, shop):
    outcome = engine.run_task(url=shop, goal=BUY)
    assert outcome.status == "stopped_by_approval"
    assert outcome.history == []
    assert outcome.pending_action.amounts == ["$42.50"]
    assert "--allow-risky=purchase" in outcome.next
    assert site.received("/order") == []


@pytest.mark.parametrize("answer", [True, False])
def test_the_persons_answer_decides(engine, site, shop, answer):
    outcome = engine.run_task(url=shop, goal=BUY, on_approval=lambda _: answer)
    assert outcome.status == ("completed" if answer else "stopped_by_approval")
    assert len(site.received("/order")) == int(answer)


@pytest.mark.parametrize(("kinds", "orders"), [(["purchase"], 1), (["delete", "send"], 0)])
def test_approval_in_advance_covers_only_its_kinds(engine, site, shop, kinds, orders):
    engine.run_task(url=shop, goal=BUY, allow_risky=kinds)
    assert len(site.received("/order")) == orders


def test_enter_in_a_field_asks_as_its_button_would(engine, site, shop):
    outcome = engine.run_task(url=shop, goal='type "hi" into "Note"; press Enter')
    assert outcome.status == "stopped_by_approval"
    assert [entry.operation for entry in outcome.history] == ["type"]
    assert outcome.pending_action.form_values == ["Note: hi"]
    assert site.received("/order") == []


def test_a_click_by_position_asks_too(engine, site, shop):
    with engine.open(shop) as session:
        box = next(c for c in session.observe().controls if c.name == "Place order").box
        answer = session.act("click", at={"x": box.x + 5, "y": box.y + 5})
    assert answer.result == "stopped_by_approval"
    assert site.received("/order") == []


def test_a_changed_amount_is_asked_about_again(engine, site, shop):
    asked = []
    site.route("/price", lambda _: "$99.00" if asked else "$42.50")
    poll = """<script>setInterval(async () => {
      total.textContent = await (await fetch('/price')).text();
      if (total.textContent == '$99.00') fetch('/repriced') }, 30)</script>"""

    def approve_only_the_first(approval):
        asked.append(approval.amounts)
        site.wait_for("/repriced")
        return len(asked) == 1

    url = site.page("/live", CHECKOUT + poll)
    outcome = engine.run_task(url=url, goal=BUY, on_approval=approve_only_the_first)
    assert asked == [["$42.50"], ["$99.00"]]
    assert outcome.status == "stopped_by_approval"
    assert site.received("/order") == []


def test_an_approval_is_answered_once_and_by_its_own_id(engine, site, shop):
    run = engine.start(url=shop, goal=BUY, ask_approval=True)
    approval = next(approvals(run))
    with pytest.raises(jevbridge.UsageError):
        run.approve("apr_" + "0" * 18, True)
    run.approve(approval.approval_id, False)
    with pytest.raises(jevbridge.UsageError):
        run.approve(approval.approval_id, True)
    assert run.wait().status == "stopped_by_approval"
    assert site.received("/order") == []


def test_silence_is_a_no(engine, site, shop):
    run = engine.start(url=shop, goal=BUY, ask_approval=True, approval_timeout_ms=100)
    assert run.wait().status == "stopped_by_approval"
    with pytest.raises(jevbridge.UsageError):
        run.approve(next(approvals(run)).approval_id, True)
    assert site.received("/order") == []


def test_review_asks_before_every_action(engine, site, shop):
    asked = []
    outcome = engine.run_task(
        url=shop,
        goal='type "hi" into "Note"; ' + BUY,
        review=True,
        allow_risky=["purchase"],
        on_approval=lambda approval: asked.append(approval.operation) or True,
    )
    assert (outcome.status, asked) == ("completed", ["type", "click"])


QUIET_SHOP = """<h1>Checkout</h1><p>Total $42.50
<p><button onclick="fetch('/order', {method: 'POST'})">Place order</button>"""


def test_a_resumed_call_does_not_buy_again_on_advance_approval(engine, site):
    with engine.open(site.page("/", QUIET_SHOP)) as session:
        session.run_task('click "Place order"', allow_risky=["purchase"])
        again = session.run_task('click "Place order"', allow_risky=["purchase"])
        assert again.status == "stopped_by_approval"
        assert again.pending_action.repeat
        assert len(site.received("/order")) == 1
        session.run_task('click "Place order"', on_approval=lambda _: True)
    assert len(site.received("/order")) == 2


def test_a_separately_written_step_may_repeat(engine, site):
    goal = 'click "Place order"; click "Place order"'
    engine.run_task(url=site.page("/", QUIET_SHOP), goal=goal, allow_risky=["purchase"])
    assert len(site.received("/order")) == 2


def test_deleting_one_row_does_not_lock_the_others(engine, site):
    rows = "".join(
        f"""<tr><td>Invoice {n}<td>
        <button onclick="fetch('/gone?n={n}', {{method: 'POST'}})">Delete</button>"""
        for n in (1, 12)
    )
    with engine.open(site.page("/", f"<table>{rows}</table>")) as session:
        first, second = (c.ref for c in session.observe().controls if c.name == "Delete")
        results = [
            session.act("click", ref=ref, allow_risky=["delete"]).result
            for ref in (first, second, first)
        ]
    assert results == ["done", "done", "stopped_by_approval"]
    assert [request.query["n"] for request in site.received("/gone")] == ["1", "12"]


def test_a_confirm_is_covered_by_the_approval_of_the_click_that_opened_it(engine, site):
    url = site.page(
        "/",
        """<button onclick="confirm('Delete this draft?') && fetch('/gone', {method: 'POST'})">
        Delete</button>""",
    )
    asked = []
    engine.run_task(
        url=url,
        goal='click "Delete"; accept the dialog',
        on_approval=lambda approval: asked.append(approval.operation) or True,
    )
    assert asked == ["click"]
    assert len(site.received("/gone")) == 1


def test_a_value_goes_to_another_site_only_with_approval(engine, site, other_site):
    there = other_site.page("/", "<label>Name <input oninput=\"fetch('/typed')\"></label>")
    task = {
        "url": site.page("/", f'<a href="{there}">Partner</a>'),
        "goal": 'click "Partner"; type {who} into "Name"; expect "Name" to be "Ada"',
        "values": {"who": "Ada"},
    }
    outcome = engine.run_task(**task, allow_risky=True)
    assert outcome.pending_action.risk_kinds == ["offsite"]
    assert other_site.received("/typed") == []
    assert engine.run_task(**task, allow_risky=["offsite"]).status == "completed"


def test_a_purchase_cut_off_by_a_cancel_is_reported_as_uncertain(engine, site):
    site.route("/order", lambda _: site.closed.wait(30) and Response("late"))
    run = engine.start(url=site.page("/", CHECKOUT), goal=BUY, allow_risky=["purchase"])
    site.wait_for("/order")
    time.sleep(0.05)
    run.cancel()
    outcome = run.wait()
    assert outcome.status == "cancelled"
    assert [entry.label for entry in outcome.uncertain_actions] == ["Place order"]
    assert "took effect" in outcome.next
    assert len(site.received("/order")) == 1
