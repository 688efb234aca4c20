"""Rewrites a goal as the message of its failure says to, with no thought of its own."""

import re

ADVICE = re.compile(r"Step \d+, `(?P<step>.+?)`: .*Write: `(?P<wording>.+?)`", re.DOTALL)
TYPED = r'((?:[^"\\]|\\.)*)'


def as_advised(goal, reason):
    """`goal` with the first wording that `reason` offers; None if it offers none."""
    advice = ADVICE.match(reason)
    if not advice:
        return None
    # A message shows what is typed as "…", in case it is a password.
    written = re.search(re.escape(advice["step"]).replace("…", TYPED), goal, re.DOTALL)
    if not written:
        return None
    wording = advice["wording"].replace("…", written[1]) if written.groups() else advice["wording"]
    return goal[: written.start()] + wording + goal[written.end() :]
