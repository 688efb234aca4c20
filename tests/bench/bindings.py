"""What each language's binding adds to the C interface, on the eight-step form."""

from tests.embedding.languages import LANGUAGES, play

from .form import EXPECTED, GOAL, PAGE
from .table import Table, interleaved

ROUNDS = 1
RUNS_PER_ROUND = 5


def measure(rig, rounds):
    site = rig.site()
    entry = {
        "caller": "waits",
        "tasks": [{"url": site.page("/", PAGE), "goal": GOAL, "values": {}}],
    }
    note = "A whole task on a running engine, the page load included, timed inside each language."
    table = Table("Eight-step form, by binding", "ms", list(LANGUAGES), note)
    for language in interleaved(LANGUAGES, rounds):
        site.requests.clear()
        # The first run starts the browser.
        runs = play(language, [entry] * (1 + RUNS_PER_ROUND), rig.home)
        delivered = [each.form for each in site.received("/save")] == [EXPECTED] * len(runs)
        for ending, time in runs[1:]:
            table.add("form", language, time if delivered and ending == "completed" else None)
    return [table]
