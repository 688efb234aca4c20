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


def play(engine, arcade, solver, task):
    """Each episode's seed, its reward, and what went wrong if the solver could not finish."""
    with engine.open(arcade.url("/blank.html")) as session:
        for seed in SEEDS:
            player = arcade.start(engine, session, task, seed)
            try:
                solver(player)
                yield seed, arcade.reward(), player.goal
            except (AssertionError, LookupError, ValueError) as failure:
                yield seed, 0, f"{player.goal} {failure!r}"


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("group", ["interaction", "drag"])
def test_the_right_controls_are_on_offer(engine, capsys, group):
    assert len(INTERACTION) == 66
    solvers = {"interaction": INTERACTION, "drag": DRAG}[group]
    rewards = []
    with Arcade(installed_pages()) as arcade, capsys.disabled():
        for task in filter(TASKS.search, sorted(solvers)):
            print(task, end=" ", flush=True)
            for seed, reward, remark in play(engine, arcade, solvers[task], task):
                rewards.append(reward)
                if reward != 1:
                    print(f"\nmissed {task}, seed {seed}, reward {reward}: {remark[:400]}")
        full, some = rewards.count(1), sum(reward > 0 for reward in rewards)
        print(f"\nMiniWoB++ {group}: of {len(rewards)} episodes, {full} at full reward", end="")
        print(f" and {some} above 0. This measures reach, not a model.")
    assert full >= TARGET * len(rewards)
