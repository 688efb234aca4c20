"""The journeys again, with no model: as written steps, as recipes and as Playwright scripts."""

from tests.sites.catalogue import HELD_OUT, TUNED
from tests.standin import ModelServer, SystemOne
from tests.support import Site

from .journeys import judged, ours
from .rig import completed
from .table import Table, interleaved, milliseconds

ROUNDS = 3
FLOOR = "the server's delays"


def steps(engine, idle):
    def run(journey, url):
        task = {"values": journey.values, "allow_risky": [*journey.risks, "write"]}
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
    model = SystemOne(rig.closing(ModelServer()))
    record = ours(rig.engine(**model.settings), idle, recipes=rig.home)
    keyless = rig.engine()
    runners = {
        "jevbridge, steps": steps(keyless, idle),
        "jevbridge, recipe": ours(keyless, idle, recipes=rig.home),
    }
    if not rig.alone:
        runners["Playwright"] = playwright(rig, idle)
    note = (
        "From an idle tab until the result is seen, the sites' own delays included. Each recipe is "
        "recorded from the prose goal, and replayed with no model set."
    )
    table = Table("Journeys without a model", "ms", [*runners, FLOOR], note)
    for journey in (each for each in TUNED + HELD_OUT if rig.only in each.name):
        with Site() as site:
            model.knows(journey.solution)
            judged(site, journey, "recording", record)
            for name in interleaved(runners, rounds):
                site.seconds_paused = 0
                table.add(journey.name, name, judged(site, journey, name, runners[name]))
                if name == "jevbridge, steps":
                    table.add(journey.name, FLOOR, round(site.seconds_paused * 1000))
    return [table]
