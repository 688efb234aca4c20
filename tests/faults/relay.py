"""Stands between an engine and its real browser, and sees each DevTools message."""

import contextlib
import itertools
import json
import os
import queue
import select
import shlex
import shutil
import signal
import socket
import sys
from pathlib import Path

from .points import DISCONNECT, ERROR, HANG

# Above any id of the engine's.
FIRST_OWN_ID = 1 << 30


def real_browser():
    names = (os.getenv("JEVBRIDGE_CHROME_EXECUTABLE", ""), "chromium-headless-shell", "chromium")
    return next(filter(None, map(shutil.which, names)))


def write_wrapper(path, address):
    """Makes `path` a browser for JEVBRIDGE_CHROME_EXECUTABLE that connects to `address`."""
    script = Path(__file__).with_name("browser_wrapper.py")
    command = shlex.join([sys.executable, "-IS", str(script), str(address), real_browser()])
    path.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    path.chmod(0o755)
    return path


class Relay:
    """One browser's connection. `passing(channel, name)` gives the fault for each message."""

    def __init__(self, wrapper, passing):
        process, descriptors, *_ = socket.recv_fds(wrapper, 32, 2)
        self.process = int(process)
        self.hung = self.ended = False
        self._engine, self._browser = (socket.socket(fileno=each) for each in descriptors)
        self._passing = passing
        self._methods = {}
        self._own_ids = itertools.count(FIRST_OWN_ID)
        self._own_replies = queue.SimpleQueue()

    def carry(self):
        """Until either side hangs up."""
        unfinished = {self._engine: b"", self._browser: b""}
        with self._engine, self._browser, contextlib.suppress(OSError):
            while data := (source := select.select(list(unfinished), [], [])[0][0]).recv(1 << 20):
                *messages, unfinished[source] = (unfinished[source] + data).split(b"\0")
                for message in messages:
                    self._pass_on(message, source is self._engine)
        self.ended = True
        self._own_replies.put(None)

    def contexts(self):
        """How many browser contexts exist; none in a browser that hangs or has gone."""
        if self.hung or self.ended:
            return 0
        question = {"id": next(self._own_ids), "method": "Target.getBrowserContexts"}
        with contextlib.suppress(OSError):
            self._browser.sendall(json.dumps(question).encode() + b"\0")
        reply = self._own_replies.get(timeout=60)
        return len(reply["result"]["browserContextIds"]) if reply else 0

    def _pass_on(self, text, from_engine):
        if self.hung:
            return
        message = json.loads(text)
        if message.get("id", 0) >= FIRST_OWN_ID:
            self._own_replies.put(message)
            return
        if from_engine:
            self._methods[message["id"]] = message["method"]
            fault = self._passing("command", message["method"])
        elif "id" in message:
            fault = self._passing("reply", self._methods.pop(message["id"]))
        else:
            fault = self._passing("event", message["method"])

        if fault == DISCONNECT:
            raise ConnectionResetError
        if fault == HANG:
            # For good, so it does not even exit when its pipe closes.
            self.hung = True
            self._own_replies.put(None)
            os.killpg(self.process, signal.SIGSTOP)
        elif fault == ERROR:
            # A command is not carried out; a reply denies one that was.
            refusal = {key: message[key] for key in ("id", "sessionId") if key in message}
            refusal["error"] = {"code": -32000, "message": "Internal error"}
            self._engine.sendall(json.dumps(refusal).encode() + b"\0")
        else:
            (self._browser if from_engine else self._engine).sendall(text + b"\0")
