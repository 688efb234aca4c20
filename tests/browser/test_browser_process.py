"""The life of the browser that an engine launches."""

import os
import signal
import subprocess
import threading

import pytest

import jevbridge
from tests.faults.relay import real_browser
from tests.support import clean_environment, new_engine, program
from tests.support.processes import eventually, exists, processes_in, processes_using

PAGE = "<h1>Hello</h1><script>fetch('/loaded')</script>"


def browser_using(folder):
    """Its id, which is also that of its process group."""
    return next(each for each in processes_using(folder) if each == os.getpgid(each))


def test_the_browser_dies_with_a_killed_host_and_the_next_launch_cleans_up(
    home, scratch, site, own_engine
):
    url = site.page("/", PAGE)
    command = [program("jevbridge"), "run", "--url", url, "--goal", 'wait for "Never"']
    with subprocess.Popen(command, env=clean_environment(home, TMPDIR=str(scratch))) as host:
        site.wait_for("/loaded")
        group = browser_using(scratch)
        host.kill()
    assert eventually(lambda: not processes_in(group))
    assert list(scratch.iterdir())

    assert own_engine.run_task(url=url, goal='expect "Hello"').status == "completed"
    own_engine.close()
    assert list(scratch.iterdir()) == []
    assert eventually(lambda: not processes_using(scratch))


def test_a_killed_browser_fails_its_run_and_the_engine_serves_the_next(own_engine, scratch, site):
    url = site.page("/", PAGE)
    run = own_engine.start(url=url, goal='wait for "Never"', step_timeout_ms=60_000)
    site.wait_for("/loaded")
    browser = browser_using(scratch)
    os.killpg(browser, signal.SIGKILL)
    outcome = run.wait()
    assert outcome.status == "error"
    assert "browser" in outcome.error
    assert eventually(lambda: not exists(browser) and not list(scratch.iterdir()))
    assert own_engine.run_task(url=url, goal='expect "Hello"').status == "completed"


def test_the_browser_outlives_the_thread_that_first_used_it(own_engine, site):
    opened = []
    thread = threading.Thread(target=lambda: opened.append(own_engine.open(site.page("/", PAGE))))
    thread.start()
    thread.join()
    assert "Hello" in opened[0].observe().text


def test_a_browser_that_writes_much_to_its_stderr_goes_on(make_engine, tmp_path, site):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nhead -c 1000000 /dev/zero >&2\nexec {real_browser()} "$@"\n')
    browser.chmod(0o755)
    engine = make_engine(JEVBRIDGE_CHROME_EXECUTABLE=browser)
    assert engine.run_task(url=site.url("/"), goal='expect "ok"').status == "completed"


def test_the_browsers_log_keeps_nothing_of_a_page(own_engine, scratch, site):
    url = site.page("/", "<script>console.error('Private words')</script>ok")
    assert own_engine.run_task(url=url, goal='expect "ok"').status == "completed"
    (log,) = scratch.glob("*/browser.log")
    assert "Private words" not in log.read_text()


def test_a_temporary_folder_with_too_long_a_path_is_explained(home, scratch, site):
    (folder := scratch / ("long" * 25)).mkdir()
    whole_browser = {"TMPDIR": folder, "JEVBRIDGE_CHROME_ARGS": "--mute-audio"}
    with jevbridge.Engine(environment=clean_environment(home, **whole_browser)) as engine:
        assert "Set TMPDIR" in engine.run_task(url=site.url("/"), goal='expect "ok"').error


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
