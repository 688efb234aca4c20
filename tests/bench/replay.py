"""The journeys again, with no model: as written steps, as recipes and as Playwright scripts."""

from tests.sites.catalogue import HELD_OUT, TUNED

from .journeys import judged
from .rig import completed
from .table import Table, interleaved, milliseconds

ROUNDS = 3


def steps(rig, idle):
    engine = rig.engine()

    def run(journey, url):
        task = {"values": journey.values, "allow_risky": journey.risks}
        with engine.open(idle) as session:
            goal = f'{journey.steps}\nexpect "{journey.solution.done}"'
            return milliseconds(lambda: completed(session.run_task(goal, url=url, **task)))

    return run


def playwright(rig, idle):
    worker = rig.node_worker("playwright")
    worker.call("launch")

    def run(journey, url):
        worker.call("open", url=idle)
        details = {"url": url, "values": journey.values, "done": journey.solution.done}
        return worker.call("journey", title=journey.name, **details)["ms"]

    return run


def measure(rig, rounds):
    idle = rig.site().page("/", "<button>Idle</button>")
    starters = rig.chosen({"jevbridge, steps": steps, "Playwright": playwright})
    runners = {name: start(rig, idle) for name, start in starters.items()}
    note = "From an idle tab until the result is seen. The sites' own delays are included."
    table = Table("Journeys without a model", "ms", list(runners), note)
    for journey in TUNED + HELD_OUT:
        for name in interleaved(runners, rounds if rig.only in journey.name else 0):
            table.add(journey.name, name, judged(journey, name, runners[name]))
    return [table]
