"""Chromium sends what is paused when its client goes, so each way of going is tried on a held
write, in a browser of ours and in one that outlives us."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.gate import routes
from tests.guard.chromium import users_chromium
from tests.support import python_environment

from .host import Host

# For every route's write to be paused, and for one that was let go to arrive.
PAUSE_SECONDS = 0.7


@pytest.fixture(params=["launched", "attached"])
def environment(request, home):
    if request.param == "launched":
        yield python_environment(home)
        return
    (home / "chromium").mkdir()
    with users_chromium(home / "chromium") as browser:
        yield python_environment(home, JEVBRIDGE_CDP_URL=browser.url)


def test_no_fault_lets_a_held_write_out(environment, site):
    url = routes.serve(site, *(route for route in routes.ROUTES if route != "timer"))
    task = {"url": url, "goal": routes.CLICK, "ask_approval": True, "timeout_ms": 60_000}
    faults = {
        "silence": (lambda _: None, {"approval_timeout_ms": int(PAUSE_SECONDS * 1000)}),
        "cancel": (Host.cancel, {}),
        "killed host": (Host.kill, {}),
    }
    ends = {}
    with contextlib.closing(Host(environment)) as host:
        for name, (strike, keys) in faults.items():
            outcome = host.run(
                task | keys, lambda _, strike=strike: time.sleep(PAUSE_SECONDS) or strike(host)
            )
            ends[name] = (outcome and outcome["status"], len(site.received("/write")))
    time.sleep(PAUSE_SECONDS)
    assert ends == {
        "silence": ("stopped_by_approval", 0),
        "cancel": ("cancelled", 0),
        "killed host": (None, 0),
    }
    assert site.received("/write") == []


def test_a_write_whose_cause_is_not_yet_known_dies_with_the_host(environment, site):
    # A page tells of its requests only when its script returns.
    code = f"{routes.POST}; fetch('/sent'); for (const at = Date.now(); Date.now() < at + 2000; );"
    url = site.page("/", f'<button onclick="{code}">{routes.LABEL}</button>')
    task = {"url": url, "goal": routes.CLICK, "ask_approval": True, "timeout_ms": 60_000}
    with ThreadPoolExecutor() as pool, contextlib.closing(Host(environment)) as host:
        run = pool.submit(host.run, task, lambda _: False)
        site.wait_for("/sent", timeout=60)
        time.sleep(PAUSE_SECONDS / 2)
        host.kill()
        assert run.result() is None
    time.sleep(PAUSE_SECONDS)
    assert site.received("/write") == []
