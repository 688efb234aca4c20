"""Runs tasks from their instruction alone, while a general model answers through client.py.

    ./dev python -m tests.suites.relay FOLDER --mode fast --seed 7 enter-date django:append
    ./dev python -m tests.suites.relay FOLDER --draw 5 --draw-jobs 10 --apps trac,gitea

The figures are that model's, and not Jev's.
"""

import argparse
import contextlib
import functools
import json
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jevbridge
from tests.suites.miniwob.episode import Arcade, installed_pages
from tests.support import clean_environment

from .applications import JOBS, WORDS, Applications, drawn
from .server import HOUR_MS, Relay
from .stockroom import GOALS, Stockroom

DJANGO = "django:"
# A finished episode shows no result, so little is learnt from asking on.
REQUESTS_AFTER_THE_END = 2


def pursue(engine, options, has_ended=lambda: False, **task):
    run = engine.start(mode=options.mode, allow_risky=True, timeout_ms=HOUR_MS, **task)
    ended = []

    def count(event):
        if event.type == "model":
            ended.append(has_ended())
            if sum(ended) >= REQUESTS_AFTER_THE_END or len(ended) >= options.most_requests:
                run.cancel()

    return run.follow(None, count)


def play(engine, options, pages, name):
    with Arcade(pages) as arcade, engine.open(arcade.url("/blank.html")) as session:
        goal = arcade.start(engine, session, name, options.seed).goal
        rewards = lambda: [float(each.query["raw"]) for each in arcade.received("/reward")]  # noqa: E731
        task = {"goal": goal, "session_id": session.id, "step_timeout_ms": 2000}
        outcome = pursue(engine, options, lambda: bool(rewards()), **task)
        return outcome, rewards() == [1]


def administer(engine, options, stockroom, name):
    goal = stockroom.goals[name.removeprefix(DJANGO)]
    outcome = pursue(engine, options, url=stockroom.url, goal=goal.text)
    return outcome, stockroom.agrees(goal, outcome.raw.get("answer"))


def summary(rows):
    sites = {}
    for row in rows:
        sites.setdefault(row["task"].rpartition(":")[0] or "miniwob", []).append(row)
    for site, own in (sites | {"all": rows}).items():
        claimed = [row["right"] for row in own if row["status"] == "completed"]
        yield (
            f"{site}: {sum(row['right'] for row in own)} of {len(own)} right, "
            f"{sum(claimed)} completed, {claimed.count(False)} false completed, "
            f"{sum(row['requests'] for row in own) / len(own):.1f} requests a task"
        )


def read_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="a new folder, for requests and results")
    named = f"of MiniWoB++, APP:JOB of real_apps, or {DJANGO} and one of: all, {', '.join(GOALS)}"
    parser.add_argument("tasks", nargs="*", metavar="TASK", help=named)
    parser.add_argument("--draw", type=int, default=0, metavar="N", help="N more of MiniWoB++")
    parser.add_argument("--draw-jobs", type=int, default=0, metavar="N", help="N more of --apps")
    parser.add_argument("--apps", type=lambda names: names.split(","), default=sorted(WORDS))
    parser.add_argument("--mode", choices=["fast", "agent"], default="fast")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=4, help="tasks pending at once")
    parser.add_argument("--most-requests", type=int, default=20, help="then a task is cancelled")
    return parser.parse_intermixed_args()


def main():
    options = read_options()
    names = [name for name in options.tasks if name != f"{DJANGO}all"]
    names += [DJANGO + goal for goal in GOALS if f"{DJANGO}all" in options.tasks]
    pages = installed_pages()
    known = sorted(page.stem for page in pages.glob("miniwob/*.html"))
    unknown = set(names) - {*known, *JOBS, *(DJANGO + goal for goal in GOALS)}
    if unknown := unknown | (set(options.apps) - set(WORDS)):
        raise SystemExit(f"there is no task or application {', '.join(unknown)}")
    dice = random.Random(options.seed)
    names += dice.sample(sorted(set(known) - set(names)), options.draw)
    names += [name for name in drawn(dice, options.apps, options.draw_jobs) if name not in names]
    if not names:
        raise SystemExit("name a task, or draw some")
    options.folder.mkdir(parents=True)
    with contextlib.ExitStack() as stack:
        stack.callback((options.folder / "finished").touch)
        pool = stack.enter_context(ThreadPoolExecutor(options.jobs))
        relay = stack.enter_context(Relay(options.folder.resolve()))
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = clean_environment(home, **relay.settings(options.mode))
        engine = stack.enter_context(jevbridge.Engine(environment=environment))
        if any(name.startswith(DJANGO) for name in names):
            (home / "site").mkdir()
            stockroom = Stockroom(home / "site", options.seed)
            stack.callback(stack.enter_context(stockroom.serve()).kill)

        applications = Applications(stack.enter_context(contextlib.ExitStack()))

        def result(name):
            if name in JOBS:
                outcome, right = applications.work(name, functools.partial(pursue, engine, options))
            elif name.startswith(DJANGO):
                outcome, right = administer(engine, options, stockroom, name)
            else:
                outcome, right = play(engine, options, pages, name)
            requests = outcome.budget.used.model_requests
            row = {"task": name, "right": right, "status": outcome.status, "requests": requests}
            print(*row.values(), outcome.reason[:150], sep="\t", flush=True)
            with (options.folder / "results.jsonl").open("a") as results:
                print(json.dumps(row | {"outcome": outcome.raw}), file=results)
            return row

        print("task\tright\tstatus\trequests\treason", flush=True)
        print(*summary(list(pool.map(result, names))), sep="\n")


main()
