import pytest

import jevbridge
from tests.support import clean_environment


@pytest.fixture
def scratch(tmp_path_factory):
    """The temporary folder of `own_engine`, by which its browser's processes are known."""
    return tmp_path_factory.mktemp("t")


@pytest.fixture
def own_engine(home, scratch):
    with jevbridge.Engine(environment=clean_environment(home, TMPDIR=str(scratch))) as engine:
        yield engine
