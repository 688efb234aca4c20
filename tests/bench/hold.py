"""What pausing requests costs a run that holds none. A session pauses nothing until its first
action, so one that has only been opened is the measure for one that has acted."""

import itertools

from . import form
from .table import Table, interleaved

ROUNDS = 15

# Each page reports its own time, from the start of its navigation.
PAGE = """<script>(async () => {{ {}; fetch('/loaded?ms=' + performance.now()) }})()</script>"""
READ = "fetch('/part?' + n).then((it) => it.text())"
ROWS = {
    "a page": "",
    "a page and 20 reads in turn": f"for (let n = 0; n < 20; n++) await {READ}",
    "a page and 20 reads at once": f"await Promise.all([...Array(20).keys()].map((n) => {READ}))",
}


def measure(rig, rounds):
    site = rig.site()
    engines = {name: rig.engine() for name in ("not pausing", "pausing")}
    sessions = {name: engine.open(site.url()) for name, engine in engines.items()}
    sessions["pausing"].act("reload")
    note = "On loopback. The form has one request that is paused, and a page alone has one too."
    table = Table("Holding writes", "ms", list(sessions), note, is_charted=False)
    loads = itertools.count(1)
    for number, (row, code) in enumerate(ROWS.items()):
        url = site.page(f"/page{number}", PAGE.format(code))
        for name in interleaved(sessions, rounds):
            engines[name].open(url, session_id=sessions[name].id)
            report = site.wait_for("/loaded", timeout=120, count=next(loads))
            table.add(row, name, float(report.query["ms"]))
    run, url = form.warm_jevbridge(rig), site.page("/form", form.PAGE)
    for _ in range(rounds):
        table.add("the eight-step form", "pausing", run(url))
    return [table]
