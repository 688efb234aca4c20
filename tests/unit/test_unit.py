"""Each doctest case of the C++ unit tests, as a test of its own."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support import BUILD

UNIT = BUILD / "tests/unit"


def case_names():
    listing = subprocess.check_output([UNIT, "--list-test-cases", "--reporters=xml"])
    return [case.get("name") for case in ElementTree.fromstring(listing).iter("TestCase")]


@pytest.mark.parametrize(
    "number", [pytest.param(number, id=name) for number, name in enumerate(case_names(), 1)]
)
def test_unit(number):
    only = [f"--first={number}", f"--last={number}"]
    done = subprocess.run([UNIT, *only], capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"assertions: +[1-9]", done.stdout), "the case checked nothing"
