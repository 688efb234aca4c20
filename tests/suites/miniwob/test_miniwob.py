"""MiniWoB++ (MIT licence), judged by its own rewards.

This measures whether the right control is on offer and works. It says nothing about a model.
For a quick run, MINIWOB_SEEDS=1 plays one episode a task, and MINIWOB_TASKS picks tasks by pattern.
"""

import os
import re

import pytest

from tests.suites.miniwob.episode import Arcade, installed_pages
from tests.suites.miniwob.solvers import DRAG, INTERACTION

SEEDS = range(1, int(os.environ.get("MINIWOB_SEEDS", "5")) + 1)
TASKS = re.compile(os.environ.get("MINIWOB_TASKS", ""))
TARGET = 0.98


def play(engine, arcade, solver, task, seed):
    """The episode's reward, and what went wrong if the solver could not finish."""
    player = arcade.start(engine, task, seed)
    with player.session:
        try:
            solver(player)
            return arcade.reward(), player.goal
        except (AssertionError, LookupError, ValueError) as failure:
            return 0, f"{player.goal} {failure!r}"


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("group", ["interaction", "drag"])
def test_the_right_controls_are_on_offer(engine, capsys, group):
    assert len(INTERACTION) == 66
    solvers = {"interaction": INTERACTION, "drag": DRAG}[group]
    rewards = []
    with Arcade(installed_pages()) as arcade, capsys.disabled():
        for task in filter(TASKS.search, sorted(solvers)):
            for seed in SEEDS:
                reward, remark = play(engine, arcade, solvers[task], task, seed)
                rewards.append(reward)
                if reward != 1:
                    print(f"\nmissed {task}, seed {seed}, reward {reward}: {remark[:400]}")
        full, some = rewards.count(1), sum(reward > 0 for reward in rewards)
        print(f"\nMiniWoB++ {group}: of {len(rewards)} episodes, {full} at full reward", end="")
        print(f" and {some} above 0. This measures reach, not a model.")
    assert full >= TARGET * len(rewards)
