"""A program that embeds one engine, and takes its orders as JSON lines."""

import contextlib
import json
import sys
import threading

import jevbridge


def say(kind, content=None):
    sys.stdout.write(json.dumps([kind, content]) + "\n")
    sys.stdout.flush()


def follow(run):
    for event in run.events():
        if event.approval:
            say("approval", [event.approval.approval_id, *event.approval.risk_kinds[:1]])
    say("outcome", run.wait().raw)


with jevbridge.Engine() as engine:
    for line in sys.stdin:
        order, content = json.loads(line)
        if order == "start":
            run = engine.start(**content)
            threading.Thread(target=follow, args=(run,)).start()
        elif order == "approve":
            with contextlib.suppress(jevbridge.UsageError):
                run.approve(content)
        elif order == "cancel":
            run.cancel()
            say("cancelled")
