"""The fixtures `steps` and `jevbridge_engine`, which pytest finds once the package is installed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from .engine import Engine
from .types import FilePath, Outcome


@pytest.fixture(scope="session")
def jevbridge_engine() -> Iterator[Engine]:
    """One browser for all tests; each task has a fresh context in it."""
    with Engine() as engine:
        yield engine


@pytest.fixture
def steps(
    jevbridge_engine: Engine, request: pytest.FixtureRequest, tmp_path: Path
) -> Callable[..., Outcome]:
    """Runs a goal, or a .steps file beside the test, and fails the test unless it completes."""

    def run(goal: FilePath, **task: Any) -> Outcome:
        __tracebackhide__ = True
        is_file = isinstance(goal, os.PathLike) or goal.lower().endswith(".steps")
        task["steps_file" if is_file else "goal"] = request.path.parent / goal if is_file else goal
        tasks: list[Any] = [task]
        (outcome,) = jevbridge_engine.run_batch(tasks, no_ledger=True, report_dir=tmp_path).outcomes
        if outcome.status != "completed":
            pytest.fail(_explained(outcome))
        return outcome

    return run


def _explained(outcome: Outcome) -> str:
    place = ":".join(str(part) for part in (outcome.file, outcome.line) if part)
    lines = [f"{place or outcome.status}: {outcome.reason}"]
    lines += [f"page: {outcome.title} {outcome.final_url}"] * bool(outcome.final_url)
    for problem in outcome.problems:
        lines.append(f"the page's {problem.kind}: {problem.text}")
        lines += (f"  {line}" for line in (problem.stack or problem.body or "").splitlines()[:4])
    lines += [f"report: {outcome.report}"] * bool(outcome.report) + [f"next: {outcome.next}"]
    # A page's text must not drive the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
