"""./dev suites: runs the outside suites, each a folder of tests that installs what it needs."""

import argparse
import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SUITES = sorted({test.parent.name for test in HERE.glob("*/test_*.py")})
# These download a model, need network namespaces or take long, so they run only when named.
ON_REQUEST = {"cluster", "faults", "load", "local_models", "real_apps"}


class Repeats:
    def __init__(self, count):
        self.count = count

    def pytest_generate_tests(self, metafunc):
        if self.count > 1:
            metafunc.fixturenames.append("round")
            metafunc.parametrize("round", range(1, self.count + 1))


class Size:
    def __init__(self, runs):
        self._runs = runs

    @pytest.fixture
    def runs(self):
        return self._runs


@contextlib.contextmanager
def busy_cores():
    # A spinner ends by itself if this process is killed.
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def main():
    parser = argparse.ArgumentParser(prog="./dev suites", epilog="Other options go to pytest.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(SUITES)}")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="run each case N times")
    parser.add_argument("--runs", type=int, default=5000, metavar="N", help="the size of load")
    parser.add_argument("--busy", action="store_true", help="keep every core busy meanwhile")
    parser.add_argument("-k", default="", metavar="WORD", help="only cases with WORD in their name")
    options, rest = parser.parse_known_args()
    if unknown := set(options.names) - set(SUITES):
        parser.error(f"there is no suite {', '.join(unknown)}; choose from {', '.join(SUITES)}")
    folders = [str(HERE / name) for name in options.names or sorted(set(SUITES) - ON_REQUEST)]
    with busy_cores() if options.busy else contextlib.nullcontext():
        plugins = [Repeats(options.repeat), Size(options.runs)]
        return pytest.main(["-q", "-k", options.k, *rest, *folders], plugins)


sys.exit(main())
