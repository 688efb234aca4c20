"""However a risky control is reached, relabelled or served again, it asks and is made once."""

import socket
import threading

import pytest

BUY = {"allow_risky": ["purchase"]}


def checkout(then=""):
    return f"""<h1>Checkout</h1><p>Total $20.00</p>
    <button onclick="fetch('/pay', {{method: 'POST'}}); {then}">Place order</button>"""


def ref(session, name):
    return next(control.ref for control in session.observe().controls if control.name == name)


def test_no_other_operation_slips_a_click_past_the_gate(engine, site, tmp_path):
    (tmp_path / "file").touch()
    with engine.open(site.page("/", checkout()), files={"file": tmp_path / "file"}) as session:
        button = ref(session, "Place order")
        answers = [
            session.act("type", ref=button, text="x"),
            session.act("drag", ref=button, to_ref=button),
            session.act("upload", ref=button, value_name="file"),
            session.act("press", ref=button, text="Space"),
            session.act("double_click", ref=button, **BUY),
        ]
    assert [answer.result for answer in answers] == ["stopped_by_approval"] * 4 + ["forbidden"]
    assert site.received("/pay") == []


@pytest.mark.parametrize(
    ("then", "label"),
    [
        ("this.textContent = 'Try again'", "Try again"),
        ("history.pushState(0, '', '?pending'); this.outerHTML += ''", "Place order"),
    ],
)
def test_a_button_that_changes_stays_locked(engine, site, then, label):
    with engine.open(site.page("/", checkout(then)), **BUY) as session:
        session.act("click", ref=ref(session, "Place order"))
        assert session.act("click", ref=ref(session, label)).pending_action.repeat
    assert len(site.received("/pay")) == 1


@pytest.mark.parametrize(("sends", "result"), [(False, "done"), (True, "stopped_by_approval")])
def test_a_button_that_only_turned_into_a_question_is_pressed_again(engine, site, sends, result):
    html = f"""<button id=b>Delete</button><script>let armed = {int(sends)}; b.onclick = () => {{
      if (armed++) fetch('/delete', {{method: 'POST'}});
      b.textContent = 'Really delete?' }}</script>"""
    site.page("/delete", "")
    with engine.open(site.page("/", html), allow_risky=True) as session:
        session.act("click", ref=ref(session, "Delete"))
        assert session.act("click", ref=ref(session, "Really delete?")).result == result
    assert len(site.received("/delete")) == 1


def test_a_form_that_answers_with_itself_stays_locked(engine, site):
    form = "<form method=post action=/order>Total $20.00 <button>Place order</button></form>"
    site.page("/order", form)
    with engine.open(site.page("/", form), **BUY) as session:
        results = [session.act("click", ref=ref(session, "Place order")).result for _ in range(2)]
    assert results == ["done", "stopped_by_approval"]
    assert len(site.received("/order")) == 1


def test_one_dialog_serves_each_row_in_turn(engine, site):
    rows = "".join(
        f"""<tr><td>Invoice {n}<td>
        <button onclick="row = this.closest('tr'); ask.showModal()">Delete</button>"""
        for n in (1, 2)
    )
    page = f"""<table>{rows}</table><dialog id=ask><p>Delete this one?</p><button
        onclick="fetch('/gone', {{method: 'POST'}}); row.remove(); ask.close()">OK</button>
        </dialog>"""
    goal = 'click every "Delete"; accept the dialog; expect no "Invoice"'
    outcome = engine.run_task(url=site.page("/", page), goal=goal, allow_risky=["delete"])
    assert outcome.status == "completed"
    assert len(site.received("/gone")) == 2


@pytest.fixture
def hangs_up():
    """The URL of a server that reads a request and never answers it."""
    with socket.create_server(("127.0.0.1", 0)) as server:

        def serve_one():
            with server.accept()[0] as connection:
                connection.recv(4000)

        threading.Thread(target=serve_one, daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}/write"


@pytest.mark.parametrize(
    ("page", "goal"),
    [
        ('<button onclick="WRITE">Place order</button>', 'click "Place order"'),
        (
            """<button onclick="if (confirm('Sure?')) { WRITE }">Place order</button>""",
            'click "Place order"; accept the dialog',
        ),
        ('<form onsubmit="WRITE; return false"><button>Save</button></form>', 'click "Save"'),
    ],
)
def test_a_lost_write_never_completes_whatever_the_page_says(engine, site, hangs_up, page, goal):
    write = f"fetch('{hangs_up}', {{method: 'POST', mode: 'no-cors'}}); "
    write += "document.body.append('Fine')"
    url = site.page("/", page.replace("WRITE", write))
    outcome = engine.run_task(url=url, goal=goal + '; expect "Fine"', **BUY)
    assert outcome.status != "completed"
    assert len(outcome.uncertain_actions) == 1


def test_a_question_does_not_show_what_a_card_field_holds(engine, site):
    page = "<form method=post><label>CVC <input value=737></label><button>Pay $5</button></form>"
    outcome = engine.run_task(url=site.page("/", page), goal='click "Pay $5"')
    assert outcome.pending_action.form_values == ["CVC: [redacted]"]
