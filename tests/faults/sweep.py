"""Finds the points of a clean run, and fails it at each."""

import contextlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from .points import ERROR, HANG
from .trial import Trials

# A few events come in some runs only, and a busy machine may not get far before a short deadline.
ATTEMPTS = 4
SHORTEST_HANG_SECONDS = 1
SHORTEST_ERROR_SECONDS = 5


class Sweep:
    """Spreads trials over `hosts` hosts. Its points are those that all of `clean_runs` pass."""

    def __init__(self, hosts, clean_runs):
        self._hosts = hosts
        self._parts = contextlib.ExitStack()
        self._idle = SimpleQueue()
        for _ in range(hosts):
            self._idle.put(self._parts.enter_context(contextlib.closing(Trials())))
        clean = [self._trial() for _ in range(clean_runs)]
        assert {(each.status, each.orders, *each.broken) for each in clean} == {("completed", 1)}
        self.points = [p for p in clean[0].points if all(p in each.points for each in clean)]
        usual = max(each.seconds for each in clean)
        self._hang_deadline = max(SHORTEST_HANG_SECONDS, usual)
        # Long enough to go on to the end, which most runs do.
        self._error_deadline = max(SHORTEST_ERROR_SECONDS, 4 * usual)

    def close(self):
        self._parts.close()

    def run(self, cases):
        """Gives each (point, fault) with its result."""
        with ThreadPoolExecutor(self._hosts) as pool:
            yield from zip(cases, pool.map(self._until_reached, cases), strict=True)

    def _until_reached(self, case):
        point, fault = case
        for _ in range(ATTEMPTS):
            if fault == HANG:
                result = self._trial(point, fault, self._hang_deadline)
                # As short as the machine's load allows.
                factor = 2 if result.status == "timeout" and not result.reached else 0.9
                self._hang_deadline = max(SHORTEST_HANG_SECONDS, self._hang_deadline * factor)
            elif fault == ERROR:
                result = self._trial(point, fault, self._error_deadline)
            else:
                result = self._trial(point, fault)
            if result.reached or result.broken:
                break
        return result

    def _trial(self, *details):
        trials = self._idle.get()
        try:
            return trials.run(*details)
        finally:
            self._idle.put(trials)


def complaints(results):
    return [
        f"{fault} at {point}: {promise} ({result.status}: {result.reason})"
        for (point, fault), result in results
        for promise in result.broken
    ]


def summary(results):
    reached = [(point, result) for (point, _), result in results if result.reached]

    def tally(items):
        return ", ".join(f"{count} {item}" for item, count in Counter(items).most_common())

    return (
        f"{len(reached)} of {len(results)} points reached ({tally(p.channel for p, _ in reached)})"
        f"\n  ended: {tally(result.status for _, result in reached)}"
        f"\n  ordered once: {sum(result.orders == 1 for _, result in reached)}"
        f"; broke a promise: {sum(bool(result.broken) for _, result in results)}"
    )
