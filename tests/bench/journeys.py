"""Prose goals, with the same stand-in and the same latency behind every contender."""

import json

from tests.sites.catalogue import HELD_OUT, TUNED
from tests.standin import ModelServer, SystemOne, Type, chat, faults
from tests.standin.solver import Solver
from tests.standin.system_one import KEY
from tests.standin.view import plain
from tests.support import Site

from .fastbrowse_models import FastbrowseSolver, written
from .rig import attempt, completed
from .table import Table, complain, interleaved, milliseconds

ROUNDS = 2
NOISY = "jevbridge, 1 in 10 answers bad"


def completion(reply):
    return {"choices": [{"message": {"content": json.dumps(reply)}}]}


class Models:
    """System One, an agent that only hands back, and text models for the peers that need one."""

    def __init__(self, rig):
        self.server = rig.closing(ModelServer(tls=True))
        self.system_one = SystemOne(self.server, latency=True)
        self.agent = chat.ChatModel(self.server, latency=True)
        self.agent.acts(chat.call("hand_back"))
        self.server.route("/text/chat/completions", self._write)
        self.server.route("/general/chat/completions", self._plan)
        self.noise = faults.in_turn(10, faults.wrong(), faults.flat)
        self.journey = None

    def prepare(self, journey, name):
        self.journey = journey
        self.server.requests.clear()
        self.system_one.knows(journey.solution)
        self.system_one.solver = FastbrowseSolver if name == "fastbrowse" else Solver
        self.system_one.always(self.noise if name == NOISY else None)

    def _write(self, request):
        self.server.closed.wait(chat.TEXT_LATENCY)
        name = json.loads(request.json["messages"][-1]["content"])["field"]["name"]
        steps = [step for screen in self.journey.solution.screens for step in screen.steps]
        texts = {plain(step.label): step.text for step in steps if isinstance(step, Type)}
        return completion({"text": texts.get(plain(name))})

    def _plan(self, request):
        self.server.closed.wait(chat.TEXT_LATENCY)
        return completion(written(request.json, self.journey))


def ours(engine, idle, model_verifies=False, recipes=None):
    def run(journey, url):
        # The peers ask about no write.
        task = {"values": journey.values, "allow_risky": [*journey.risks, "write"]}
        task["verifiers"] = [] if model_verifies else journey.verifiers
        task |= {"recipe": recipes / f"{journey.name}.json"} if recipes else {}
        with engine.open(idle) as session:
            return milliseconds(lambda: completed(session.run_task(journey.goal, url=url, **task)))

    return run


def peer(rig, models, idle, name, **settings):
    worker = rig.jev_worker(name, TYPESAFE_API_KEY=KEY, **models.server.trust, **settings)

    def run(journey, url):
        worker.call("open", url=idle)
        reply = worker.call("journey", url=url, goal=journey.goal, values=journey.values)
        run.report = reply["result"]
        return reply["ms"]

    return run


def contenders(rig, models):
    idle = rig.site().page("/", "<button>Idle</button>")
    settings = models.server.trust | models.system_one.settings | models.agent.as_agent
    # The stand-ins' settings turn the plain rung off.
    engine, plain = rig.engine(**settings), rig.engine(**settings | {"JEVBRIDGE_PLAIN": "1"})
    runners = {
        "jevbridge": ours(engine, idle),
        "jevbridge, model verifies": ours(engine, idle, model_verifies=True),
        "jevbridge, plain rung, model verifies": ours(plain, idle, model_verifies=True),
        NOISY: ours(engine, idle),
    }
    if rig.alone:
        return runners
    runners["jev-ra"] = peer(
        *(rig, models, idle, "jev-ra"),
        JEV_RA_ENDPOINT=models.system_one.endpoint,
        BU_CDP_URL=rig.debuggable_browser(),
        BH_HOME=rig.home / "harness",
        BH_TELEMETRY=0,
        BH_UPDATE_CHECK=0,
    )
    runners["jev-ultrafast-mcp"] = peer(
        *(rig, models, idle, "jev-ultrafast-mcp"),
        TYPESAFE_BASE_URL=models.system_one.endpoint,
        TEXT_MODEL_BASE_URL=models.server.url("/text"),
        TEXT_MODEL_API_KEY=KEY,
        JEVMCP_MODE="attach",
        JEVMCP_FOREGROUND=1,
        JEVMCP_CDP_URL=rig.debuggable_browser(),
        JEVMCP_CONFIRM_PATTERNS="^$^",  # Approves the purchase in advance, as jevbridge is told to.
    )
    runners["fastbrowse"] = peer(
        *(rig, models, idle, "fastbrowse"),
        FASTBROWSE_JEV_BASE_URL=models.server.origin,
        FASTBROWSE_LLM_BASE_URL=models.server.url("/general"),
        FASTBROWSE_LLM_MODEL="stand-in",
        BENCH_CDP_URL=rig.debuggable_browser(),
    )
    return runners


def judged(site, journey, name, run):
    """The time, if the journey's own server agrees that it was made."""
    site.requests.clear()
    time = attempt(f"{name} on {journey.name}", run, journey, journey.mount(site))
    if time is None or journey.succeeded(site):
        return time
    complain(name, "failed", journey.name, journey.evidence(site), getattr(run, "report", ""))
    return None


def tables_for(title, journeys, runners, models, rounds):
    names = list(runners)
    note = (
        "From an idle tab until the contender returns; the server judges success. Every model is a "
        "stand-in. A bad answer is a wrong click or an unsure reply, in turn; after an unsure one, "
        "an agent takes 2 s and hands back."
    )
    times = Table(f"{title}: time", "ms", names, note)
    note = (
        "To every model, speculative ones included. jev-ultrafast-mcp needs a text model to type, "
        "and fastbrowse one to plan."
    )
    requests = Table(f"{title}: model requests", "requests", names, note, is_charted=False)
    tokens = Table(f"{title}: System One input tokens", "tokens", names, is_charted=False)
    for journey in journeys:
        for name in interleaved(runners, rounds):
            models.prepare(journey, name)
            with Site() as site:
                time = judged(site, journey, name, runners[name])
            exchanges = models.system_one.exchanges
            times.add(journey.name, name, time)
            requests.add(journey.name, name, time and len(models.server.requests))
            tokens.add(journey.name, name, time and sum(each.tokens for each in exchanges))
    return [times, requests, tokens]


def measure(rig, rounds):
    models = Models(rig)
    runners = contenders(rig, models)
    tables = []
    for title, journeys in (("Journeys", TUNED), ("Journeys written after tuning", HELD_OUT)):
        chosen = [journey for journey in journeys if rig.only in journey.name]
        tables += tables_for(title, chosen, runners, models, rounds)
    return tables
