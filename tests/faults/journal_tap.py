"""Answers `journal_shim.c`, and so decides the fate of each write to an audit log."""

import re
import subprocess
import time
from pathlib import Path

from .points import DISCONNECT, ERROR, HANG

GO_ON, WRITE_HALF, FAIL = b"g", b"h", b"f"


def build_shim(folder):
    shim = folder / "journal_shim.so"
    source = Path(__file__).with_name("journal_shim.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source], check=True)
    return shim


class JournalTap:
    """An error tears one record, a disconnect fails all from there on, and a hang lasts `stall`
    seconds."""

    def __init__(self, passing, stall=0):
        self.lost = False
        self.stalled = 0
        self._passing, self._stall = passing, stall
        self._torn = False

    def answer(self, start):
        if self._torn or self.lost:
            self._torn = False
            return FAIL
        record = re.search(rb'"type":"(\w+)"', start)
        fault = self._passing("journal", record[1].decode() if record else "flush")
        if fault == ERROR:
            self._torn = bool(record)
            return WRITE_HALF
        if fault == HANG:
            self.stalled = self._stall
            time.sleep(self._stall)
        self.lost = fault == DISCONNECT
        return FAIL if self.lost else GO_ON
