"""The life of the browser that an engine launches."""

import os
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest

import jevbridge
from tests.support import clean_environment, new_engine, program

PAGE = "<h1>Hello</h1><script>fetch('/loaded')</script>"


def processes_using(folder):
    """The ids of the processes that were started with a profile in `folder`."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if f"--user-data-dir={folder}".encode() in (entry / "cmdline").read_bytes():
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def eventually(condition):
    give_up = time.monotonic() + 20
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.02)
    return condition()


@pytest.fixture
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("t")


@pytest.fixture
def own_engine(home, scratch):
    with jevbridge.Engine(environment=clean_environment(home, TMPDIR=str(scratch))) as engine:
        yield engine


def test_the_browser_dies_with_a_killed_host_and_the_next_launch_cleans_up(
    home, scratch, site, own_engine
):
    url = site.page("/", PAGE)
    command = [program("jevbridge"), "run", "--url", url, "--goal", 'wait for "Never"']
    with subprocess.Popen(command, env=clean_environment(home, TMPDIR=str(scratch))) as host:
        site.wait_for("/loaded")
        assert processes_using(scratch)
        host.kill()
    assert eventually(lambda: not processes_using(scratch))
    assert list(scratch.iterdir())

    assert own_engine.run_task(url=url, goal='expect "Hello"').status == "completed"
    own_engine.close()
    assert list(scratch.iterdir()) == []
    assert eventually(lambda: not processes_using(scratch))


def test_a_killed_browser_fails_its_run_and_the_engine_serves_the_next(own_engine, scratch, site):
    url = site.page("/", PAGE)
    run = own_engine.start(url=url, goal='wait for "Never"', step_timeout_ms=60_000)
    site.wait_for("/loaded")
    os.killpg(
        os.getpgid(min(processes_using(scratch), key=lambda id: id != os.getpgid(id))),
        signal.SIGKILL,
    )
    outcome = run.wait()
    assert outcome.status == "error"
    assert "browser" in outcome.error
    assert own_engine.run_task(url=url, goal='expect "Hello"').status == "completed"


def test_the_browser_outlives_the_thread_that_first_used_it(own_engine, site):
    opened = []
    thread = threading.Thread(target=lambda: opened.append(own_engine.open(site.page("/", PAGE))))
    thread.start()
    thread.join()
    assert "Hello" in opened[0].observe().text


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("head -c 200000 /dev/zero | tr '\\0' x >&2; printf '\\nno fonts\\n' >&2", "no fonts"),
        ("echo 'No usable sandbox!' >&2", "JEVBRIDGE_SANDBOX=off"),
    ],
)
def test_a_browser_that_cannot_start_is_explained(home, tmp_path, site, script, cause):
    browser = tmp_path / "browser"
    browser.write_text(f"#!/bin/sh\n{script}\nexit 1\n")
    browser.chmod(0o755)
    with new_engine(home, JEVBRIDGE_CHROME_EXECUTABLE=str(browser)) as engine:
        outcome = engine.run_task(url=site.url("/"), goal='expect "ok"')
    assert (outcome.status, outcome.error_kind) == ("error", "environment")
    assert cause in outcome.error
