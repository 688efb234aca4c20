"""A stand-in for a System One model. It is not a model: it knows each task's solution."""

import time
import uuid
from dataclasses import dataclass

from tests.support import Response

from . import wire
from .solver import Solver

PATH = "/v1/systemone"
KEY = "stand-in-key"

# The benchmark's latency, fitted to jev-ultrafast's published median of 178 ms at 5,300 tokens.
SECONDS_PER_REQUEST = 0.146
SECONDS_PER_TOKEN = 6e-6


@dataclass
class Exchange:
    body: dict
    reply: dict
    tokens: int
    latency: float

    @property
    def answers(self):
        return self.reply["answers"]


class SystemOne:
    """Mounts itself on `server`. `exchanges` has every request that was within the limits."""

    def __init__(self, server, latency=False):
        self.server = server
        self.endpoint = server.route(PATH, self._serve)
        self.exchanges = []
        self.refusals = []
        self.solver = Solver
        self._latency = latency
        self._solutions = []
        self._next_faults = []
        self._standing_fault = None

    @property
    def settings(self):
        """With the plain rung off, so that each step is this model's."""
        address = {"TYPESAFE_BASE_URL": self.server.origin, "TYPESAFE_API_KEY": KEY}
        return address | {"JEVBRIDGE_PLAIN": "0"}

    def knows(self, *solutions):
        """Starts afresh with these solutions."""
        self._solutions, self.exchanges = solutions, []

    def once(self, *faults):
        """Applies one of `faults` to each coming request, in order; None leaves one alone."""
        self._next_faults += faults

    def always(self, fault):
        self._standing_fault = fault

    def _serve(self, request):
        arrived = time.monotonic()
        headers = {"x-typesafe-request-id": f"req_{uuid.uuid4().hex}"}
        response = wire.refusal(request, KEY)
        if response:
            self.refusals.append(response)
        else:
            exchange = self._answer(request.json)
            fault = self._next_faults.pop(0) if self._next_faults else self._standing_fault
            self.exchanges.append(exchange)
            response = (fault and fault(exchange)) or Response(exchange.reply)
            self.server.closed.wait(arrived + exchange.latency - time.monotonic())
        return Response(response.body, response.status, headers | (response.headers or {}))

    def _answer(self, body):
        solver = self.solver(body, self._solutions)
        answers = {name: solver.answer(name, each) for name, each in body["questions"].items()}
        tokens = wire.tokens_of(body)
        usage = {"input_tokens": tokens, "output_tokens": 20 * len(answers)}
        reply = {"model": wire.MODELS[body["model"]], "answers": answers, "usage": usage}
        latency = SECONDS_PER_REQUEST + SECONDS_PER_TOKEN * tokens if self._latency else 0
        return Exchange(body, reply, tokens, latency)
