import contextlib
import subprocess

import pytest

from .product import clean_environment, new_engine, program
from .site import Site


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """One engine for all tests, with no models."""
    with new_engine(tmp_path_factory.mktemp("home")) as shared:
        yield shared


@pytest.fixture
def home(tmp_path_factory):
    """The home folder of this test's own engines and programs."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def make_engine(home):
    """`make_engine(VARIABLE=text)` gives an engine that is closed after the test."""
    with contextlib.ExitStack() as engines:
        yield lambda **settings: engines.enter_context(new_engine(home, **settings))


@pytest.fixture
def site():
    with Site("127.0.0.1") as server:
        yield server


@pytest.fixture
def other_site():
    """To a browser, a different site from `site`."""
    with Site("localhost") as server:
        yield server


@pytest.fixture
def cli(home, tmp_path):
    """Runs `jevbridge`, by default in `tmp_path`, and gives the finished process."""

    def run(*arguments, env=None, cwd=None, stdin=None):
        return subprocess.run(
            [program("jevbridge"), *map(str, arguments)],
            env=clean_environment(home, **env or {}),
            cwd=cwd or tmp_path,
            input=stdin or "",
            capture_output=True,
            text=True,
            check=False,
        )

    return run
