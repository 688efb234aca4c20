"""Batches on a Ray cluster. Needs `pip install "jevbridge[ray]"`, and Chromium on every node."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import ray
from ray.exceptions import RayError

from ._native import encoded
from ._record import wire_keys
from .engine import Engine
from .errors import Error, UsageError
from .types import Outcome

Json = dict[str, Any]

# Ray sends no call a second time and restarts no actor: either could repeat an action.
_AT_MOST_ONCE = {"max_restarts": 0, "max_task_retries": 0}
_LOST = "The worker that had this task was lost, so the task may have acted."


def _outcome(status: str, reason: str, advice: str, **more: object) -> Json:
    return {"status": status, "reason": reason, "next": advice, **more}


class _Worker:
    """The actor: one engine, whose browser stays warm between tasks."""

    def __init__(self, settings: Mapping[str, str] | None) -> None:
        self._engine = Engine(settings)

    def node(self) -> str:
        return str(ray.get_runtime_context().get_node_id())

    def run(self, task: Json, dollars_left: float) -> Json:
        # A batch of one, so that the library's rules for a batch's tasks hold.
        batch = {"tasks": [task], "maxCostUsd": dollars_left, "noLedger": True}
        try:
            outcome: Json = self._engine.request("batch", batch)["outcomes"][0]
        except Error as error:
            advice = "Correct the task; it was not run."
            return _outcome("error", str(error), advice, error=str(error), errorKind=error.kind)
        return outcome


@dataclass(eq=False)
class _Member:
    actor: Any
    node: str = ""


@dataclass
class _Call:
    """A task on its way; or, without one, the wait for a new member to start."""

    member: _Member
    task: Json | None = None
    position: int = 0


class _Pool:
    def __init__(self, jobs: int, settings: Mapping[str, str] | None) -> None:
        self._jobs = jobs
        self._settings = settings
        self._members: list[_Member] = []
        self._calls: dict[Any, _Call] = {}
        # A member is here once for each task that it has room for.
        self._room: list[_Member] = []

    @property
    def running(self) -> int:
        return sum(call.task is not None for call in self._calls.values())

    @property
    def has_room(self) -> bool:
        return bool(self._room)

    def hire(self) -> None:
        options: Json = {"max_concurrency": self._jobs, "scheduling_strategy": "SPREAD"}
        actors: Any = ray.remote(_Worker)
        actor = actors.options(num_cpus=1, **options, **_AT_MOST_ONCE).remote(self._settings)
        self._members.append(_Member(actor))
        self._calls[actor.node.remote()] = _Call(self._members[-1])

    def send(self, position: int, task: Json, dollars_left: float) -> None:
        member = self._room.pop(0)
        self._calls[member.actor.run.remote(task, dollars_left)] = _Call(member, task, position)

    def receive(self) -> Json | None:
        """Waits for an outcome; None if a member has started instead."""
        (done,), _ = ray.wait(list(self._calls))
        call = self._calls.pop(done)
        member = call.member
        try:
            answer = ray.get(done)
        except RayError as error:
            self._lose(member, error)
            advice = "Check on the site whether it took effect; it is not run again."
            answer = _outcome("cancelled", _LOST, advice, mayHaveActed=True, error=str(error))
        if member in self._members:
            self._room += [member] * (self._jobs if call.task is None else 1)
            member.node = member.node or answer
        if call.task is None:
            return None
        named = {"name": call.task["name"]} if "name" in call.task else {}
        return {**named, **answer, "index": call.position, "node": member.node}

    def _lose(self, member: _Member, error: RayError) -> None:
        if member not in self._members:
            return
        self._members.remove(member)
        self._room = [each for each in self._room if each is not member]
        ray.kill(member.actor)
        # One that could not even start would only fail again.
        if member.node:
            self.hire()
        elif not self._members:
            raise error

    def close(self) -> None:
        for member in self._members:
            ray.kill(member.actor)


class _Ledger:
    """The library's, in the driver's workspace. A task is on disk before it is sent."""

    def __init__(self, engine: Engine, **opening: object) -> None:
        self._engine = engine
        self._opened = engine.request("ledger.open", opening)
        self._keys: dict[int, str] = {}
        self.cut_short = False
        self.spent: float = self._opened["costUsd"]

    def ask(self, name: str, **params: object) -> Json:
        params["ledgerId"] = self._opened["ledgerId"]
        return self._engine.request(f"ledger.{name}", params)

    def begin(self, index: int, task: Json) -> Outcome | None:
        """Gives the outcome of a task that has had its turn."""
        turn = self.ask("begin", task=task)
        if "outcome" in turn:
            return Outcome(turn["outcome"] | {"index": index})
        self._keys[index] = turn["key"]
        return None

    def end(self, raw: Json) -> Outcome:
        self.ask("end", key=self._keys.pop(raw["index"]), outcome=raw)
        outcome = Outcome(raw)
        self.cut_short |= outcome.status == "cost_limit"
        self.spent += outcome.budget.used.cost_usd
        return outcome


def run_batch(
    tasks: Iterable[Mapping[str, object]],
    *,
    workers: int | None = None,
    jobs: int = 2,
    max_cost_usd: float = 10,
    settings: Mapping[str, str] | None = None,
    name: str | None = None,
    resume: bool = False,
    restart: bool = False,
) -> Iterator[Outcome]:
    """Runs each task at most once, and gives one outcome for each, in the order they end.

    Keys are spelled as in Python or as in JSON. `workers` is the number of engines, by default one
    for each CPU of the cluster, and `jobs` the number of tasks that each runs at a time. An
    outcome's `raw` also has `index`, `node`, and `mayHaveActed` if its worker was lost. The driver
    keeps a ledger, so the batch of the same `name` goes on after an interruption.
    """
    if jobs < 1 or (workers is not None and workers < 1) or max_cost_usd < 0:
        raise UsageError("workers and jobs must be at least 1, and max_cost_usd at least 0")
    if not ray.is_initialized():
        raise UsageError("connect to the cluster first, with ray.init()")
    waiting = map(wire_keys, tasks)
    if (first := next(waiting, None)) is None:
        return
    with Engine(settings) as engine:
        name = name or os.getcwd() + encoded(first).decode()
        ledger = _Ledger(engine, name=name, resume=resume, restart=restart)
        pool = _Pool(jobs, settings)
        try:
            for _ in range(workers or max(1, int(ray.cluster_resources().get("CPU", 1)))):
                pool.hire()
            yield from _share_out(itertools.chain([first], waiting), pool, ledger, max_cost_usd)
        finally:
            pool.close()


def _share_out(
    tasks: Iterator[Json], pool: _Pool, ledger: _Ledger, limit: float
) -> Iterator[Outcome]:
    def receive_until(enough: Callable[[], bool]) -> Iterator[Outcome]:
        while not enough():
            if raw := pool.receive():
                yield ledger.end(raw)

    try:
        for index, task in enumerate(tasks):
            yield from receive_until(lambda: pool.has_room)
            if earlier := ledger.begin(index, task):
                yield earlier
            elif ledger.spent > 0 and ledger.spent >= limit:
                reason = f"Not started. The batch's cost limit of ${limit} was reached."
                advice = "Run the batch again with a higher max_cost_usd; no task is repeated."
                yield ledger.end(_outcome("cost_limit", reason, advice, index=index))
            else:
                pool.send(index, task, limit - ledger.spent)
    except Exception:
        # What is under way is accounted for before a faulty source ends the batch.
        yield from receive_until(lambda: not pool.running)
        raise
    yield from receive_until(lambda: not pool.running)
    ledger.ask("close", finished=not (ledger.cut_short and ledger.spent >= limit))
