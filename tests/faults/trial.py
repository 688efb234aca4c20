"""One purchase with one fault, and all that must hold afterwards."""

import json
import os
import time
from dataclasses import dataclass, field

from tests.support.processes import children_of, eventually, processes_in

from . import purchase
from .points import ERROR, HANG, KILL_HOST
from .purchase import Shop
from .rig import CLEANUP_SECONDS, Rig

PATIENT_SECONDS = 60
# For a busy machine, on top of what is promised.
SLACK_SECONDS = 5


@dataclass
class Result:
    """`status` is "killed" without an outcome. `broken` lists the promises that did not hold."""

    reached: bool
    status: str
    reason: str
    orders: int
    seconds: float
    points: list
    broken: list = field(default_factory=list)


class Trials:
    """Runs one trial after another on one engine, for as long as its host lives."""

    def __init__(self):
        self._rig = Rig()
        self._warm_up()

    def close(self):
        self._rig.close()

    def run(self, point=None, fault=None, deadline=PATIENT_SECONDS):
        rig = self._rig
        for log in rig.workspace.glob("audit-*"):
            log.unlink()
        rig.arm(point, fault, stall=deadline)
        tripwire, browser = rig.tripwire, rig.relay
        with Shop(rig) as shop:
            began = time.monotonic()
            outcome = self._purchase(shop, deadline)
            seconds = time.monotonic() - began
            # The last points are passed after the caller has its outcome.
            eventually(lambda: tripwire.tripped or browser.contexts() <= self._idle_contexts)
            tripwire.release()
            log = "".join(each.read_text() for each in rig.workspace.glob("audit-*"))
            killed = tripwire.tripped and fault == KILL_HOST
            broken = list(_journal_faults(log, outcome))
            if seconds > deadline + CLEANUP_SECONDS + SLACK_SECONDS + rig.journal.stalled:
                broken.append(f"it took {seconds:.1f} s, with a deadline of {deadline:.1f} s")
            if outcome and outcome["status"] == "timeout" and fault not in (ERROR, HANG):
                broken.append("only the deadline ended it")
            if not outcome and not killed:
                broken.append("the host died")
            rig.arm()
            broken += self._recover(shop, browser, killed or not outcome)
        # Judged last, so that a request that is repeated late counts too.
        broken += _shop_faults(shop, log, outcome)
        if broken:  # What it left must not count against the next trial.
            rig.host.close()
            rig.start_host()
            self._warm_up()
        told = outcome or {"status": "killed", "reason": ""}
        orders = len(shop.received("/order"))
        return Result(
            tripwire.tripped,
            told["status"],
            told["reason"],
            orders,
            seconds,
            tripwire.passed,
            broken,
        )

    def _warm_up(self):
        """Starts the browser, and notes what a healthy engine holds between runs."""
        rig = self._rig
        with Shop(rig) as shop:
            self._purchase(shop, PATIENT_SECONDS)
        time.sleep(0.5)
        self._idle_descriptors, self._idle_contexts = rig.host.descriptors(), rig.relay.contexts()

    def _purchase(self, shop, deadline):
        task = purchase.TASK | {"url": shop.url(), "timeout_ms": int(deadline * 1000)}
        return self._rig.host.run(task, shop.ask_buyer)

    def _recover(self, shop, browser, host_is_dead):
        rig = self._rig
        if host_is_dead:
            rig.host.close()
            if not eventually(lambda: not processes_in(browser.process)):
                yield "the browser outlived its host"
            rig.start_host()
        elif browser.ended and rig.relay is browser and (left := self._leftovers(browser, 0)):
            yield f"a lost browser left {left}"
        url = shop.page("/next", "<link rel=icon href=data:,>Open again")
        task = {"url": url, "goal": 'expect "Open again"', "timeout_ms": PATIENT_SECONDS * 1000}
        outcome = rig.host.run(task)
        if not outcome or outcome["status"] != "completed":
            yield f"the next run failed: {outcome and outcome['reason']}"
        elif left := self._leftovers(browser, 1):
            yield f"after the next run there are {left}"

    def _leftovers(self, browser, browsers):
        """What stays beyond the needs of an idle engine with that many `browsers`, when
        `browser` is the one that the trial began with."""
        rig = self._rig

        def excess():
            counts = {
                "contexts": rig.relay.contexts() - self._idle_contexts,
                "descriptors": rig.host.descriptors() - self._idle_descriptors,
                "temporary profiles": len(os.listdir(rig.scratch)) - browsers,
                "child processes": len(children_of(rig.host.id)) - browsers,
                "stray processes": len(processes_in(browser.process)) if browser.ended else 0,
            }
            return ", ".join(
                f"{count} {name} too many" for name, count in counts.items() if count > 0
            )

        return "" if eventually(lambda: not excess()) else excess()


def _journal_faults(log, outcome):
    try:
        records = [json.loads(line) for line in log.splitlines()]
    except ValueError:
        yield "the journal holds a torn record"
        return
    if [record["sequence"] for record in records] != list(range(1, len(records) + 1)):
        yield "the journal is out of sequence"
    ends = [record["status"] for record in records if record["type"] == "run_end"]
    admitted = outcome and "Cannot write" in json.dumps(outcome)
    if outcome and ends != [outcome["status"]] and not (admitted and not ends):
        yield f"the journal ends in {ends}, and the outcome is {outcome['status']}"


def _shop_faults(shop, log, outcome):
    try:
        journalled = purchase.actions_in(log)
    except ValueError:
        return
    for path, label in purchase.WRITES.items():
        count = len(shop.received(path))
        if count > 1:
            yield f"the shop saw {path} {count} times"
        if count and label not in journalled:
            yield f"the shop saw {path}, which is not in the journal"
        if count and outcome and label not in [entry["label"] for entry in outcome["history"]]:
            yield f"the shop saw {path}, which is not in the outcome's history"
    orders = [request.form for request in shop.received("/order")]
    if orders and "purchase" not in shop.approved:
        yield "the order was not approved"
    if shop.received("/wrap") and "write" not in shop.approved:
        yield "a held write arrived unapproved"
    if any(order != {"name": "Ada"} for order in orders):
        yield f"the wrong order was placed: {orders}"
    if outcome and outcome["status"] == "completed" and not shop.confirmed:
        yield "it completed, though the shop confirmed nothing"
