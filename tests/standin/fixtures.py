import pytest

from tests.support import new_engine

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


@pytest.fixture(scope="session")
def _shared_jev(tmp_path_factory):
    with ModelServer() as server:
        settings = SystemOne(server).settings
        with new_engine(tmp_path_factory.mktemp("home"), **settings) as engine:
            yield engine, server


@pytest.fixture
def jev(_shared_jev):
    """An engine for all tests whose only model is `model`."""
    return _shared_jev[0]


@pytest.fixture
def model(_shared_jev):
    """The stand-in behind `jev`, new for each test."""
    stand_in = SystemOne(_shared_jev[1])
    _shared_jev[1].requests.clear()
    yield stand_in
    assert [refusal.body for refusal in stand_in.refusals] == []
