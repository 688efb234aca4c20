"""What the parts share: one Chromium with one set of flags, and each contender's process."""

import contextlib
import json
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import jevbridge
from tests.support import BUILD, Site, clean_environment, new_engine

from . import install
from .table import complain

WORKERS = Path(__file__).parent / "workers"
BROWSERS = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
]

# How a contender reaches its browser is its own affair; every other flag is the same for all.
OWN_FLAGS = ("--user-data-dir", "--remote-debugging", "--no-startup-window")
MORE_FLAGS = [
    "--window-size=1280,800",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
LAUNCHER = """#!/bin/sh
for flag; do
  shift
  case $flag in {own}|about:blank) set -- "$@" "$flag" ;; esac
done
exec {command} "$@"
"""


class WorkerError(Exception):
    pass


def end_group(leader):
    """A distribution's launcher may be a script that passes no signal on to the browser."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()


class Worker:
    """A peer in a process of its own: `call(name, **arguments)` runs one of its functions."""

    def __init__(self, command, environment):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, env=environment, cwd=environment["HOME"], stdin=pipe, stdout=pipe, text=True
        )

    def call(self, name, **arguments):
        """Gives `ms`, as the worker timed it, and the function's `result`."""
        print(
            json.dumps({"name": name, "arguments": arguments}), file=self.process.stdin, flush=True
        )
        reply = json.loads(self.process.stdout.readline() or '{"error": "it has exited"}')
        if "error" in reply:
            raise WorkerError(f"{name}: {reply['error']}")
        return reply

    def close(self):
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()


class AgentBrowser:
    """Calling it runs one command, or several as a batch, in a daemon of its own."""

    def __init__(self, rig):
        self.folder = Path(tempfile.mkdtemp(dir=rig.home))
        self.program = install.agent_browser()
        self.environment = rig.environment(
            AGENT_BROWSER_NO_VERSION_CHECK=1,
            AGENT_BROWSER_SOCKET_DIR=self.folder,
            AGENT_BROWSER_EXECUTABLE_PATH=rig.chromium,
            AGENT_BROWSER_IDLE_TIMEOUT_MS=600_000,
        )

    def __call__(self, *commands):
        finished = subprocess.run(
            [self.program, "batch", "--bail"],
            input=json.dumps(commands),
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        if finished.returncode:
            raise WorkerError(finished.stderr or finished.stdout)
        return finished.stdout

    @property
    def pid(self):
        return int(next(self.folder.glob("*.pid")).read_text())

    def close(self):
        self(["close"])


class Rig:
    """What a part starts through it is closed when that part ends."""

    def __init__(self, only="", alone=False):
        self.only, self.alone = only, alone
        self._folder = tempfile.TemporaryDirectory(prefix="bench", ignore_cleanup_errors=True)
        self.home = Path(self._folder.name)
        self._started = contextlib.ExitStack()
        self._load = os.getloadavg()[0]
        found = filter(None, map(shutil.which, BROWSERS))
        self._browser = os.environ.get("JEVBRIDGE_CHROME_EXECUTABLE") or next(found)
        self.chromium = self._launcher()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._folder.cleanup()

    def part(self):
        return self._started

    def _script(self, name, text):
        path = self.home / name
        path.write_text(text)
        path.chmod(0o755)
        return path

    def _launcher(self):
        """Starts Chromium with the flags that jevbridge chooses, whoever calls it."""
        record = self.home / "flags"
        spy = f'#!/bin/sh\nprintf "%s\\n" "$@" >{record}\nexec {shlex.quote(self._browser)} "$@"\n'
        spying = new_engine(self.home, JEVBRIDGE_CHROME_EXECUTABLE=self._script("spy", spy))
        with spying as engine, Site() as site:
            engine.open(site.url())
        flags = [each for each in record.read_text().splitlines() if not each.startswith(OWN_FLAGS)]
        command = shlex.join([self._browser, *flags, *MORE_FLAGS])
        own = "|".join(f"{flag}*" for flag in OWN_FLAGS)
        return self._script("chromium", LAUNCHER.format(own=own, command=command))

    def conditions(self):
        version = subprocess.run([self._browser, "--version"], capture_output=True, check=True)
        options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
        level = next(each["value"] for each in options if each["name"] == "optimization")
        return {
            "machine": f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}; "
            f"load {self._load:.1f} at the start",
            "browser": f"{version.stdout.decode().strip()} ({Path(self._browser).name})",
            "build": f"-O{level}",
            "peers": "none" if self.alone else ", ".join(install.NPM + install.PYPI),
        }

    def environment(self, **variables):
        return clean_environment(self.home, JEVBRIDGE_CHROME_EXECUTABLE=self.chromium, **variables)

    def closing(self, thing):
        self._started.callback(thing.close)
        return thing

    def site(self):
        return self.closing(Site())

    def engine(self, **variables):
        return self.closing(jevbridge.Engine(environment=self.environment(**variables)))

    def node_worker(self, name):
        """`workers/NAME.mjs`; its `launch` starts its browser."""
        environment = self.environment(BENCH_NODE_MODULES=install.node_modules())
        return self.closing(Worker(["node", WORKERS / f"{name}.mjs"], environment))

    def jev_worker(self, name, **variables):
        command = [install.peers_python(), WORKERS / "jev_peers.py", name]
        return self.closing(Worker(command, self.environment(**variables)))

    def agent_browser(self):
        return self.closing(AgentBrowser(self))

    def debuggable_browser(self):
        """The URL of a new Chromium, for a peer that attaches."""
        profile = Path(tempfile.mkdtemp(dir=self.home))
        flags = ["--remote-debugging-port=0", f"--user-data-dir={profile}", "about:blank"]
        browser = subprocess.Popen(
            [self.chromium, *flags],
            env=self.environment(),
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._started.callback(end_group, browser)
        port = profile / "DevToolsActivePort"
        while not (port.exists() and "\n" in port.read_text()):
            if browser.poll() is not None:
                sys.exit("bench: Chromium did not start")
            time.sleep(0.01)
        return f"http://127.0.0.1:{port.read_text().split()[0]}"

    def chosen(self, contenders):
        """`contenders`, without the peers if they are not wanted."""
        return {
            n: each for n, each in contenders.items() if n.startswith("jevbridge") or not self.alone
        }


def attempt(name, run, *arguments):
    """What `run` gives, or None if its contender fails."""
    try:
        return run(*arguments)
    except WorkerError as error:
        complain(name, "failed:", str(error)[:300])
        return None


def completed(outcome):
    if outcome.status != "completed":
        raise WorkerError(f"{outcome.status}: {outcome.reason}")
