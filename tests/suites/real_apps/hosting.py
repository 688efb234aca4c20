"""Installs pinned applications into the cache, and serves them on loopback."""

import contextlib
import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys

from tests.support import CACHE
from tests.support.processes import eventually

FOLDER = CACHE.resolve() / "suites/real_apps"


def _install_once(package, commands):
    folder = FOLDER / package.replace("==", "-").replace("=", "-")
    FOLDER.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            shutil.rmtree(folder, ignore_errors=True)
            for command in commands(folder):
                subprocess.run(command, check=True, stdout=2)
            (folder / "installed").touch()
    return folder / "bin"


def conda_install(*packages):
    """Installs pinned packages ("name=1.2.3") from conda-forge, and gives their bin folder."""
    create = ["micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge", "-p"]
    return _install_once(packages[0], lambda folder: [[*create, folder, *packages]])


def pip_install(*packages):
    """Installs pinned packages ("name==1.2.3") in their own environment; gives its bin folder."""
    return _install_once(
        packages[0],
        lambda folder: [
            [sys.executable, "-m", "venv", folder],
            [folder / "bin/pip", "install", "-q", "--no-compile", *packages],
        ],
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _options(folder, env, options):
    """An application gets none of the developer's variables, and `folder` as its home."""
    bare = {"PATH": os.environ["PATH"], "HOME": folder, "LANG": "C.UTF-8", "TZ": "UTC"}
    env = {name: str(text) for name, text in (bare | (env or {})).items()}
    return {"cwd": folder, "env": env, "stdin": subprocess.DEVNULL} | options


def unprivileged(folder):
    """Options for `run` and `serve`, for an application that refuses root."""
    if os.geteuid() != 0:
        return {}
    shutil.chown(folder, "nobody", "nogroup")
    return {"user": "nobody", "group": "nogroup", "extra_groups": []}


def run(command, folder, env=None, **options):
    """Runs a command that sets the application up, and gives its output."""
    command = list(map(str, command))
    return subprocess.check_output(command, text=True, **_options(folder, env, options))


@contextlib.contextmanager
def serve(command, folder, port, env=None, **options):
    """Gives the URL once the port listens. Afterwards, ends the server and its children."""
    log = folder / "server.log"
    with open(log, "ab") as output:
        options |= {"stdout": output, "stderr": output, "start_new_session": True}
        server = subprocess.Popen(list(map(str, command)), **_options(folder, env, options))
    try:
        eventually(lambda: server.poll() is not None or listens(port), seconds=300)
        if not listens(port):
            raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-3000:]}")
        yield f"http://127.0.0.1:{port}"
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
