"""The Ray extra on two real nodes, in a network namespace that has only loopback."""

import json
import subprocess
import sys
import tempfile

import pytest

from tests.support import CACHE, ROOT, clean_environment

RAY = "ray==2.61.0"
# With a process namespace too, nothing that the killed node leaves behind outlives the test.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


@pytest.mark.timeout(900)
def test_a_lost_node_doubles_no_task_and_hides_none(home):
    packages = CACHE / "suites" / RAY
    if not packages.exists():
        install = [sys.executable, "-m", "pip", "install", "-q", "--target", packages, RAY]
        subprocess.run(install, check=True)
    scenario = 'ip link set lo up && "$0" -m tests.suites.cluster.two_nodes'
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory() as scratch:
        environment = clean_environment(
            home,
            PYTHONPATH=f"{packages}:{ROOT}:{ROOT}/bindings/python",
            RAY_USAGE_STATS_ENABLED=0,
            RAY_TMPDIR=scratch,
            RAY_memory_monitor_refresh_ms=0,
        )
        command = [*ISOLATED, "sh", "-c", scenario, sys.executable]
        subprocess.run(command, env=environment, cwd=home, check=True)
    seen = json.loads((home / "seen.json").read_text())

    *outcomes, misspelt = sorted(seen["outcomes"], key=lambda outcome: outcome["index"])
    assert [outcome["index"] for outcome in outcomes] == list(range(10))
    assert sorted(seen["saved"]) == list(range(10))
    (lost,) = (outcome for outcome in outcomes if outcome["status"] != "completed")
    assert (lost["mayHaveActed"], lost["node"]) == (True, seen["killed"])
    assert misspelt["errorKind"] == "usage"
