import json
import re
import sys
import time
from pathlib import Path

import jevbridge


def keywords(task):
    return {re.sub("[A-Z]", r"_\g<0>", key).lower(): value for key, value in task.items()}


def entries():
    for entry in json.loads(Path(sys.argv[1]).read_text()):
        yield entry["caller"], [keywords(task) for task in entry["tasks"]]


def report(ending, began):
    print(ending, round((time.perf_counter() - began) * 1e6))


def in_session(engine, url, **task):
    with engine.open(url) as session:
        field = next(each for each in session.observe().controls if each.name == "Name")
        session.act("type", ref=field.ref, text=task.pop("values")["name"])
        return session.run_task(**task)


def attend(run, caller):
    for event in run.events():
        if event.approval:
            run.approve(event.approval.approval_id, caller == "approves")
        if event.entry and caller.startswith("cancels"):
            run.cancel()
    return run.wait()


def main():
    with jevbridge.Engine() as engine:
        for caller, tasks in entries():
            began = time.perf_counter()
            try:
                if caller.startswith("types"):
                    report(in_session(engine, **tasks[0]).status, began)
                    continue
                for run in [engine.start(**task) for task in tasks]:
                    report(attend(run, caller).status, began)
            except jevbridge.Error as failure:
                report(failure.kind, began)


if __name__ == "__main__":
    main()
