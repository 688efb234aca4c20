"""What a process and its browser hold, from /proc."""

import contextlib
import time
from collections import Counter
from pathlib import Path

from tests.support.processes import descendants_of


def held_by(owner, pids):
    """Memory is what a process has allocated, with shared pages split among their users."""
    held = Counter()
    for process in (Path(f"/proc/{pid}") for pid in pids):
        with contextlib.suppress(OSError, IndexError):
            sizes = (process / "smaps_rollup").read_text()
            for part in ("Pss_Anon:", "Pss_Shmem:"):
                held[f"{owner} MB"] += int(sizes.split(part)[1].split()[0]) / 1024
            held[f"{owner} descriptors"] += len(list((process / "fd").iterdir()))
            held[f"{owner} threads"] += len(list((process / "task").iterdir()))
    return held


def usage_now(pid, temporary):
    browser = list(descendants_of(pid))
    usage = {**held_by("host", [pid]), **held_by("Chromium", browser)}
    usage |= {"Chromium processes": len(browser), "temporary files": 0, "temporary MB": 0}
    with contextlib.suppress(OSError):
        for path in temporary.rglob("*"):
            usage["temporary files"] += 1
            usage["temporary MB"] += path.lstat().st_size / 2**20
    return usage


def usage_at_rest(pid, temporary):
    """Chromium closes a context some time after its run, so this waits until nothing drops."""
    lowest, calm = usage_now(pid, temporary), 0
    while calm < 4:
        time.sleep(0.5)
        now = usage_now(pid, temporary)
        calm = 0 if any(now[name] < lowest[name] * 0.98 for name in now) else calm + 1
        lowest = {name: min(now[name], lowest[name]) for name in now}
    return lowest
