import pytest

from .server import ModelServer
from .system_one import SystemOne


@pytest.fixture
def model_server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def tls_model_server():
    with ModelServer(tls=True) as server:
        yield server


@pytest.fixture
def system_one(model_server):
    return SystemOne(model_server)


@pytest.fixture
def jev(make_engine, system_one):
    """An engine whose only model is `system_one`."""
    return make_engine(**system_one.settings)
