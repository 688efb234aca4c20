"""Direct control of a session by the names of its controls."""

import pytest


class Hands:
    def __init__(self, session):
        self.session = session
        self.see = session.observe

    @property
    def text(self):
        return self.see().text

    def control(self, name):
        controls = self.see().controls
        named = [control for control in controls if control.name == name]
        assert named, f"no {name!r} among {[control.name for control in controls]}"
        return named[0]

    def attempt(self, operation, name=None, **options):
        if name is not None:
            options["ref"] = self.control(name).ref
        return self.session.act(operation, **options)

    def do(self, operation, name=None, **options):
        result = self.attempt(operation, name, **options)
        assert result.result == "done", result.detail
        return result


@pytest.fixture
def visit(engine, site, viewer):
    """Serves the HTML as the site's front page, and opens it in the module's one session."""

    def open_page(html, **options):
        url = site.page("/", "<!doctype html>" + html)
        engine.open(url, session_id=viewer.session.id, **options)
        viewer.look()  # Changes are reported against the last look.
        return Hands(viewer.session)

    return open_page


@pytest.fixture
def visit_afresh(engine, site):
    """The same in a new session, with its own tabs, history, downloads and pointer."""
    sessions = []

    def open_page(html, **options):
        sessions.append(engine.open(site.page("/", "<!doctype html>" + html), **options))
        return Hands(sessions[-1])

    yield open_page
    for session in sessions:
        session.close()


def notices(result, kind):
    return [notice.text for notice in result.notices if notice.kind == kind]
