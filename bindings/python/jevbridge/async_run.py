"""A task or request under way, for asyncio."""

from __future__ import annotations

import asyncio
import collections
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from typing import Any

from ._native import NativeRun
from .run import BaseRun, Result
from .types import Approval, Event

AsyncApprovalHandler = Callable[[Approval], bool | Awaitable[bool]]


class AsyncRun(BaseRun[Result]):
    """Await it for the result. Cancelling that task, or leaving its `async with`, cancels it."""

    def __init__(self, native: NativeRun, decode: Callable[[dict[str, Any]], Result]) -> None:
        super().__init__(native, decode)
        self._unread: collections.deque[Event] = collections.deque()
        self._arrival = asyncio.Event()
        self._finished = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(native.descriptor(), self._collect)

    def __await__(self) -> Generator[Any, None, Result]:
        return self.wait().__await__()

    async def __aenter__(self) -> AsyncRun[Result]:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.cancel()
        await self._finished.wait()

    async def events(self) -> AsyncIterator[Event]:
        """The unread events as they happen, up to and including "finished"."""
        while self._unread or not self._finished.is_set():
            if self._unread:
                yield self._unread.popleft()
            else:
                self._arrival.clear()
                await self._until(self._arrival)

    async def wait(self) -> Result:
        await self._until(self._finished)
        return self._decode(self._native.wait(-1) or {})

    async def follow(
        self,
        on_approval: AsyncApprovalHandler | None = None,
        on_event: Callable[[Event], object] | None = None,
    ) -> Result:
        """Waits for the result, calling the handlers, async or not. If one raises, cancels."""
        async with self:
            async for event in self.events():
                if on_event:
                    await _settled(on_event(event))
                if on_approval and event.approval:
                    await self._ask(on_approval, event.approval)
            return await self.wait()

    async def _ask(self, on_approval: AsyncApprovalHandler, approval: Approval) -> None:
        """A question that nobody answers must not outlast the run's deadline."""
        answer = asyncio.ensure_future(_settled(on_approval(approval)))
        end = asyncio.ensure_future(self._finished.wait())
        try:
            await asyncio.wait([answer, end], return_when=asyncio.FIRST_COMPLETED)
            if answer.done():
                self._answer(approval, answer.result())
        finally:
            answer.cancel()
            end.cancel()

    async def _until(self, signal: asyncio.Event) -> None:
        try:
            await signal.wait()
        except asyncio.CancelledError:
            self.cancel()
            raise

    def _collect(self) -> None:
        while raw := self._native.next_event(0):
            self._unread.append(Event(raw))
            self._arrival.set()
            if raw["type"] == "finished":
                self._loop.remove_reader(self._native.descriptor())
                self._finished.set()


async def _settled(value: object) -> object:
    return await value if inspect.isawaitable(value) else value
