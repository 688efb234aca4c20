"""The engine and its sessions, for asyncio. Each call is that of its blocking namesake."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _params
from .async_run import AsyncApprovalHandler, AsyncRun
from .engine import BaseEngine
from .run import EventHandler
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


class AsyncEngine(BaseEngine):
    """Owns the browsers, and serves any number of runs at once, with no thread for each."""

    async def __aenter__(self) -> AsyncEngine:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await asyncio.to_thread(self._native.close)

    def start(
        self, url: FilePath | None = None, goal: str | None = None, **options: Unpack[TaskOptions]
    ) -> AsyncRun[Outcome]:
        task = _params.call(options, None, url=url, goal=goal)
        return AsyncRun(self._native.run_task(task), Outcome)

    async def run_task(
        self,
        url: FilePath | None = None,
        goal: str | None = None,
        *,
        on_approval: AsyncApprovalHandler | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[TaskOptions],
    ) -> Outcome:
        task = _params.call(options, on_approval, url=url, goal=goal)
        return await AsyncRun(self._native.run_task(task), Outcome).follow(on_approval, on_event)

    async def open(self, url: FilePath, **options: Unpack[TaskOptions]) -> AsyncSession:
        opened = await self.request("session.open", _params.call(options, None, url=url))
        return AsyncSession(self, Opened(opened))

    async def run_batch(
        self,
        tasks: Iterable[Task] | FilePath,
        *,
        on_event: EventHandler | None = None,
        **options: Unpack[BatchOptions],
    ) -> BatchResult:
        started = self._native.request("batch", _params.batch(tasks, options))
        return await AsyncRun(started, BatchResult).follow(None, on_event)

    async def report(self, audit_log: FilePath) -> str:
        return str((await self.request("report", {"path": audit_log}))["html"])

    async def request(
        self,
        method: str,
        params: Mapping[str, object] | None = None,
        *,
        on_approval: AsyncApprovalHandler | None = None,
    ) -> dict[str, Any]:
        started = self._native.request(method, _params.call(params or {}, on_approval))
        return await AsyncRun(started, dict).follow(on_approval)


class AsyncSession:
    """Open tabs under direct control."""

    def __init__(self, engine: AsyncEngine, opened: Opened) -> None:
        self._engine = engine
        self.opened = opened
        self.id = opened.session_id

    async def __aenter__(self) -> AsyncSession:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if not self._engine.closed:
            await self._request("close", {})

    async def observe(self) -> Observation:
        return Observation(await self._request("observe", {}))

    async def read(
        self, *, offset: int | None = None, limit: int | None = None, search: str | None = None
    ) -> Reading:
        params = {"offset": offset, "limit": limit, "search": search}
        return Reading(await self._request("read", params))

    async def screenshot(self, format: Literal["png", "jpeg"] = "png") -> bytes:
        return base64.b64decode((await self._request("screenshot", {"format": format}))["data"])

    async def act(
        self,
        operation: Operation,
        *,
        on_approval: AsyncApprovalHandler | None = None,
        **options: Unpack[ActOptions],
    ) -> ActResult:
        params = _params.one_action(operation, options)
        return ActResult(await self._request("act", params, on_approval))

    async def act_all(
        self,
        actions: Iterable[Action],
        *,
        on_approval: AsyncApprovalHandler | None = None,
        **options: Unpack[TaskOptions],
    ) -> ActResult:
        params = {**options, "actions": _params.actions(actions)}
        return ActResult(await self._request("act", params, on_approval))

    def start(self, goal: str, **options: Unpack[TaskOptions]) -> AsyncRun[Outcome]:
        return self._engine.start(goal=goal, **_params.within(self.id, options))

    async def run_task(
        self,
        goal: str,
        *,
        on_approval: AsyncApprovalHandler | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[TaskOptions],
    ) -> Outcome:
        options = _params.within(self.id, options)
        return await self._engine.run_task(
            goal=goal, on_approval=on_approval, on_event=on_event, **options
        )

    async def _request(
        self,
        name: str,
        params: Mapping[str, object],
        on_approval: AsyncApprovalHandler | None = None,
    ) -> dict[str, Any]:
        params = {**params, "session_id": self.id}
        return await self._engine.request(f"session.{name}", params, on_approval=on_approval)


async def run_task_async(
    url: FilePath,
    goal: str,
    *,
    on_approval: AsyncApprovalHandler | None = None,
    on_event: EventHandler | None = None,
    **options: Unpack[TaskOptions],
) -> Outcome:
    """Runs one task in a browser of its own. For several tasks, an `AsyncEngine` is faster."""
    async with AsyncEngine() as engine:
        return await engine.run_task(
            url, goal, on_approval=on_approval, on_event=on_event, **options
        )
