"""`./dev suites faults` has more of these."""

from .runaways import RUNAWAYS, outlast


def test_a_page_in_an_endless_loop_ends_with_its_run(own_engine, scratch, site):
    outlast(own_engine, scratch, site, RUNAWAYS["a loop"])
