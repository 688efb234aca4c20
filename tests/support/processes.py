"""The processes that a test's engine has started."""

import contextlib
import os
import signal
import time
from pathlib import Path


def _read_each(paths):
    for path in paths:
        with contextlib.suppress(OSError), open(path, "rb") as file:
            yield path, file.read()


def _running():
    """The id, group and command line of each process that has not ended."""
    lines = _read_each(f"/proc/{entry}/cmdline" for entry in os.listdir("/proc") if entry.isdigit())
    for path, line in lines:
        process = int(path.split("/")[2])
        with contextlib.suppress(ProcessLookupError):
            if line:
                yield process, os.getpgid(process), line


def processes_in(group):
    return [process for process, its_group, _ in _running() if its_group == group]


def processes_using(folder):
    """The command lines, by process id, of the browsers that have a profile in `folder`, and of
    their helpers, which need not name it."""
    running = list(_running())
    groups = {group for _, group, line in running if b"--user-data-dir=%b/" % folder in line}
    return {process: line for process, group, line in running if group in groups}


def renderers_using(folder):
    return [each for each, line in processes_using(folder).items() if b"--type=renderer" in line]


def children_of(parent):
    """The ids of its children, those that have ended and were not reaped included."""
    lists = _read_each(Path(f"/proc/{parent}/task").glob("*/children"))
    return [int(child) for _, children in lists for child in children.split()]


def exists(process):
    """Also true of one that has ended and was not reaped."""
    return Path(f"/proc/{process}").exists()


def crash_tabs(folder):
    for process in renderers_using(folder):
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


def eventually(condition, seconds=20):
    give_up, pause = time.monotonic() + seconds, 0.01
    while not (holds := condition()) and time.monotonic() < give_up:
        time.sleep(pause := min(pause * 1.5, 0.5))
    return holds
