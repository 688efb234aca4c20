"""Each doctest case of the C++ unit tests, as a test of its own."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support import BUILD

PROGRAMS = [BUILD / "tests/unit", BUILD / "tests/decider-tests"]


def cases():
    for program in PROGRAMS:
        listing = subprocess.check_output([program, "--list-test-cases", "--reporters=xml"])
        for number, case in enumerate(ElementTree.fromstring(listing).iter("TestCase"), 1):
            yield pytest.param(program, number, id=case.get("name"))


@pytest.mark.parametrize(("program", "number"), list(cases()))
def test_unit(program, number):
    only = [f"--first={number}", f"--last={number}"]
    done = subprocess.run([program, *only], capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"assertions: +[1-9]", done.stdout), "the case checked nothing"
