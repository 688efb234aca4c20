"""Helpers for the tests of what a page is seen to hold."""

import itertools

REPORT = "<!doctype html><script>report = (what) => fetch('/did?what=' + what)</script>"


class Viewer:
    """Shows one page after another in the same session, which is much quicker than one each."""

    def __init__(self, engine, site):
        self.engine = engine
        self.site = site
        self.session = engine.open(site.page("/", ""))
        self._numbers = itertools.count()

    def show(self, html, **headers):
        """Opens `html`, whose scripts may call `report(what)`, and observes it."""
        self.site.requests.clear()
        url = self.site.page(f"/page{next(self._numbers)}", REPORT + html, headers=headers)
        self.engine.request("session.open", {"sessionId": self.session.id, "url": url})
        return self.look()

    def look(self):
        return self.session.observe()

    def do(self, operation, control=None, **options):
        target = {"ref": control.ref} if control else {}
        result = self.session.act(operation, **target, **options)
        assert result.result == "done", result.detail
        return self.look()

    def reports(self, count=1):
        self.site.wait_for("/did", count=count)
        return [request.query["what"] for request in self.site.received("/did")]


def named(page, name):
    found = [control for control in page.controls if control.name == name]
    assert len(found) == 1, f"{name!r} among {listing(page)}"
    return found[0]


def listing(page):
    return [(control.role, control.name) for control in page.controls]


def names_of(control):
    return [control.name, *control.aliases]
