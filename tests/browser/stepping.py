"""Runs a goal of written steps on a page that reports what happens to it."""

# `say` is synchronous, so that the server has each report before the step is over.
PRELUDE = """<!doctype html><meta charset=utf-8><script>
function say(text) {
  const request = new XMLHttpRequest();
  request.open('GET', '/said?text=' + encodeURIComponent(text), false);
  request.send();
}
</script>"""


def page(site, html, path="/"):
    return site.page(path, PRELUDE + html)


def follow(engine, site, html, goal, **task):
    return engine.run_task(url=page(site, html), goal=goal, **task)


def said(site):
    return [request.query["text"] for request in site.received("/said")]


def assert_followed(engine, site, html, goal, reports, **task):
    """Every step is done, and the page reports exactly `reports`."""
    outcome = follow(engine, site, html, goal + '\nexpect url "/"', **task)
    assert (outcome.status, said(site)) == ("completed", reports), outcome.reason
    return outcome


def operations(outcome):
    return [entry["operation"] for entry in outcome.raw["history"]]
