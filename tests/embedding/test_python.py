"""What is particular to the Python binding."""

import asyncio
import signal
import subprocess
import sys

import pytest

import jevbridge
from tests.support import clean_environment, python_environment

PAY = 'click "Pay now"; expect "Paid"'
ENDLESS = {"goal": 'click "Save"; wait for "Never"', "step_timeout_ms": 100_000}


def test_an_outcome_is_typed_and_value_names_keep_their_spelling(engine, site, checkout_url):
    asked = []
    outcome = engine.run_task(
        url=checkout_url,
        goal='type {full_name} into "Name"; ' + PAY,
        values={"full_name": "Ada"},
        on_approval=lambda approval: asked.append(approval) or True,
    )
    assert (outcome.status, outcome.verification.verified) == ("completed", True)
    assert [(entry.operation, entry.value_name) for entry in outcome.history] == [
        ("type", "full_name"),
        ("click", None),
    ]
    assert [approval.risk_kinds for approval in asked] == [["purchase"]]
    assert site.wait_for("/paid").form == {"name": "Ada"}
    with pytest.raises(AttributeError):
        outcome.finalUrl  # noqa: B018


@pytest.mark.parametrize(
    ("handler", "raised"),
    [(lambda _: "no", jevbridge.UsageError), (lambda _: 1 / 0, ZeroDivisionError)],
)
def test_a_faulty_approval_handler_approves_nothing(engine, site, checkout_url, handler, raised):
    with pytest.raises(raised):
        engine.run_task(checkout_url, PAY, on_approval=handler)
    assert site.received("/paid") == []


def test_errors_have_a_class_by_kind(make_engine, checkout_url):
    engine = make_engine(JEVBRIDGE_CHROME_EXECUTABLE="/nonexistent/chromium")
    with pytest.raises(jevbridge.UsageError, match="maxSteps"):
        engine.run_task(checkout_url, PAY, max_stepz=1)
    with pytest.raises(jevbridge.UsageError, match="bytes"):
        engine.run_task(checkout_url, PAY, values={"name": b"Ada"})
    with pytest.raises(jevbridge.SetupError, match="/nonexistent/chromium"):
        engine.open(checkout_url)
    engine.close()
    with pytest.raises(jevbridge.UsageError, match="closed"):
        engine.run_task(checkout_url, PAY)


def test_a_wait_that_runs_out_leaves_the_run_going(engine, site, checkout_url):
    with engine.start(checkout_url, **ENDLESS) as run:
        with pytest.raises(TimeoutError):
            run.wait(timeout=0)
        site.wait_for("/saved")
    assert run.wait().status == "cancelled"
    assert [event.type for event in run.events()][-1] == "finished"
    assert list(run.events()) == []


def test_ctrl_c_cancels_the_run(site, checkout_url, home):
    script = f"""
import jevbridge
run = jevbridge.Engine().start({checkout_url!r}, **{ENDLESS})
try:
    run.wait()
except KeyboardInterrupt:
    print(run.wait().status)
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, env=python_environment(home), stdout=subprocess.PIPE) as child:
        site.wait_for("/saved", timeout=60)
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[0], child.returncode) == (b"cancelled\n", 0)


def test_asyncio_cancellation_and_an_unanswered_question(site, checkout_url, home):
    async def main():
        async with jevbridge.AsyncEngine(environment=clean_environment(home)) as engine:
            run = engine.start(checkout_url, **ENDLESS)
            waiting = asyncio.create_task(run.wait())
            await asyncio.to_thread(site.wait_for, "/saved", 60)
            waiting.cancel()
            assert (await run).status == "cancelled"

            outcome = await engine.run_task(
                checkout_url, PAY, on_approval=lambda _: asyncio.Future(), approval_timeout_ms=50
            )
            assert outcome.status == "stopped_by_approval"

    asyncio.run(main())
    assert site.received("/paid") == []
