"""A tab that is made ahead, or handed on, carries nothing from one task to the next."""

import os
import signal
import threading
import time

import pytest

from tests.browser.stepping import page, said
from tests.support import Response
from tests.support.processes import crash_tabs, eventually, renderers_using

KEEPER = """<button id=keep>Keep</button><p id=out></p><script>
  indexedDB.databases().then((bases) => {
    const kept = [document.cookie, localStorage.a, sessionStorage.a, name, bases[0]?.name];
    say(`${kept.join('')}|${history.length}|${navigator.userAgent == 'Odd'}`);
  });
  keep.onclick = () => {
    document.cookie = 'a=1'; localStorage.a = sessionStorage.a = name = 'x';
    indexedDB.open('base').onsuccess = () => out.textContent = 'Kept';
  };
  onunload = () => navigator.sendBeacon('/left');
</script>"""
GOAL = 'click "Keep"; expect "Kept"'


def keep(engine, url, **task):
    outcome = engine.run_task(url=url, goal=GOAL, allow_risky=True, **task)
    assert outcome.status == "completed", outcome.reason


def test_a_reused_tab_is_wiped_and_says_farewell_once(own_engine, scratch, site):
    url = page(site, KEEPER)
    tasks = [{"url": url, "goal": GOAL, "userAgent": "Odd"}, *[{"url": url, "goal": GOAL}] * 2]
    processes = set()
    site.route("/left", lambda _: processes.update(renderers_using(scratch)) or "")
    batch = own_engine.run_batch(
        tasks=tasks, task={"reuseTab": True, "allowRisky": True}, jobs=1, no_ledger=True
    )
    assert batch.completed == 3
    assert said(site) == ["|2|true", "|2|false", "|2|false"]
    assert (len(site.received("/left")), len(processes)) == (3, 1)


def test_no_task_in_a_long_batch_inherits_history(own_engine, site):
    tasks = [{"url": page(site, KEEPER), "goal": GOAL}] * 40
    own_engine.run_batch(
        tasks=tasks, task={"reuseTab": True, "allowRisky": True}, jobs=1, no_ledger=True
    )
    assert said(site) == ["|2|false"] * 40


def test_a_task_that_does_not_ask_gets_no_used_tab(own_engine, scratch, site):
    url = page(site, KEEPER + "<script src=/cached></script>")
    site.page("/cached", "", headers={"Cache-Control": "max-age=600"})
    keep(own_engine, url, reuse_tab=True)
    keep(own_engine, url)
    assert len(site.received("/cached")) == 2


def test_a_reused_tab_has_the_boundary_of_its_new_task(own_engine, site):
    other = site.url("/other").replace("127.0.0.1", "localhost")
    url = page(site, KEEPER + f"<img src='{other}'>")
    keep(own_engine, url, reuse_tab=True, allowed_domains=["127.0.0.1", "localhost"])
    keep(own_engine, url, reuse_tab=True, prohibited_domains=["localhost"])
    assert len(site.received("/other")) == 1


def test_a_frames_storage_is_not_handed_on(own_engine, site):
    inner = page(site, "<script>say(localStorage.a); localStorage.a = 1</script>", "/inner")
    html = f"<iframe src='{inner.replace('127.0.0.1', 'localhost')}'></iframe><p>Here"
    task = {"url": site.page("/", html), "goal": 'expect "Here"', "reuseTab": True}
    own_engine.run_batch(tasks=[task, task], jobs=1, no_ledger=True)
    assert said(site) == ["undefined"] * 2


def test_a_password_in_a_url_is_not_handed_on(own_engine, site):
    challenge = Response("Who?", 401, {"WWW-Authenticate": "Basic"})
    site.route("/", lambda request: "Hello" if "Authorization" in request.headers else challenge)
    urls = [site.url().replace("//", "//ada:pw@"), site.url()]
    task = {"goal": 'expect "Hello"', "reuseTab": True, "stepTimeoutMs": 200}
    tasks = [{"url": url} for url in urls]
    batch = own_engine.run_batch(tasks=tasks, task=task, jobs=1, no_ledger=True)
    assert [each.status == "completed" for each in batch.outcomes] == [True, False]


@pytest.mark.parametrize("crashed", [False, True])
def test_an_idle_engine_has_a_fresh_tab_ready(own_engine, scratch, site, crashed):
    url = page(site, KEEPER)
    site.route("/left", lambda _: first.update(renderers_using(scratch)) or "")
    first = set()
    keep(own_engine, url)
    assert eventually(lambda: set(renderers_using(scratch)) - first)
    if crashed:
        time.sleep(0.5)
        crash_tabs(scratch)
    keep(own_engine, url)
    assert said(site) == ["|2|false"] * 2


def test_a_browser_that_dies_as_its_spare_tab_is_taken_is_replaced(own_engine, scratch, site):
    url = page(site, KEEPER)
    keep(own_engine, url)
    time.sleep(1)
    [group] = {os.getpgid(each) for each in renderers_using(scratch)}
    # Stopped, it cannot say that it is alive before it dies.
    os.killpg(group, signal.SIGSTOP)
    threading.Timer(0.5, os.killpg, [group, signal.SIGKILL]).start()
    keep(own_engine, url)
    assert said(site) == ["|2|false"] * 2
