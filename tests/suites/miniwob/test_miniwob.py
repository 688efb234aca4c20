"""MiniWoB++ (Shi et al. 2017, Liu et al. 2018; MIT), judged by its own rewards.

This measures whether the right control is on offer and works. It says nothing about a model.
MINIWOB_SEEDS=1 makes a quick run.
"""

import os

import pytest

from tests.suites.miniwob.episode import Arcade, installed_pages
from tests.suites.miniwob.solvers import DRAG, INTERACTION

SEEDS = range(1, int(os.environ.get("MINIWOB_SEEDS", "5")) + 1)


@pytest.fixture(scope="module")
def arcade():
    with Arcade(installed_pages()) as server:
        yield server


def reward(engine, arcade, solver, task, seed):
    player = arcade.start(engine, task, seed)
    with player.session:
        solver(player)
        return arcade.reward()


def test_every_interaction_task_has_a_solver():
    assert len(INTERACTION) == 66


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("task", sorted(INTERACTION))
def test_interaction(engine, arcade, task, seed):
    assert reward(engine, arcade, INTERACTION[task], task, seed) == 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("task", sorted(DRAG))
def test_drag(engine, arcade, task, seed):
    assert reward(engine, arcade, DRAG[task], task, seed) == 1
