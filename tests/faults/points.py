"""The places where a run can be failed, and the ways to fail it."""

import threading
from collections import Counter
from typing import NamedTuple

# These strike the message, call or write itself; the others strike the run while it is held up.
ERROR, HANG, DISCONNECT = "error", "hang", "disconnect"
CANCEL, CRASH, KILL_BROWSER, KILL_HOST = "cancel", "crashed_tab", "killed_browser", "killed_host"
FAULTS = (ERROR, HANG, DISCONNECT, CANCEL, CRASH, KILL_BROWSER, KILL_HOST)


class Point(NamedTuple):
    """Such as the second "command" called "Input.dispatchMouseEvent"."""

    channel: str
    name: str
    occurrence: int

    def __str__(self):
        return f"{self.channel} {self.name} #{self.occurrence}"

    def admits(self, fault):
        """Neither an event nor a person's answer has a form that means failure."""
        impossible = {"event": (ERROR,), "approval": (ERROR, DISCONNECT)}
        return fault not in impossible.get(self.channel, ())


class Tripwire:
    """Names each point as a run passes it, and sets off `fault` at `target`."""

    def __init__(self, target=None, fault=None, strikes=None):
        self.passed = []
        self.tripped = False
        # What hangs waits for this.
        self.released = threading.Event()
        self._target, self._fault, self._strikes = target, fault, strikes or {}
        self._counts = Counter()
        self._lock = threading.Lock()

    def passing(self, channel, name):
        """The fault that the caller is to play here, if any."""
        with self._lock:
            self._counts[channel, name] += 1
            point = Point(channel, name, self._counts[channel, name])
            self.passed.append(point)
            if point != self._target or self.released.is_set():
                return None
            self.tripped = True
            if self._fault not in self._strikes:
                return self._fault
            self._strikes[self._fault]()
            return None

    def release(self):
        with self._lock:
            self.released.set()
