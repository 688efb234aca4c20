import pytest

from .chromium import users_chromium
from .servers import Authority, SecureSite


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture
def secure_site(authority):
    with SecureSite(authority) as server:
        yield server


@pytest.fixture(scope="module")
def running_chromium(tmp_path_factory):
    with users_chromium(tmp_path_factory.mktemp("user") / "chromium") as browser:
        yield browser
