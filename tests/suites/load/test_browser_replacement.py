import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser.test_browser_process import eventually
from tests.support.processes import descendants_of


@pytest.mark.timeout(900)
def test_a_browser_is_replaced_after_a_thousand_sessions_and_ends_with_the_last(make_engine, site):
    engine, url = make_engine(), site.page("/", "Hello")
    others = set(descendants_of(os.getpid()))
    with engine.open(url) as lasting:
        first = set(descendants_of(os.getpid())) - others
        # Each check opens a context, and is the cheapest request that does.
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(engine.request, ["doctor"] * 1000))
        assert "Hello" in lasting.observe().text
    assert eventually(lambda: first.isdisjoint(descendants_of(os.getpid())))
    assert engine.run_task(url, 'expect "Hello"').status == "completed"
