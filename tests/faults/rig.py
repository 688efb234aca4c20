"""One host with a tap on all that it talks to: browser, model, disk, shop and person."""

import contextlib
import os
import signal
import socketserver
import tempfile
import threading
from pathlib import Path

from tests.standin import ModelServer, SystemOne
from tests.support import Response, python_environment
from tests.support.processes import crash_tabs

from . import purchase
from .host import Host
from .journal_tap import JournalTap, build_shim
from .points import CANCEL, CRASH, DISCONNECT, ERROR, HANG, KILL_BROWSER, KILL_HOST, Tripwire
from .relay import Relay, write_wrapper

CLEANUP_SECONDS = 2


class Rig:
    def __init__(self):
        self._parts = contextlib.ExitStack()
        # Short, because sockets are named by paths in it.
        home = Path(self._parts.enter_context(tempfile.TemporaryDirectory()))
        self.scratch, self.workspace = home / "tmp", home / "workspace"
        self.scratch.mkdir()
        self.relay = None
        self.arm()

        model = SystemOne(self._parts.enter_context(ModelServer()))
        model.knows(purchase.SOLUTION)
        model.always(lambda _: self.serve("model", "call"))
        self._listen(home / "relay", self._relay)
        self._listen(home / "journal", lambda shim: shim.send(self.journal.answer(shim.recv(100))))
        self._environment = python_environment(
            home,
            TMPDIR=self.scratch,
            JOURNAL_TAP=home / "journal",
            JEVBRIDGE_CHROME_EXECUTABLE=write_wrapper(home / "browser", home / "relay"),
            JEVBRIDGE_WORKSPACE=self.workspace,
            JEVBRIDGE_CLEANUP_MS=CLEANUP_SECONDS * 1000,
            **model.settings,
        )
        self._environment["LD_PRELOAD"] += f" {build_shim(home)}"
        self.start_host()
        self._parts.callback(lambda: self.host.close())

    def close(self):
        self.tripwire.release()
        self._parts.close()

    def start_host(self):
        self.host = Host(self._environment)

    def arm(self, point=None, fault=None, stall=0):
        """Starts counting points afresh. A write that hangs does so for `stall` seconds."""
        strikes = {
            CANCEL: lambda: self.host.cancel(),
            CRASH: lambda: crash_tabs(self.scratch),
            KILL_BROWSER: lambda: os.killpg(self.relay.process, signal.SIGKILL),
            KILL_HOST: lambda: self.host.kill(),
        }
        self.tripwire = Tripwire(point, fault, strikes)
        self.journal = JournalTap(self.tripwire.passing, stall)

    def serve(self, channel, name):
        """Plays a server's fault: gives the response that replaces the right one, if any."""
        tripwire = self.tripwire
        fault = tripwire.passing(channel, name)
        if fault == HANG:
            tripwire.released.wait()
        if fault in (HANG, DISCONNECT):
            raise ConnectionResetError
        return Response("Out of order", 500) if fault == ERROR else None

    def _relay(self, wrapper):
        self.relay = relay = Relay(wrapper, lambda *point: self.tripwire.passing(*point))
        relay.carry()

    def _listen(self, address, handle):
        def serve(connection, *_):
            with contextlib.suppress(BrokenPipeError):
                handle(connection)

        server = socketserver.ThreadingUnixStreamServer(str(address), serve)
        server.daemon_threads, server.block_on_close = True, False
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        self._parts.enter_context(server)
        self._parts.callback(server.shutdown)
