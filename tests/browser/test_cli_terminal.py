"""The CLI as a person meets it, on a pseudo-terminal."""

import contextlib
import fcntl
import os
import select
import subprocess
import termios

import pytest

from tests.support import clean_environment, program

SHOP = """<form method=post action=/buy><label>Name <input name=name value=Ada></label>
Total $12.50 <button>Pay now</button></form>"""
PAY = 'click "Pay now"; expect url "/buy"'


class Terminal:
    def __init__(self, arguments, home, **variables):
        self.keyboard, device = os.openpty()
        self.screen = b""
        self.process = subprocess.Popen(
            [program("jevbridge"), *arguments],
            env=clean_environment(home, TERM="xterm", **variables),
            cwd=home,
            stdin=device,
            stdout=device,
            stderr=device,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(device)

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def wait_for(self, text):
        while text.encode() not in self.screen:
            assert select.select([self.keyboard], [], [], 30)[0], self.screen
            try:
                self.screen += os.read(self.keyboard, 4096)
            except OSError:
                pytest.fail(f"it ended without showing {text!r}: {self.screen!r}")
        seen, _, self.screen = self.screen.partition(text.encode())
        return seen.decode()

    def ends_as(self, status):
        self.wait_for(status)
        return self.process.wait(30)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


@pytest.fixture
def shopping(site, home):
    with contextlib.ExitStack() as stack:

        def start(goal, *flags, delay=0):
            url = site.page("/", SHOP, delay=delay)
            terminal = Terminal(["run", "--url", url, "--goal", goal, *flags], home)
            return stack.enter_context(contextlib.closing(terminal))

        yield start


def test_yes_approves_what_was_shown(shopping, site):
    terminal = shopping(PAY)
    question = terminal.wait_for("[y/N]")
    assert all(part in question for part in ("purchase", "Pay", "$12.50", "Ada"))
    assert not site.received("/buy")
    terminal.type("Yes\n")
    assert terminal.ends_as("completed") == 0
    assert len(site.received("/buy")) == 1


@pytest.mark.parametrize("keys", ["\n", "yes, but wait\n", "\x04"])
def test_anything_else_declines_and_so_does_typing_ahead(shopping, site, keys):
    terminal = shopping(PAY, delay=0.2)
    terminal.type("y\n")
    terminal.wait_for("[y/N]")
    terminal.type(keys)
    assert terminal.ends_as("stopped_by_approval") == 3
    assert not site.received("/buy")


def test_ctrl_c_at_a_question_cancels(shopping, site):
    terminal = shopping('type "Grace" into "Name"; ' + PAY, "--review")
    terminal.wait_for("[y/N]")
    terminal.type("y\n")
    assert "Grace" in terminal.wait_for("[y/N]")
    terminal.type("\x03")
    assert terminal.ends_as("■ cancelled") == 1
    assert not site.received("/buy")


def test_an_unanswered_question_expires(shopping, site):
    terminal = shopping(PAY, "--approval-timeout-ms=100")
    assert terminal.ends_as("stopped_by_approval") == 3
    assert not site.received("/buy")
