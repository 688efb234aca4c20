"""Pages that never stop, each from the moment that its order is placed."""

from tests.support.processes import eventually, renderers_using

RUNAWAYS = {
    "a loop": "for (;;);",
    "a loop of promises": "(function again() { Promise.resolve().then(again) })()",
    "a loop on leaving": "onpagehide = onunload = onbeforeunload = () => { for (;;); }",
    "popups": "setInterval(() => open('/popup'))",
    "popups in a loop": "for (;;) open()",
    "alerts": "for (;;) alert('Again')",
    "alerts on a timer": "setInterval(() => alert('Again'))",
    "questions": "for (;;) confirm('Again?')",
    "reloads": "location = '/reload'",
    "frames": "setInterval(() => document.body.append(document.createElement('iframe')))",
    "history entries": "for (let n = 0; ; n++) history.pushState(0, '', '#' + n)",
    "console lines": "for (;;) console.error('Again')",
    "requests": "for (;;) fetch('/again')",
}
DEADLINE_SECONDS = 2
# The default time for closing down.
CLEANUP_SECONDS = 10


def outlast(engine, scratch, site, script, deadline=DEADLINE_SECONDS):
    """Asserts that the run ends in time, ordered once, and costs the engine nothing."""
    site.page("/popup", "<script>setInterval(() => open('/popup'), 50)</script>")
    site.page("/reload", "<script>location.reload()</script>")
    page = f"""<button onclick="fetch('/order', {{method: 'POST'}}).then(() => {{ {script} }})">
        Place order</button>"""
    # A busy machine may not get as far as the order in the first.
    for seconds in (deadline, 10 * deadline):
        if not site.received("/order"):
            _run_beside_another(engine, scratch, site, site.page("/", page), seconds)
    assert len(site.received("/order")) == 1
    assert engine.run_task(site.url("/calm"), 'expect "ok"').status == "completed"
    assert eventually(lambda: not renderers_using(scratch))


def _run_beside_another(engine, scratch, site, url, seconds):
    with engine.open(site.url("/calm")) as bystander:
        with engine.open(url, allow_risky=["purchase"]) as session:
            assert renderers_using(scratch)
            goal = 'click "Place order"; expect "Confirmed"'
            outcome = session.run_task(goal, timeout_ms=seconds * 1000)
        assert bystander.observe().text == "ok"
    assert outcome.status != "completed"
    assert outcome.duration_ms < (seconds + CLEANUP_SECONDS) * 1000
