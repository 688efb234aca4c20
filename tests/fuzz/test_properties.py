"""The fuzz targets' properties, on the same mutations of their seeds every time."""

import subprocess

import pytest

from tests.support import BUILD

from . import SEEDS, TARGETS

ROUNDS = {"steps": 200}


@pytest.mark.parametrize("name", TARGETS)
def test_properties_hold(name):
    rounds = ROUNDS.get(name, 1000)
    command = [BUILD / "tests/fuzz/seeded", name, str(rounds), *sorted((SEEDS / name).iterdir())]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.stdout == f"{rounds} inputs\n", done.stderr
