"""A window on a display that the user already has, and signing in there from the command line."""

import json
import subprocess

import pytest

import jevbridge
from tests.browser.test_cli_terminal import Terminal
from tests.guard import members
from tests.support import clean_environment

SCREEN = "800x600x24"


@pytest.fixture(scope="module")
def display():
    """The variables that lead to a screen of the tests' own."""
    show = 'echo "$DISPLAY $XAUTHORITY"; read -r _'
    command = [
        "xvfb-run",
        "--auto-servernum",
        f"--server-args=-screen 0 {SCREEN}",
        "sh",
        "-c",
        show,
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as x:
        yield dict(zip(["DISPLAY", "XAUTHORITY"], x.stdout.readline().split(), strict=True))


def test_a_visible_browser_works_on_the_users_display(home, site, display):
    environment = clean_environment(home, **display)
    with jevbridge.Engine({"JEVBRIDGE_DISPLAY": "visible"}, environment=environment) as engine:
        outcome = engine.run_task(members.serve(site), members.SIGN_IN)
    assert outcome.status == "completed", outcome.reason
    assert len(site.received("/session")) == 1
    assert "Headless" not in site.requests[0].headers["User-Agent"]


def test_without_a_display_the_error_names_the_ways_out(make_engine, site):
    outcome = make_engine(JEVBRIDGE_DISPLAY="visible").run_task(site.url(), 'expect "ok"')
    assert (outcome.status, outcome.error_kind) == ("error", "environment")
    assert "JEVBRIDGE_DISPLAY=xvfb or headless" in outcome.error


def test_login_ends_on_enter_and_later_runs_are_signed_in(cli, home, site, display):
    url = members.serve(site)
    person = "<script>fetch('/session').then(() => fetch('/signed-in'))</script>"
    login = ["login", "--profile", "work", site.page("/person", person)]
    terminal = Terminal(login, home, **display)
    try:
        terminal.wait_for("press Enter")
        site.wait_for("/signed-in", timeout=90)
        terminal.type("\n")
        assert terminal.ends_as("jevbridge run --profile work") == 0
    finally:
        terminal.close()
    done = cli("run", "--profile", "work", "--url", url, "--goal", 'expect "Welcome"', "--json")
    assert json.loads(done.stdout)["status"] == "completed"


@pytest.mark.parametrize("command", [["login", "--profile", "work"], ["record"]])
def test_nobody_is_told_to_use_a_window_that_cannot_open(cli, site, command):
    done = cli(*command, site.url())
    assert "needs a display" in done.stderr
    assert "close the window" not in done.stderr


def test_login_needs_a_profile(cli, site):
    done = cli("login", site.url())
    assert (done.returncode, site.requests) == (2, [])
    assert "--profile NAME URL" in done.stderr
