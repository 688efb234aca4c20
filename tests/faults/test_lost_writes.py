"""A connection that dies under a POST. tests/browser/test_networks.py has the HTTP/1.1 cases."""

import subprocess
from pathlib import Path

import pytest


def order(engine, authority, ending):
    """The outcome, and how many orders arrived."""
    script = Path(__file__).with_name("http2_server.cjs")
    identity = [authority.file.with_name(name) for name in ("server.key", "server.pem")]
    with subprocess.Popen(
        ["node", script, *identity, ending], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            outcome = engine.run_task(
                f"https://127.0.0.1:{int(server.stdout.readline())}/",
                'click "Place order"; expect "Fine"',
                allow_risky=["purchase"],
                ca_cert=authority.file,
            )
        finally:
            server.kill()
        return outcome, server.stdout.read().count("POST /order")


@pytest.mark.parametrize("ending", ["reset", "close", "cut"])
def test_a_post_on_a_busy_http2_connection_is_not_sent_again(engine, authority, ending):
    outcome, orders = order(engine, authority, ending)
    assert orders == 1
    assert outcome.status != "completed"
    assert [action.label for action in outcome.uncertain_actions] == ["Place order"]


def test_a_post_is_not_sent_again_after_http_408_in_http2(engine, authority):
    outcome, orders = order(engine, authority, "408")
    assert (orders, outcome.status) == (1, "unverified")
    assert "HTTP 408" in outcome.reason
