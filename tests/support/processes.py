"""The processes that a test's engine has started."""

import contextlib
import glob
import os
import signal
import time
from pathlib import Path


def _read_each(paths):
    for path in paths:
        with contextlib.suppress(OSError), open(path, "rb") as file:
            yield path, file.read()


def _command_lines(processes):
    """Of those that have not ended."""
    lines = _read_each(f"/proc/{process}/cmdline" for process in processes)
    return {int(path.split("/")[2]): line for path, line in lines if line}


def _running():
    return _command_lines(filter(str.isdigit, os.listdir("/proc")))


def processes_in(group):
    found = []
    for process in _running():
        with contextlib.suppress(ProcessLookupError):
            if os.getpgid(process) == group:
                found.append(process)
    return found


def processes_using(folder):
    """The command lines, by process id, of the browsers that have a profile in `folder`, and of
    their helpers, which need not name it."""
    flag = b"--user-data-dir=%b/" % folder
    named = [process for process, line in _running().items() if flag in line]
    return _command_lines({*named, *(each for one in named for each in descendants_of(one))})


def renderers_using(folder):
    return [each for each, line in processes_using(folder).items() if b"--type=renderer" in line]


def children_of(parent):
    """The ids of its children, those that have ended and were not reaped included."""
    lists = _read_each(glob.glob(f"/proc/{parent}/task/*/children"))
    return [int(child) for _, children in lists for child in children.split()]


def descendants_of(parent):
    for child in children_of(parent):
        yield child
        yield from descendants_of(child)


def exists(process):
    """Also true of one that has ended and was not reaped."""
    return Path(f"/proc/{process}").exists()


def crash_tabs(folder):
    for process in renderers_using(folder):
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


def eventually(condition, seconds=30):
    give_up, pause = time.monotonic() + seconds, 0.01
    while not (holds := condition()) and time.monotonic() < give_up:
        time.sleep(pause := min(pause * 1.5, 0.5))
    return holds
