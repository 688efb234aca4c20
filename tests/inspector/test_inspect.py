"""The inspector's page, worked by a second engine as a person would work it."""

import base64
from pathlib import Path

from tests.standin import Click, Screen, Solution

from .fixtures import HOSTILE, PAY


def work(page, steps):
    outcome = page.run_task(goal=steps, step_timeout_ms=90_000, allow_risky=True)
    assert outcome.status == "completed", outcome.reason
    return outcome


def test_only_its_own_page_with_the_token_is_served(start_inspector, site):
    inspector = start_inspector()
    task = {"url": site.url(), "goal": "reload"}
    for headers in [
        {"Host": f"elsewhere.test:{inspector.address.port}"},
        {"Origin": site.origin},
        {"Origin": "null"},
        {"X-Jevbridge-Token": ""},
        {"X-Jevbridge-Token": "0" * 32},
    ]:
        assert inspector.ask("/api/start", task, **headers)[0] == 403
        assert inspector.ask("/api/events?from=0", **headers)[0] == 403
    assert inspector.ask("/", Host="elsewhere.test")[0] == 403
    assert inspector.address.fragment not in inspector.ask("/")[1]
    status, text = inspector.ask("/api/start", {"url": site.url()})
    assert (status, "needs a goal" in text) == (400, True)
    assert inspector.ask("/api/report")[0] == 404
    assert site.requests == []


def test_a_purchase_is_stepped_to_and_waits_for_a_person(start_inspector, engine, site, pay_form):
    inspector = start_inspector("--url", pay_form, "--goal", PAY, "--value", "who=Ada")
    with engine.open(inspector.url) as page:
        work(page, 'expect "URL" to be "' + pay_form + '"; press s; expect "Next: type"')
        seen = page.observe()
        assert HOSTILE in seen.text
        assert seen.title == "jevbridge inspector"
        work(page, 'click "Run"; expect "Approve: click"; expect "Name: Ada"; expect "$12.50"')
        work(page, 'press s; click "Decline"; expect "was declined"')
        assert site.received("/buy") == []

        work(page, 'click "Run"; expect "Approve: click"; click "Approve"; expect "is verified"')
        assert [request.form for request in site.received("/buy")] == [{"name": "Ada"}]
        (saved,) = work(page, 'click "Export report"; expect "Finished"').downloads
        assert base64.b64encode(b"\xff\xd8\xff").decode() in Path(saved.path).read_text()


def test_a_models_ranking_and_request_are_shown(start_inspector, engine, site, system_one):
    url = site.page("/", "<title>Start</title><a href=/next>Onward</a> <a href=/no>Aside</a>")
    system_one.knows(Solution(Screen("Start", Click("Onward")), done="ok"))
    inspector = start_inspector("--url", url, "--goal", "Get ahead", **system_one.settings)
    with engine.open(inspector.url) as page:
        work(page, 'expect "Goal" to be "Get ahead"; click "Step"; expect "Next: click"')
        work(page, 'click "Raw request"; expect "criteria"; expect "Operation"; expect "Target"')
        decision = page.observe().text.partition("Decision")[2].partition("Controls")[0]
        for part in ["jev", "the goal is reached", " in, ", "Onward", "Aside", "%"]:
            assert part in decision
        work(page, 'expect "1 request"; click "Stop"; expect "Cancelled"')
    assert site.received("/next") == []
