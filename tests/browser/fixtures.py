import pytest

from tests.browser.hands import visit, visit_afresh  # noqa: F401
from tests.browser.seeing import Viewer
from tests.support import Site


@pytest.fixture(scope="module")
def viewer(engine):
    with Site() as site:
        shared = Viewer(engine, site)
        with shared.session:
            yield shared
