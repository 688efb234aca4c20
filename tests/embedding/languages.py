"""Runs scenarios through each language's driver, for the tests and the benchmark.

A driver reads a JSON list of `{"caller", "tasks"}` from the file that it is given. It starts each
entry's tasks at once on one engine, acts as `caller` says, and prints a line for each task: its
status, or the kind of its error, and the microseconds since the entry began.
"""

import fcntl
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support import BUILD, CACHE, ROOT, clean_environment, python_environment

DRIVERS = Path(__file__).parent / "drivers"
LANGUAGES = ("c", "cpp", "python", "asyncio", "node", "rust")
THIS_RUN = os.environ.get("PYTEST_XDIST_TESTRUNUID") or os.urandom(8).hex()


def build_once(name, *command):
    """Runs a build command once for all the workers of a test run."""
    with open(BUILD / f"{name}.stamp", "a+") as stamp:
        fcntl.flock(stamp, fcntl.LOCK_EX)
        stamp.seek(0)
        if stamp.read() != THIS_RUN:
            subprocess.run(command, check=True, stdout=2)
            stamp.truncate(0)
            stamp.write(THIS_RUN)


def build_node():
    build_once("node", "node", ROOT / "bindings/node/build.cjs")


def driver(language):
    if language == "node":
        build_node()
        return ["node", DRIVERS / "driver.mjs"]
    if language == "rust":
        folders = ["--manifest-path", DRIVERS / "rust/Cargo.toml", "--target-dir", CACHE / "cargo"]
        build_once("rust", "cargo", "build", "--quiet", *folders)
        return [CACHE / "cargo/debug/driver"]
    if language in ("python", "asyncio"):
        return [sys.executable, DRIVERS / f"driver_{language}.py"]
    return [BUILD / f"tests/embedding/driver-{language}"]


def play(language, entries, home):
    """Gives (ending, milliseconds) for each task, in order."""
    script = home / "scenarios.json"
    script.write_text(json.dumps(entries))
    environment = python_environment if language in ("python", "asyncio") else clean_environment
    command = [*driver(language), script]
    done = subprocess.run(command, env=environment(home), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), f"{done.returncode}: {done.stderr}"
    lines = (line.split() for line in done.stdout.splitlines())
    return [(ending, int(microseconds) / 1000) for ending, microseconds in lines]
