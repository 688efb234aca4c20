import pytest

from tests.faults.runaways import RUNAWAYS, outlast


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_page_that_never_stops_ends_with_its_run(own_engine, scratch, site, name):
    outlast(own_engine, scratch, site, RUNAWAYS[name], deadline=4)
