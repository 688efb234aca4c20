import pytest

HELLO = "<h1>Hello</h1><a href=/next>Next</a>"
# Chromium spells each of these in six bytes.
FLOOD = "'é'.repeat(45e6)"


@pytest.fixture
def neighbour(engine, site):
    """A session in the same browser, which must not notice."""
    with engine.open(site.page("/neighbour", HELLO)) as session:
        yield
        assert "Hello" in session.observe().text


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        ("store.innerHTML = '<i></i>'.repeat(1e6)", "1 million elements"),
        ("pick.add(new Option('Long', 'x'.repeat(32e6)))", "32 million characters"),
    ],
)
def test_a_page_past_a_limit_blocks_its_run_alone(engine, site, neighbour, script, limit):
    html = f"{HELLO}<div id=store hidden></div><select id=pick></select><script>{script}</script>"
    outcome = engine.run_task(site.page("/", html), 'click "Next"', step_timeout_ms=60_000)
    assert (outcome.status, site.received("/next")) == ("blocked", [])
    assert limit in outcome.reason


def test_an_event_past_the_limit_is_dropped(engine, site, neighbour):
    url = site.page("/", f"{HELLO}<script>console.error({FLOOD})</script>")
    outcome = engine.run_task(url, 'click "Next"; expect url "/next"', step_timeout_ms=60_000)
    assert outcome.status == "completed", outcome.reason


def test_an_answer_past_the_limit_is_left_out(engine, site, neighbour):
    with engine.open(site.page("/", HELLO), allow_risky=["script"]) as session:
        result = session.act("script", text=FLOOD)
        assert result.result == "done"
        assert "over 256 MiB" in result.detail
        assert "Hello" in session.observe().text
