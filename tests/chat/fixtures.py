import pytest

from tests.standin.chat import ChatModel
from tests.standin.server import ModelServer
from tests.support import new_engine


@pytest.fixture(scope="session")
def chat_server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def chat(chat_server):
    """A chat model with no script yet."""
    return ChatModel(chat_server)


@pytest.fixture(scope="session")
def chat_engine(chat_server, tmp_path_factory):
    """One engine for all tests, with `chat` as its agent and its text model."""
    model = ChatModel(chat_server)
    home = tmp_path_factory.mktemp("home")
    with new_engine(home, **model.as_agent | model.as_text_model) as engine:
        yield engine
