import contextlib

import pytest

from .client import Server

ALL_TOOLS = ("--tools", "page,fast,ajevt,browser", "--allow-private", "localhost", "--headless")


@pytest.fixture(scope="session")
def mcp(tmp_path_factory):
    """One server for all tests, with every tool set and a client that cannot ask a person."""
    with Server(tmp_path_factory.mktemp("home"), *ALL_TOOLS) as server:
        yield server


@pytest.fixture
def make_mcp(home):
    """`make_mcp(*flags, env=, version=, person=)` gives a server that is closed after the test."""
    with contextlib.ExitStack() as servers:
        yield lambda *flags, **options: servers.enter_context(Server(home, *flags, **options))


@pytest.fixture
def shop(site):
    """A page whose one button spends money, at `/order`."""
    site.page("/order", "<h1>Order placed</h1>")
    form = "<form method=post action=/order><p>Total $42.00</p><button>Place order</button></form>"
    return site.page("/shop", "<title>Shop</title>" + form)
