"""The stand-in, and the requests of the jev rung, against TypeSafe's own JavaScript SDK."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.sites import kit
from tests.standin import Click, Screen, Solution, SystemOne, Type
from tests.support import clean_environment, npm_install


@pytest.fixture
def sdk(home):
    modules = npm_install("@typesafe-ai/sdk@0.7.0") / "node_modules"

    def send(request, **variables):
        finished = subprocess.run(
            ["node", Path(__file__).with_name("sdk_client.cjs")],
            env=clean_environment(home, NODE_PATH=modules, **variables),
            input=json.dumps(request).encode(),
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(finished.stdout)

    return send


def test_the_sdk_sends_what_we_send_and_reads_the_stand_in(sdk, jev, model, site, tls_model_server):
    solution = Solution(Screen("Start", Type("Name", "Ada"), Click("Save")), done="Saved")
    model.knows(solution)
    site.page("/save", "Saved")
    form = kit.form("/save", kit.field("n", "Name"), kit.checkbox("c", "Copy"), button="Save")
    jev.run_task(site.page("/", f"<title>Start</title>{form}"), "Enrol me", values={"who": "Ada"})
    assert len(model.exchanges) == 2

    other = SystemOne(tls_model_server)
    other.knows(solution)
    for ours, exchange in zip(model.server.requests, model.exchanges, strict=True):
        reply = sdk(ours.json, **other.settings, NODE_EXTRA_CA_CERTS=tls_model_server.ca_file)
        theirs = tls_model_server.requests[-1]
        assert (theirs.method, theirs.path, theirs.json) == (ours.method, ours.path, ours.json)
        for header in ("Authorization", "Content-Type", "Accept"):
            assert theirs.headers[header] == ours.headers[header]
        assert reply == exchange.reply


@pytest.mark.parametrize(
    ("key", "state", "error"),
    [("wrong", "short", "AuthenticationError"), (None, "long " * 30_000, "BadRequestError")],
    ids=["a wrong key", "too long"],
)
def test_the_sdk_understands_the_stand_ins_refusals(sdk, system_one, key, state, error):
    settings = system_one.settings | ({"TYPESAFE_API_KEY": key} if key else {})
    question = {"type": "noul", "instructions": "Is it done?"}
    assert sdk({"state": state, "questions": {"done": question}}, **settings)["error"] == error
