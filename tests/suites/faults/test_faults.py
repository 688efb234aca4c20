"""Fails one purchase at every point in turn, in every way; docs/reliability.md has the method."""

import contextlib
import os

import pytest

from tests.faults.points import FAULTS
from tests.faults.sweep import Sweep, complaints, summary


@pytest.fixture(scope="module")
def sweep():
    # More hosts than cores, since many trials mostly wait for a deadline.
    hosts = min(8, len(os.sched_getaffinity(0)) + 1)
    with contextlib.closing(Sweep(hosts, clean_runs=5)) as shared:
        yield shared


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("fault", FAULTS)
def test_every_point(sweep, fault, capsys):
    results = []
    with capsys.disabled():
        for result in sweep.run([(point, fault) for point in sweep.points if point.admits(fault)]):
            results.append(result)
            for complaint in complaints([result]):
                print(f"\n{complaint}", end="", flush=True)
        print(f"\n{fault}: {summary(results)}", flush=True)
    assert complaints(results) == []
    # A fault that never strikes would pass all the rest.
    assert sum(result.status != "completed" for _, result in results) >= 0.1 * len(results)
    assert sum(result.reached for _, result in results) >= 0.95 * len(results)
