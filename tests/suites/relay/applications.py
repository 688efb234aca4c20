"""The jobs of real_apps as a person would say them, judged by each application."""

import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

from tests.suites.real_apps.test_plain_words import WORDS
from tests.suites.real_apps.test_real_apps import MODULES, attempt, task_for

JOBS = {
    f"{name}:{job.name}": job
    for name in sorted(WORDS)
    for job in MODULES[name].JOBS
    if job.name in WORDS[name]
}


def drawn(dice, applications, count):
    """From each in turn, since an application does one job at a time."""
    own = [[name for name in JOBS if name.startswith(f"{each}:")] for each in applications]
    turns = zip(*(dice.sample(names, len(names)) for names in own), strict=False)
    return [name for turn in turns for name in turn][:count]


class Applications:
    """Each starts with its first job, and runs until `stack` closes."""

    def __init__(self, stack):
        self._stack, self._running = stack, {}
        self._turns = {name: threading.Lock() for name in WORDS}

    def _folder(self):
        return Path(self._stack.enter_context(tempfile.TemporaryDirectory()))

    def work(self, task_name, pursue):
        """The outcome of `pursue(**task)`, and whether the job is done."""
        name, job = task_name.partition(":")[0], JOBS[task_name]
        with self._turns[name]:
            if name not in self._running:
                self._running[name] = self._stack.enter_context(MODULES[name].start(self._folder()))
            app, folder = self._running[name], self._folder()
            task = task_for(job, app, folder) | {"goal": WORDS[name][job.name], "verifiers": []}
            engine = SimpleNamespace(run_task=lambda on_approval, **task: pursue(**task))
            return attempt(engine, app, job, task, None, folder)[:2]
