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
    assert len(set(seen["saved"])) == len(seen["saved"])
    in_doubt = {each["index"] for each in outcomes if each["status"] != "completed"}
    assert set(seen["saved"]) | in_doubt == set(range(10))
    assert all(outcomes[index]["mayHaveActed"] for index in in_doubt)
    assert len(in_doubt) <= 2
    assert all(outcomes[each["index"]]["resumed"] for each in seen["early"])
    (lost,) = (each for each in seen["early"] if each["status"] != "completed")
    assert lost["node"] == seen["killed"]
    assert misspelt["errorKind"] == "usage"
