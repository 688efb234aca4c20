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


def processes_using(folder):
    """The command lines, by process id, of the browsers that have a profile in `folder`."""
    flag = b"--user-data-dir=%b/" % folder
    lines = _read_each(f"/proc/{entry}/cmdline" for entry in os.listdir("/proc") if entry.isdigit())
    return {int(path.split("/")[2]): line for path, line in lines if flag in line}


def children_of(parent):
    """The ids of its children, those that have ended and were not reaped included."""
    lists = _read_each(Path(f"/proc/{parent}/task").glob("*/children"))
    return [int(child) for _, children in lists for child in children.split()]


def exists(process):
    """Also true of one that has ended and was not reaped."""
    return Path(f"/proc/{process}").exists()


def crash_tabs(folder):
    """Kills the renderers of the browser whose profile is in `folder`."""
    for process, line in processes_using(folder).items():
        if b"--type=renderer" in line:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)


def eventually(condition, seconds=20):
    give_up, pause = time.monotonic() + seconds, 0.01
    while not (holds := condition()) and time.monotonic() < give_up:
        time.sleep(pause := min(pause * 1.5, 0.5))
    return holds
