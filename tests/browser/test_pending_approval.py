"""What may go on while a person thinks."""

import pytest

COUNTDOWN = """<script>
const end = Date.now() + 290e3, show = () => {
  const left = Math.round((end - Date.now()) / 1000);
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
  if (clock.textContent != text) { clock.textContent = text; fetch('/tick') }
};
show(); setInterval(show, 100);
const act = () => fetch('/act', {method: 'POST'});
</script>"""


def ticks(site, count):
    site.wait_for("/tick", count=len(site.received("/tick")) + count)


@pytest.mark.parametrize(
    "row",
    [
        "Lamp, held for <b id=clock></b> $20 <button onclick=act()>Buy now</button>",
        "Lamp $20 <button onclick=act()>Buy now (<b id=clock></b>)</button>",
    ],
)
def test_a_countdown_does_not_ask_again(engine, site, row):
    asked = []

    def think(approval):
        asked.append(approval.amounts)
        ticks(site, 2)
        return len(asked) == 1

    url = site.page("/", f"<ul><li>{row}</ul>{COUNTDOWN}")
    engine.run_task(url, 'click "Buy now"', on_approval=think)
    assert (asked, len(site.received("/act"))) == ([["$20"]], 1)


def test_a_countdown_does_not_unlock_its_row(engine, site):
    row = "Reminder for Ada, due in <b id=clock></b> <button onclick=act()>Send</button>"
    with engine.open(site.page("/", f"<ul><li>{row}</ul>{COUNTDOWN}"), allow_risky=True) as session:
        session.run_task('click "Send"')
        ticks(site, 2)
        assert session.run_task('click "Send"').status == "stopped_by_approval"
    assert len(site.received("/act")) == 1


def test_the_page_can_be_read_but_not_worked_on(engine, site):
    url = site.page(
        "/", "<form method=post action=/order>Total $9 <button>Place order</button></form>"
    )
    with engine.open(url) as session:
        seen = []

        def look_first(_):
            seen.append(engine.start(goal="reload", session_id=session.id))
            seen.extend([session.read().markdown, session.observe().text, session.screenshot()])
            return True

        outcome = session.run_task('click "Place order"; expect "ok"', on_approval=look_first)
        queued, markdown, text, image = seen
        queued.wait()
    assert outcome.status == "completed"
    assert "Total $9" in markdown and "Total $9" in text and image
    assert [request.path for request in site.requests] == ["/", "/order"]
