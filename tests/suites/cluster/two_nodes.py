"""Runs a batch on two Ray nodes, kills one, interrupts the batch, and writes seen.json."""

import contextlib
import itertools
import json
import socket
import threading
import time
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

from jevbridge.ray import run_batch
from tests.support import Site

TASKS = 10
FORM = (
    "<form method=post action=/save><label>Id <input name=id></label><button>Save</button></form>"
)
GOAL = 'type {id} into "Id"; click "Save"; expect "Saved"'
SMALL = {"num_cpus": 1, "object_store_memory": 80 << 20, "include_dashboard": False}


def main():
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    cluster = Cluster(initialize_head=True, head_node_args=SMALL)
    second = cluster.add_node(**SMALL)
    ray.init(address=cluster.address, log_to_driver=False)

    # Each node has one task at a time, so when two saves wait here, one is the second node's.
    both_waiting = threading.Barrier(2, lambda: cluster.remove_node(second, allow_graceful=False))
    killed = threading.Event()

    def save(_):
        if not killed.is_set():
            both_waiting.wait(120)
            killed.set()
            time.sleep(1)
        return "Saved"

    with Site() as site:
        site.route("/save", save)
        task = {"url": site.page("/", FORM), "goal": GOAL, "step_timeout_ms": 120_000}
        tasks = [task | {"values": {"id": str(index)}} for index in range(TASKS)]
        tasks.append({"gaol": "x"})
        # Leaving the loop abandons the tasks that are under way, as a killed driver does.
        with contextlib.closing(run_batch(tasks, jobs=1)) as first:
            early = [each.raw for each in itertools.islice(first, 4)]
        outcomes = [each.raw for each in run_batch(tasks, jobs=1)]
        saved = [int(request.form["id"]) for request in site.received("/save")]
    seen = {"early": early, "outcomes": outcomes, "saved": saved, "killed": second.node_id}
    Path("seen.json").write_text(json.dumps(seen))
    ray.shutdown()
    cluster.shutdown()


main()
