"""How cost grows with size: CPU time at a usual size, and at ten and a hundred times that."""

import itertools
import json
import os
import time
from pathlib import Path

from tests.standin import Click, ModelServer, Screen, Solution, SystemOne
from tests.support.processes import descendants_of

from .rig import attempt, completed
from .table import Table

ROUNDS = 3
FACTORS = {"usual": 1, "10×": 10, "100×": 100}
SAVE = "<title>Desk</title><form method=post action=/save><button>Save</button></form>"
COUNTER = "<button onclick='this.nextSibling.textContent++'>More</button><b>0</b>"
DONE = 'click "Save"; expect "Saved"'


def rows(count):
    row = "<tr><td>Invoice {0}<td>Customer number {0} of Bern<td><a href=/{0}>Open {0}</a>"
    return f"<table>{''.join(map(row.format, range(count)))}</table>"


def words(count):
    spellings = itertools.product("bdfgklmnpr", "aeiou", "stvz", "aeiou")
    return ["".join(letters) for letters in itertools.islice(spellings, count)]


class Cases:
    """Each method prepares for one size, and gives the work to measure."""

    def __init__(self, rig):
        self.home, self.site = rig.home, rig.site()
        self.site.page("/save", "Saved" + rows(100))
        self.model = SystemOne(rig.closing(ModelServer()))
        self.engine = rig.engine(**self.model.settings)

    def task(self, html, goal, **task):
        url = self.site.page("/", html)
        self.model.knows(Solution(Screen("Desk", Click("Save")), done="Saved"))
        return lambda: completed(self.engine.run_task(url, goal, **task))

    def prose_task(self, html, goal="Get it stored", **task):
        return self.task(html, goal, verifiers=[{"type": "text_contains", "text": "Saved"}], **task)

    def prose_goal(self, size):
        sentence = "Our client, who is known as Ada, wants it stored. "
        return self.prose_task(SAVE + rows(100), sentence * (size // len(sentence)))

    def steps(self, size):
        return self.task(COUNTER, 'click "More"; ' * size + f'expect "{size}"')

    def values(self, size):
        values = {word: f"the {word}" for word in words(size)}
        return self.prose_task(SAVE + rows(100), values=values)

    def fields(self, size):
        fields = "".join(f"<p><label>{word} <input name={word}></label>" for word in words(size))
        form = f"<form method=post action=/save>{fields}<button>Save</button></form>"
        return self.task(form, f"fill in the form; {DONE}", values=dict.fromkeys(words(size), "x"))

    def secrets(self, size):
        secrets = {word: {"value": f"In-{word}-4711-secret"} for word in words(size)}
        return self.task(SAVE + rows(100), DONE, secrets=secrets)

    def verifiers(self, size):
        checks = [{"type": "text_contains", "text": f"Invoice {n}"} for n in range(size)]
        return self.task(SAVE, 'click "Save"', verifiers=checks)

    def page(self, size):
        return self.task(SAVE + rows(size), DONE)

    def page_for_jev(self, size):
        return self.prose_task(SAVE + rows(size))

    def history(self, size):
        def work():
            with self.engine.open(self.site.page("/", COUNTER)) as session:
                ref = session.observe().controls[0].ref
                for _ in range(size):
                    session.act("click", ref=ref)

        return work

    def audit_log(self, size):
        path = self.home / "long.jsonl"
        record = {"version": 1, "type": "execution", "label": "Save", "url": self.site.url()}
        with path.open("w") as log:
            for number in range(1, size + 1):
                print(json.dumps(record | {"sequence": number, "step": number}), file=log)
        return lambda: self.engine.request("audit.verify", {"path": path})


# By row: the case, its usual size, and the largest factor that its limit or patience allows.
ROWS = {
    "a prose goal of 500 bytes": (Cases.prose_goal, 500, 100),
    "10 steps": (Cases.steps, 10, 100),
    "10 values": (Cases.values, 10, 100),
    "a form of 3 fields": (Cases.fields, 3, 100),
    "1 secret": (Cases.secrets, 1, 100),
    "1 verifier": (Cases.verifiers, 1, 100),
    "a page of 100 rows": (Cases.page, 100, 100),
    "the same, for Jev": (Cases.page_for_jev, 100, 100),
    "a session of 10 actions": (Cases.history, 10, 100),
    "an audit log of 500 records": (Cases.audit_log, 500, 100),
}


def cpu_milliseconds(schedules):
    return sum(int(each.read_text().split()[0]) for each in schedules) / 1e6


def library_threads():
    """The caller's, and those that block every signal, as only the library's own do."""
    for thread in Path("/proc/self/task").iterdir():
        try:
            blocked = int((thread / "status").read_text().split("SigBlk:")[1].split()[0], 16)
        except OSError:
            continue
        if thread.name == str(os.getpid()) or blocked.bit_count() > 32:
            yield thread / "schedstat"


def browser_milliseconds():
    """With the children that have been waited for, since a page's process ends with its run."""
    ticks = 0
    for pid in descendants_of(os.getpid()):
        try:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        except OSError:
            continue
        ticks += sum(map(int, fields[11:15]))
    return ticks * 1000 / os.sysconf("SC_CLK_TCK")


def cost_of(work):
    threads = list(library_threads())
    browser = browser_milliseconds()
    ours = cpu_milliseconds(threads)
    work()
    ours = cpu_milliseconds(threads) - ours
    time.sleep(0.3)  # Chromium is still closing the page.
    return ours, browser_milliseconds() - browser


def measure(rig, rounds):
    cases = Cases(rig)
    cases.steps(1)()
    note = "For a whole run, so a fixed cost is in each figure. Jev is the stand-in."
    tables = [
        Table(f"CPU time by size: {whose}", "ms", list(FACTORS), note, is_charted=False)
        for whose in ("the library and its Python binding", "Chromium")
    ]
    for row, (case, usual, most) in ROWS.items():
        for _, (column, factor) in itertools.product(range(rounds), FACTORS.items()):
            if rig.only not in row or factor > most:
                continue
            costs = attempt(row, cost_of, case(cases, usual * factor)) or (None, None)
            for table, cost in zip(tables, costs, strict=True):
                table.add(row, column, cost)
    return tables
