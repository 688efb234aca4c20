"""Builds the JSON of each call, for the blocking and the asyncio classes alike."""

import os
from collections.abc import Iterable, Mapping

from ._record import wire_keys
from .types import Action, BatchOptions, FilePath, Target, Task, TaskOptions


def call(options: Mapping[str, object], approver: object, **fixed: object) -> dict[str, object]:
    asking = {"askApproval": True} if approver else {}
    return wire_keys(options) | wire_keys(fixed) | asking


def within(session_id: str, options: TaskOptions) -> TaskOptions:
    return {"keep_session": True, **options, "session_id": session_id}


def actions(each: Iterable[Mapping[str, object]]) -> list[dict[str, object]]:
    return [wire_keys(action) for action in each]


def one_action(operation: str, options: Mapping[str, object]) -> dict[str, object]:
    """Sorts the keyword arguments of `act` into the action's and the call's."""
    own = (Action if operation == "wait" else Target).__annotations__
    action = {key: value for key, value in options.items() if key in own}
    rest = {key: value for key, value in options.items() if key not in own}
    return rest | {"actions": actions([{"operation": operation, **action}])}


def batch(tasks: Iterable[Task] | FilePath, options: BatchOptions) -> dict[str, object]:
    params = wire_keys({**options, "task": wire_keys(options.get("task", {}))})
    if isinstance(tasks, str | os.PathLike):
        return params | {"file": tasks}
    return params | {"tasks": [wire_keys(task) for task in tasks]}
