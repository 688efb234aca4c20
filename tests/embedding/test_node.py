import json
import subprocess
from pathlib import Path

import pytest

from tests.standin import Click, Screen, Solution, SystemOne
from tests.support import ROOT, clean_environment

from .languages import build_node

pytestmark = [pytest.mark.foreign_build, pytest.mark.timeout(600)]


def node(*arguments, env):
    build_node()
    here = Path(__file__).parent
    done = subprocess.run(["node", *arguments], env=env, cwd=here, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_node_binding(site, checkout_url, home):
    node("node.test.mjs", env=clean_environment(home, CHECKOUT_URL=checkout_url))
    assert len(site.received("/paid")) == 1


def test_the_example_for_nodes_test_runner(home):
    example = ROOT / "examples/embed/node/demo.test.mjs"
    build_node()
    subprocess.run(["node", "--test", example], env=clean_environment(home), cwd=home, check=True)


@pytest.mark.parametrize("trusted", [True, False])
def test_https_is_verified_inside_node(trusted, tls_model_server, checkout_url, home):
    model = SystemOne(tls_model_server)
    model.knows(Solution(Screen("Checkout", Click("Save")), done="Saved"))
    task = {"url": checkout_url, "goal": "Keep this as it is", "timeoutMs": 100_000}
    script = f"require('jevbridge').runTask({json.dumps(task)}).then((o) => console.log(o.status))"
    settings = {key: text for key, text in model.settings.items() if key != "SSL_CERT_FILE"}
    trust = tls_model_server.trust if trusted else {}
    status = node("-e", script, env=clean_environment(home, **settings, **trust)).strip()
    assert (status, bool(model.exchanges)) == (("completed", True) if trusted else ("error", False))
