"""A journey with a canvas in the middle: the agent hands back after it, or keeps control."""

from tests.chat import journey
from tests.standin.chat import AGENT_LATENCY, ChatModel
from tests.standin.server import ModelServer
from tests.standin.system_one import SystemOne

from .table import Table, complain, interleaved

ROUNDS = 3

SCRIPTS = {
    "jevbridge, handing back": journey.HANDING_BACK,
    "the agent to the end": journey.KEEPING_CONTROL,
}


def measure(rig, rounds):
    server = rig.closing(ModelServer())
    system_one, chat = SystemOne(server, latency=True), ChatModel(server, latency=True)
    system_one.knows(journey.SOLUTION)
    engine = rig.engine(**system_one.settings | chat.as_agent)
    engine.open(rig.site().url()).close()

    note = (
        "Five pages, the second a canvas, in a running browser. Both models are stand-ins; each of"
        f" the agent's turns takes {AGENT_LATENCY:g} s, and holds all the actions that it can."
    )
    table = Table("One hard step", "ms", list(SCRIPTS), note)
    for name in interleaved(SCRIPTS, rounds):
        site = rig.site()
        chat.acts(*SCRIPTS[name])
        outcome = engine.run_task(url=journey.serve(site), **journey.TASK)
        finished = outcome.status == "completed" and journey.posted(site) == journey.EXPECTED
        if not finished:
            complain(name, "failed:", outcome.status, outcome.reason)
        table.add("seat booking", name, outcome.duration_ms if finished else None)
    return [table]
