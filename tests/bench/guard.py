"""What the network guard adds to the loading of a page that makes 200 requests."""

import itertools

import jevbridge
from tests.support import clean_environment

from .table import Table, interleaved

ROUNDS = 15
COUNT = 200

# Each page reports its own time, from the start of its navigation.
REPORT = "fetch('/loaded?ms=' + performance.now())"
SCRIPTS = "".join(f"<script async src='/PART?{n}'></script>" for n in range(COUNT))
FETCHES = f"Array.from({{length: {COUNT}}}, (_, n) => fetch('/part?' + n).then((r) => r.text()))"
PAGES = {
    "scripts": f'<body onload="{REPORT}">{SCRIPTS.replace("PART", "part")}',
    "scripts, a connection each": f'<body onload="{REPORT}">{SCRIPTS.replace("PART", "single")}',
    "fetches": f"<script>Promise.all({FETCHES}).then(() => {REPORT})</script>",
}


def measure(rig, rounds):
    site = rig.site()
    part, script = "//" + "x" * 10_000, {"Content-Type": "text/javascript"}
    site.page("/part", part, headers=script)
    site.page("/single", part, headers=script | {"Connection": "close"})

    # A profile's browser is told of the guard by a flag, which the rig's launcher drops.
    def guarded():
        return rig.closing(jevbridge.Engine(environment=clean_environment(rig.home)))

    sessions = {
        "unguarded": rig.engine().open(site.url(), profile="unguarded"),
        "guarded": guarded().open(site.url(), profile="guarded"),
        "with allowedDomains": guarded().open(
            site.url(), profile="listed", allowed_domains=["127.0.0.1"]
        ),
    }
    note = f"{COUNT} requests of 10 kB on loopback, where no network delay hides the guard's."
    table = Table("The network guard", "ms", list(sessions), note, is_charted=False)
    loads = itertools.count(1)
    for number, (row, html) in enumerate(PAGES.items()):
        url = site.page(f"/page{number}", html)
        for name in interleaved(sessions, rounds):
            sessions[name].act("navigate", text=url)
            report = site.wait_for("/loaded", timeout=120, count=next(loads))
            table.add(row, name, float(report.query["ms"]))
    return [table]
