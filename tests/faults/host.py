"""The process that embeds the engine, which a fault may kill."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path


class Host:
    def __init__(self, environment):
        command = [sys.executable, Path(__file__).with_name("host_main.py")]
        self._process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.id = self._process.pid
        self._news = queue.SimpleQueue()
        self._cancelled = threading.Semaphore(0)
        threading.Thread(target=self._listen, daemon=True).start()

    def run(self, task, approves=lambda _: True):
        """The outcome, or None if the host died first."""
        self._order("start", task)
        while news := self._news.get(timeout=task["timeout_ms"] / 1000 + 60):
            kind, content = news
            if kind == "outcome":
                return content
            approval_id, risk_kind = content
            if approves(risk_kind):
                self._order("approve", approval_id)
        return None

    def cancel(self):
        self._order("cancel")
        assert self._cancelled.acquire(timeout=60)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def close(self):
        """Has it close its engine, and gives its exit status."""
        self._process.stdin.close()
        try:
            return self._process.wait(timeout=60)
        finally:
            self.kill()

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.id}/fd"))

    def _order(self, order, content=None):
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps([order, content]).encode() + b"\n")

    def _listen(self):
        with open(self._process.stdout.fileno(), "rb", closefd=False) as lines:
            for kind, content in (json.loads(line) for line in lines if line.endswith(b"\n")):
                if kind == "cancelled":
                    self._cancelled.release()
                else:
                    self._news.put((kind, content))
        self._process.stdout.close()
        self._news.put(None)
