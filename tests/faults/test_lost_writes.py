"""A connection that dies under a POST. tests/browser/test_networks.py has the HTTP/1.1 cases."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("ending", ["reset", "close", "cut"])
def test_a_post_on_a_busy_http2_connection_is_not_sent_again(engine, authority, ending):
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
        assert server.stdout.read().splitlines() == ["POST /order"]
    assert outcome.status != "completed"
    assert [action.label for action in outcome.uncertain_actions] == ["Place order"]
