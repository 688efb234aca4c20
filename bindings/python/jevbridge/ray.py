"""Batches on a Ray cluster. Needs `pip install "jevbridge[ray]"`, and Chromium on every node."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import ray
from ray.exceptions import RayError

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
        try:
            for key in ("sessionId", "keepSession", "review", "askApproval"):
                if task.get(key):
                    raise UsageError(f'"{key}" cannot work in a batch')
            setting = self._engine.request("settings").get("JEVBRIDGE_MAX_COST_USD", {"value": 1})
            own = task.get("maxCostUsd", float(setting["value"]))
            if isinstance(own, int | float):
                task["maxCostUsd"] = min(own, dollars_left)
            run = self._engine.start(**task)
        except Error as error:
            advice = "Correct the task; it was not run."
            return _outcome("error", str(error), advice, error=str(error), errorKind=error.kind)
        return run.wait().raw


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


def run_batch(
    tasks: Iterable[Mapping[str, object]],
    *,
    workers: int | None = None,
    jobs: int = 2,
    max_cost_usd: float = 10,
    settings: Mapping[str, str] | None = None,
) -> Iterator[Outcome]:
    """Runs each task at most once, and gives one outcome for each, in the order they end.

    Keys are spelled as in Python or as in JSON. `workers` is the number of engines, by default one
    for each CPU of the cluster, and `jobs` the number of tasks that each runs at a time. An
    outcome's `raw` also has `index`, `node`, and `mayHaveActed` if its worker was lost.
    """
    if jobs < 1 or (workers is not None and workers < 1) or max_cost_usd < 0:
        raise UsageError("workers and jobs must be at least 1, and max_cost_usd at least 0")
    if not ray.is_initialized():
        raise UsageError("connect to the cluster first, with ray.init()")
    pool = _Pool(jobs, settings)
    waiting = enumerate(map(wire_keys, tasks))
    spent = 0.0
    try:
        for _ in range(workers or max(1, int(ray.cluster_resources().get("CPU", 1)))):
            pool.hire()
        upcoming = next(waiting, None)
        while upcoming or pool.running:
            if upcoming and spent > 0 and spent >= max_cost_usd:
                reason = f"Not started. The batch's cost limit of ${max_cost_usd} was reached."
                advice = "Run this task again with a higher max_cost_usd."
                yield Outcome(_outcome("cost_limit", reason, advice, index=upcoming[0]))
                upcoming = next(waiting, None)
            elif upcoming and pool.has_room:
                pool.send(*upcoming, max_cost_usd - spent)
                try:
                    upcoming = next(waiting, None)
                except Exception:
                    # What is under way is accounted for before a faulty source ends the batch.
                    while pool.running:
                        if raw := pool.receive():
                            yield Outcome(raw)
                    raise
            elif raw := pool.receive():
                outcome = Outcome(raw)
                spent += outcome.budget.used.cost_usd
                yield outcome
    finally:
        pool.close()
