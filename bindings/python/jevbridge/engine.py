"""The engine and its sessions, for blocking code."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _params
from ._native import NativeEngine
from ._record import wire_keys
from .run import ApprovalHandler, EventHandler, Run
from .types import (
    Action,
    ActOptions,
    ActResult,
    BatchOptions,
    BatchResult,
    FilePath,
    Observation,
    Opened,
    Operation,
    Outcome,
    Reading,
    Task,
    TaskOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class BaseEngine:
    def __init__(
        self,
        settings: Mapping[str, FilePath] | None = None,
        *,
        environment: Mapping[str, str] | None = None,
        dotenv: FilePath | None = None,
    ) -> None:
        """`settings` beat every other source. `environment` is read instead of the process's."""
        options = {"settings": settings, "environment": environment, "dotenv": dotenv}
        self._native = NativeEngine(wire_keys(options))

    @property
    def closed(self) -> bool:
        return self._native.closed


class Engine(BaseEngine):
    """Owns the browsers, and serves any number of runs at once, from any thread."""

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancels what is still running and closes the browsers."""
        self._native.close()

    def start(
        self, url: FilePath | None = None, goal: str | None = None, **options: Unpack[TaskOptions]
    ) -> Run[Outcome]:
        """Starts a task and returns at once. To answer approvals, pass `ask_approval=True`."""
        return Run(self._native.run_task(_params.call(options, None, url=url, goal=goal)), Outcome)

    def run_task(
        self,
        url: FilePath | None = None,
        goal: str | None = None,
        *,
        on_approval: ApprovalHandler | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[TaskOptions],
    ) -> Outcome:
        """Runs a task to its end. Without `on_approval`, a risky action stops the run."""
        task = _params.call(options, on_approval, url=url, goal=goal)
        return Run(self._native.run_task(task), Outcome).follow(on_approval, on_event)

    def open(self, url: FilePath, **options: Unpack[TaskOptions]) -> Session:
        """Opens a page in a session, which has its own tabs and cookies."""
        opened = self.request("session.open", _params.call(options, None, url=url))
        return Session(self, Opened(opened))

    def run_batch(
        self,
        tasks: Iterable[Task] | FilePath,
        *,
        on_event: EventHandler | None = None,
        **options: Unpack[BatchOptions],
    ) -> BatchResult:
        """Runs tasks, or a JSONL or CSV file. Called again after an interruption, it goes on."""
        started = self._native.request("batch", _params.batch(tasks, options))
        return Run(started, BatchResult).follow(None, on_event)

    def report(self, audit_log: FilePath) -> str:
        """An audit log as one page of HTML."""
        return str(self.request("report", {"path": audit_log})["html"])

    def request(
        self,
        method: str,
        params: Mapping[str, object] | None = None,
        *,
        on_approval: ApprovalHandler | None = None,
    ) -> dict[str, Any]:
        """Any request of docs/api.md, in its JSON spelling."""
        started = self._native.request(method, _params.call(params or {}, on_approval))
        return Run(started, dict).follow(on_approval)


class Session:
    """Open tabs under direct control. Its actions pass the same checks as a task's."""

    def __init__(self, engine: Engine, opened: Opened) -> None:
        self._engine = engine
        self.opened = opened
        self.id = opened.session_id

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._engine.closed:
            self._request("close", {})

    def observe(self) -> Observation:
        return Observation(self._request("observe", {}))

    def read(
        self, *, offset: int | None = None, limit: int | None = None, search: str | None = None
    ) -> Reading:
        return Reading(self._request("read", {"offset": offset, "limit": limit, "search": search}))

    def screenshot(self, format: Literal["png", "jpeg"] = "png") -> bytes:
        return base64.b64decode(self._request("screenshot", {"format": format})["data"])

    def act(
        self,
        operation: Operation,
        *,
        on_approval: ApprovalHandler | None = None,
        **options: Unpack[ActOptions],
    ) -> ActResult:
        """Makes one action, such as `act("type", ref="e3", text="Zurich")`."""
        return ActResult(self._request("act", _params.one_action(operation, options), on_approval))

    def act_all(
        self,
        actions: Iterable[Action],
        *,
        on_approval: ApprovalHandler | None = None,
        **options: Unpack[TaskOptions],
    ) -> ActResult:
        """Makes actions in order, and stops at the first that is not done."""
        params = {**options, "actions": _params.actions(actions)}
        return ActResult(self._request("act", params, on_approval))

    def start(self, goal: str, **options: Unpack[TaskOptions]) -> Run[Outcome]:
        """As `Engine.start`, from the page that is open."""
        return self._engine.start(goal=goal, **_params.within(self.id, options))

    def run_task(
        self,
        goal: str,
        *,
        on_approval: ApprovalHandler | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[TaskOptions],
    ) -> Outcome:
        """As `Engine.run_task`, from the page that is open."""
        options = _params.within(self.id, options)
        return self._engine.run_task(
            goal=goal, on_approval=on_approval, on_event=on_event, **options
        )

    def _request(
        self, name: str, params: Mapping[str, object], on_approval: ApprovalHandler | None = None
    ) -> dict[str, Any]:
        params = {**params, "session_id": self.id}
        return self._engine.request(f"session.{name}", params, on_approval=on_approval)


def run_task(
    url: FilePath,
    goal: str,
    *,
    on_approval: ApprovalHandler | None = None,
    on_event: EventHandler | None = None,
    **options: Unpack[TaskOptions],
) -> Outcome:
    """Runs one task in a browser of its own. For several tasks, an `Engine` is faster."""
    with Engine() as engine:
        return engine.run_task(url, goal, on_approval=on_approval, on_event=on_event, **options)
