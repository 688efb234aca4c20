"""A few points of the sweep; `./dev suites faults` has them all."""

import contextlib
import random

from .points import ERROR, FAULTS, Point
from .sweep import Sweep, complaints


def test_a_purchase_survives_each_kind_of_fault_at_a_sampled_point():
    dice = random.Random(1)
    with contextlib.closing(Sweep(hosts=1, clean_runs=2)) as sweep:
        points = sorted(point for point in sweep.points if point.channel != "event")
        cases = [(dice.choice([p for p in points if p.admits(fault)]), fault) for fault in FAULTS]
        results = list(sweep.run(cases))
    assert complaints(results) == []
    assert sum(result.reached for _, result in results) >= len(cases) - 1


def test_a_model_does_not_start_over_when_the_server_fails_the_order():
    with contextlib.closing(Sweep(hosts=1, clean_runs=1)) as sweep:
        [(_, result)] = sweep.run([(Point("shop", "POST /order", 1), ERROR)])
    assert (result.status, result.orders, result.broken) == ("unverified", 1, [])
    assert "HTTP 500" in result.reason
