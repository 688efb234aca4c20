"""The kinds of run, how each must end, and how often the server must hear of it."""

from collections.abc import Callable
from dataclasses import dataclass

SAVE = 'type "Ada" into "Name"; click "Save"'
ORDER = 'click "Place order"; expect "Saved"'


@dataclass
class Kind:
    """`run(engine, url)` gives a status and its reason."""

    name: str
    run: Callable
    status: str = "completed"
    page: str = "form"
    arrivals: tuple = (1,)


def ending(outcome):
    return outcome.status, outcome.reason


def task(goal, **options):
    return lambda engine, url: ending(engine.run_task(url, goal, **options))


def cancelled_after(event_type, count):
    def run(engine, url):
        started = engine.start(url, f'{SAVE}; wait for "Never"', step_timeout_ms=60_000)
        seen = 0
        for event in started.events():
            seen += event.type == event_type
            if seen == count:
                started.cancel()
        return ending(started.wait())

    return run


def by_hand(engine, url):
    with engine.open(url) as session:
        [save] = [each for each in session.observe().controls if each.name == "Save"]
        result = session.act("click", ref=save.ref)
    return result.result, result.detail


SAVED = [{"type": "text_contains", "text": "Saved"}]
KINDS = [
    *[Kind("steps", task(f'{SAVE}; expect "Saved"'))] * 11,
    Kind("prose", task("Get it stored", verifiers=SAVED)),
    Kind("download", task('click "Report"', verifiers=[{"type": "downloaded"}])),
    Kind("session", by_hand, "done"),
    Kind("approved", task(ORDER, on_approval=lambda _: True), page="shop"),
    Kind("declined", task(ORDER, on_approval=lambda _: False), "stopped_by_approval", "shop", (0,)),
    Kind("unverified", task(f'{SAVE}; expect "Sold"', step_timeout_ms=300), "unverified"),
    Kind(
        "no target",
        task('click "Fly"', mode="steps", step_timeout_ms=300),
        "blocked",
        arrivals=(0,),
    ),
    Kind("cancelled late", cancelled_after("step", 2), "cancelled"),
    Kind("cancelled early", cancelled_after("started", 1), "cancelled", arrivals=(0, 1)),
]


def kind_of(number):
    # A stride that shares no factor with the count mixes the kinds.
    return KINDS[number * 7 % len(KINDS)]
