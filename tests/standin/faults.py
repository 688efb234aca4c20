"""Ways for the stand-in to misbehave. Each takes an `Exchange`, and changes its `reply` or returns
a `Response` to send instead."""

import itertools
import random

from . import wire
from .solver import kind_of


def _choices(exchange):
    questions = exchange.body["questions"].items()
    return [(name, question) for name, question in questions if question["type"] == "choice"]


def flat(exchange):
    """Unsure of everything."""
    for name, question in _choices(exchange):
        exchange.answers[name] = wire.choice(question)
    for answer in exchange.answers.values():
        if answer["type"] == "noul":
            answer["noul"] = 0.5


def wrong(seed=0):
    """Sure of some other element to click."""
    dice = random.Random(seed)

    def fault(exchange):
        if question := exchange.body["questions"].get("click_target"):
            right = exchange.answers["click_target"]["choice"]
            others = [label for label in question["criteria"] if label not in (right, "none")]
            exchange.answers["click_target"] = wire.choice(
                question, [dice.choice(others or [right])]
            )

    return fault


def erratic(seed):
    """Sure of a random answer to everything."""
    dice = random.Random(seed)

    def fault(exchange):
        for name, question in exchange.body["questions"].items():
            if question["type"] == "noul":
                exchange.answers[name] = wire.noul(dice.random() < 0.1)
            else:
                labels = [each for each in question["criteria"] if each not in ("DONE", "BLOCKED")]
                exchange.answers[name] = wire.choice(question, [dice.choice(labels)])

    return fault


def says(**answers):
    """`says(operation="CLICK", click_target="Buy", done=True)`: a label, a name in an option's
    description, a list of these for a tie, or a truth. If not offered, the first option."""

    def pick(question, wanted):
        if question["type"] == "noul":
            return wire.noul(wanted)
        names = wanted if isinstance(wanted, list) else [wanted]
        labels = [
            label
            for label, text in question["criteria"].items()
            if any(name == label or f'"{name}"' in text for name in names)
        ]
        return wire.choice(question, labels or list(question["criteria"])[:1])

    def fault(exchange):
        for name, question in exchange.body["questions"].items():
            if (kind := kind_of(name)) in answers:
                exchange.answers[name] = pick(question, answers[kind])

    return fault


def malformed(question, **members):
    """Overwrites members of one answer."""
    return lambda exchange: exchange.answers[question].update(members)


def refused(status, detail="Refused", headers=None):
    return lambda _: wire.error(status, detail, headers)


def slow(seconds):
    def fault(exchange):
        exchange.latency += seconds

    return fault


def in_turn(period, *faults):
    """The next of `faults` for one request in every `period`."""
    turns = itertools.cycle(each for fault in faults for each in [*[None] * (period - 1), fault])
    return lambda exchange: (fault := next(turns)) and fault(exchange)
