"""A task or request under way, for blocking code."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from ._native import NativeRun
from .errors import Error, TimedOutError, UsageError
from .types import Approval, Event

Result = TypeVar("Result")
ApprovalHandler = Callable[[Approval], bool]
EventHandler = Callable[[Event], object]

# Python handles Ctrl-C only between calls into C. A result or event ends a slice at once.
_SLICE_MS = 50


class BaseRun(Generic[Result]):
    def __init__(self, native: NativeRun, decode: Callable[[dict[str, Any]], Result]) -> None:
        self._native = native
        self._decode = decode

    def approve(self, approval_id: str, approved: bool = True) -> None:
        """Answers an "approval" event. Raises UsageError if it is unknown, answered or expired."""
        self._native.approve(approval_id, approved)

    def cancel(self) -> None:
        """Asks the run to stop, and returns at once."""
        self._native.cancel()

    def _answer(self, approval: Approval, answer: object) -> None:
        # Truthiness would let "no", or a coroutine that nobody awaited, approve a purchase.
        if answer is not None and not isinstance(answer, bool):
            raise UsageError(f"on_approval must return True or False, not {type(answer).__name__}")
        # An answer that comes too late approves nothing, and the outcome says so.
        with contextlib.suppress(UsageError):
            self.approve(approval.approval_id, answer is True)


class Run(BaseRun[Result]):
    """Dropping it, leaving its `with` block or pressing Ctrl-C while it waits cancels it."""

    def __enter__(self) -> Run[Result]:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def events(self) -> Iterator[Event]:
        """The unread events as they happen, up to and including "finished"."""
        over = False
        while (raw := self._slice(self._native.next_event, _SLICE_MS)) or not over:
            if raw is None:
                # Another reader may have taken "finished".
                over = self._has_finished()
                continue
            yield Event(raw)
            if raw["type"] == "finished":
                return

    def wait(self, timeout: float | None = None) -> Result:
        """The result. After `timeout` seconds it raises TimedOutError, and the run goes on."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while True:
            left_ms = math.ceil(max(0, min(_SLICE_MS, (deadline - time.monotonic()) * 1000)))
            if (raw := self._slice(self._native.wait, left_ms)) is not None:
                return self._decode(raw)
            if not left_ms:
                raise TimedOutError(f"the run has not finished after {timeout} s")

    def follow(
        self, on_approval: ApprovalHandler | None = None, on_event: EventHandler | None = None
    ) -> Result:
        """Waits for the result, calling the handlers on this thread. If one raises, cancels."""
        with self:
            for event in self.events() if on_approval or on_event else ():
                if on_event:
                    on_event(event)
                if on_approval and event.approval:
                    self._answer(event.approval, on_approval(event.approval))
            return self.wait()

    def _slice(
        self, read: Callable[[int], dict[str, Any] | None], timeout_ms: int
    ) -> dict[str, Any] | None:
        try:
            return read(timeout_ms)
        except KeyboardInterrupt:
            self.cancel()
            raise

    def _has_finished(self) -> bool:
        try:
            return self._native.wait(0) is not None
        except Error:
            return True

    def _stop(self) -> None:
        self.cancel()
        with contextlib.suppress(Error):
            self.wait()
