import os
import signal
from pathlib import Path

import pytest

# A shell's background job ignores Ctrl-C, and so would the programs that tests interrupt.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# The fixtures of any tests/FOLDER/fixtures.py are there for every test.
pytest_plugins = [
    f"tests.{module.parent.name}.fixtures"
    for module in sorted(Path(__file__).parent.glob("*/fixtures.py"))
]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    # This process only starts the workers, and they need the sanitizer's runtime too.
    os.environ["LD_PRELOAD"] = os.getenv("JEVBRIDGE_TEST_PRELOAD", "")


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats and not hasattr(config, "workerinput"):
        keys = ("passed", "failed", "error")
        passed, failed, errors = (len(reporter.stats.get(key, ())) for key in keys)
        reporter.write_line(f"{passed} passed, {failed + errors} failed")
