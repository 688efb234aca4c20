"""MiniWoB++ from the instruction alone, with no model.

MINIWOB_SEED picks the episode, and MINIWOB_TASKS picks tasks by pattern.
"""

import os
import re
import zlib

import pytest

import jevbridge
from tests.suites.miniwob.episode import Arcade, installed_pages

SEED = int(os.environ.get("MINIWOB_SEED", "1"))
TASKS = re.compile(os.environ.get("MINIWOB_TASKS", ""))
# Their clocks are the task; the usual set of 125 leaves them out.
TIMED = {"button-delay", "chase-circle", "hover-shape", "moving-items", "simon-says"}
LEAST_SOLVED = {"first": 31, "second": 28}
MOST_WRONG = 1


def half_of(task):
    """Variants of one task stay together, so that one half tells nothing of the other."""
    family = "-".join(task.split("-")[:2])
    return ("first", "second")[zlib.crc32(family.encode()) % 2]


def play(engine, arcade, task):
    """The reward, or None if the episode did not end, and what the run said."""
    with engine.open(arcade.url("/blank.html")) as session:
        goal = arcade.open(engine, session, task, SEED)
        try:
            # Sending and deleting are what some goals ask for.
            outcome = engine.run_task(
                goal=goal,
                session_id=session.id,
                allow_risky=True,
                step_timeout_ms=1000,
                keep_session=True,
            )
            made = ", ".join(f"{each.operation} {each.label[:30]}" for each in outcome.history)
            said = f"[{made}] {outcome.status}: {outcome.reason}"
        except jevbridge.Error as refusal:
            said = str(refusal)
        session.observe()
    ended = [request for request in arcade.requests if request.path == "/reward"]
    return float(ended[0].query["raw"]) if ended else None, f"{goal}\n    {said}"


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("half", ["first", "second"])
def test_instructions_are_carried_out(engine, capsys, half):
    pages = installed_pages()
    tasks = {page.stem for page in (pages / "miniwob").glob("*.html")} - TIMED
    assert len(tasks) == 125
    rewards = []
    with Arcade(pages) as arcade, capsys.disabled():
        for task in sorted(each for each in tasks if half_of(each) == half and TASKS.search(each)):
            reward, story = play(engine, arcade, task)
            rewards.append(reward)
            if reward != 1:
                print(f"\n{task}, reward {reward}: {story[:500]}")
        solved, wrong = rewards.count(1), sum(each not in (None, 1) for each in rewards)
        print(f"\nOf {len(rewards)} in the {half} half: {solved} solved, {wrong} ended wrongly.")
    assert wrong <= MOST_WRONG
    assert TASKS.pattern or solved >= LEAST_SOLVED[half]
