"""Give it a URL and a goal; it drives Chromium there, and reports success only on evidence.

outcome = jevbridge.run_task(url="https://example.com", goal='expect "Example Domain"')
"""

from .async_engine import AsyncEngine, AsyncSession, run_task_async
from .async_run import AsyncRun
from .engine import Engine, Session, run_task
from .errors import CancelledError, Error, RunError, SetupError, TimedOutError, UsageError
from .run import Run
from .types import (
    Action,
    ActResult,
    Approval,
    BatchResult,
    Control,
    Event,
    HistoryEntry,
    Observation,
    Outcome,
    Reading,
    Status,
    Task,
    TaskOptions,
    Verifier,
)

__all__ = [
    "ActResult",
    "Action",
    "Approval",
    "AsyncEngine",
    "AsyncRun",
    "AsyncSession",
    "BatchResult",
    "CancelledError",
    "Control",
    "Engine",
    "Error",
    "Event",
    "HistoryEntry",
    "Observation",
    "Outcome",
    "Reading",
    "Run",
    "RunError",
    "Session",
    "SetupError",
    "Status",
    "Task",
    "TaskOptions",
    "TimedOutError",
    "UsageError",
    "Verifier",
    "run_task",
    "run_task_async",
]
