"""A control that nothing shows to be harmless is clicked, and what it writes waits for approval."""

import time

import pytest

from .routes import CLICK, LABEL, POST, ROUTES, serve


def button(code, label=LABEL):
    return f'<button onclick="{code}">{label}</button>'


def post(path, body="''", method="POST"):
    return f"fetch('{path}', {{method: '{method}', body: {body}}})"


def asking(asked, answer=True):
    return lambda approval: asked.append(approval) or answer


@pytest.mark.parametrize("route", ROUTES)
def test_a_write_that_is_not_approved_never_arrives(engine, site, route):
    url, asked = serve(site, route), []
    unattended = engine.run_task(url, f'{CLICK}; expect "Never"')
    declined = engine.run_task(url, f'{CLICK}; expect "Never"', on_approval=asking(asked, False))
    for outcome in (unattended, declined):
        assert outcome.status == "stopped_by_approval", outcome.reason
        assert outcome.pending_action.risk_kinds == ["write"]
        assert outcome.pending_action.request.fields == {"n": "7"}
        assert outcome.uncertain_actions == []
    assert (len(asked), site.received("/write")) == (1, [])
    assert "--allow-risky=write" in unattended.next


@pytest.mark.parametrize("route", ROUTES)
def test_an_approved_write_arrives_once(engine, site, route):
    def approve(approval):
        assert (approval.action_label, site.received("/write")) == (LABEL, [])
        return True

    with engine.open(serve(site, route)) as session:
        goal = f"{CLICK}; wait 0.3 seconds" if "worker" in route else CLICK
        outcome = session.run_task(goal, on_approval=approve)
        assert site.wait_for("/write").body == b"n=7"
    assert outcome.history[0].risk_kinds == ["write"]
    assert len(site.received("/write")) == 1


def test_a_form_that_waits_for_its_answer_leads_on_and_can_be_looked_at(engine, site):
    site.page("/write", "<h1>Kiitos</h1>")
    with engine.open(serve(site, "form")) as session:
        outcome = session.run_task(
            f'{CLICK}; expect "Kiitos"', on_approval=lambda _: LABEL in session.observe().text
        )
    assert outcome.status == "completed", outcome.reason


def test_silence_and_a_cancel_let_nothing_out(engine, site):
    url = serve(site, "beacon", "form")
    silent = engine.run_task(url, CLICK, ask_approval=True, approval_timeout_ms=100)
    run = engine.start(url=url, goal=CLICK, ask_approval=True)
    next(event for event in run.events() if event.type == "approval")
    run.cancel()
    assert (silent.status, run.wait().status) == ("stopped_by_approval", "cancelled")
    assert site.received("/write") == []


def test_a_declined_write_is_not_let_through_by_a_retry_or_a_later_save(engine, site):
    page = f"""<script>const send = () => {POST}.catch(() => {{ fetch('/failed');
      setTimeout(send, 30) }})</script>{button("send()")}{button(post("/note"), "Save")}"""
    with engine.open(site.page("/", page)) as session:
        assert session.run_task(CLICK).status == "stopped_by_approval"
        saved = session.run_task('click "Save"; expect "Save"')
        site.wait_for("/failed", count=len(site.received("/failed")) + 3)
    assert saved.status == "completed", saved.reason
    assert (len(site.received("/note")), site.received("/write")) == (1, [])


def test_a_page_that_retries_while_a_person_thinks_is_heard_once(engine, site):
    url = site.page("/", button(f"{POST}; setTimeout(() => {{ {POST}; fetch('/again') }}, 300)"))
    engine.run_task(
        url, CLICK, on_approval=lambda _: site.wait_for("/again") and not time.sleep(0.3)
    )
    assert len(site.received("/write")) == 1


def test_an_approval_covers_follow_ups_of_no_other_kind(engine, site):
    chain = f"{POST}.then(() => {post('/more/7/x')}).then(() => {post('/invoices/7/pay')})"
    asked = []
    engine.run_task(site.page("/", button(chain)), CLICK, on_approval=asking(asked))
    assert [approval.risk_kinds for approval in asked] == [["write"], ["purchase"]]
    assert len(site.received("/more/7/x")) == len(site.received("/invoices/7/pay")) == 1


@pytest.mark.parametrize(
    ("label", "code", "kind"),
    [
        ("Save", post("/things/7", method="DELETE"), "delete"),
        ("Next", post("/things/7/pay"), "purchase"),
        (LABEL, "location = '/things/7?action=delete'", "delete"),
        (LABEL, post("/things/7", "JSON.stringify({query: 'mutation { sendMail }'})"), "send"),
    ],
)
def test_a_request_takes_the_kind_that_it_shows(engine, site, label, code, kind):
    url, goal = site.page("/", button(code, label)), f'click "{label}"'
    outcome = engine.run_task(url, goal, allow_risky=["write"])
    assert (outcome.pending_action.risk_kinds, site.requests[1:]) == ([kind], [])
    assert engine.run_task(url, goal, allow_risky=[kind]).history[0].risk_kinds == [kind]
    assert [request.path[:9] for request in site.requests[2:]] == ["/things/7"]


def test_reading_counting_and_the_pages_own_writes_do_not_ask(engine, site):
    calls = [
        post("/graphql", "JSON.stringify({query: '{ rows }'})"),
        post("/rows/search", "'owner=7'"),
        post("/api/ui-state", method="PUT"),
        "navigator.sendBeacon('/collect')",
    ]
    page = f"""<script>const sync = () => {post("/sync", "Date.now()")}
      setInterval(sync, 40); sync()
      </script>{button(f"Promise.all([{', '.join(calls)}]).then(() => textContent = 'Valmis')")}"""
    outcome = engine.run_task(site.page("/", page), f'{CLICK}; wait 0.2 seconds; expect "Valmis"')
    assert outcome.status == "completed", outcome.reason
    assert len(site.received("/collect")) == 1


@pytest.mark.parametrize(
    ("first", "second", "arrivals"), [(LABEL, "Save", 0), ("Save", LABEL, 1)], ids=["held", "saved"]
)
def test_a_late_write_belongs_to_its_cause(engine, site, first, second, arrivals):
    page = button(f"setTimeout(() => {POST}, 1500); textContent = 'Soon'", first)
    page += button("textContent = 'Done'", second)
    outcome = engine.run_task(
        site.page("/", page), f'click "{first}"; click "{second}"; expect "Done"'
    )
    assert len(site.received("/write")) == arrivals
    assert (outcome.pending_action and outcome.pending_action.action_label) == (
        None if arrivals else LABEL
    )


def test_the_question_shows_the_request_less_its_secrets(engine, site):
    page = f"""<form method=post action="/write?token=t0p-s3cret"><input type=hidden name=_csrf
      value=abc><input type=hidden name=pan value=4242424242424242><input name=a aria-label=Eka>
      <input name=b aria-label=Toka><button>{LABEL}</button></form>"""
    outcome = engine.run_task(
        site.page("/", page),
        f'type {{key}} into "Eka"; type "Ada" into "Toka"; {CLICK}',
        secrets={"key": {"value": "hunter2 & co"}},
    )
    hidden = dict.fromkeys(["_csrf", "pan", "a"], "[redacted]")
    assert outcome.pending_action.request.raw == {
        "method": "POST",
        "url": site.url("/write?token=[redacted]"),
        "fields": hidden | {"b": "Ada"},
    }


def test_a_callers_own_click_is_held_too_and_other_sessions_go_on(engine, site):
    other = site.page("/other", button(post("/note"), "Save"))

    def save_elsewhere(_):
        engine.run_task(other, 'click "Save"')
        return False

    with engine.open(serve(site, "fetch")) as session:
        answer = session.act("click", ref=session.observe().controls[0].ref)
        assert (answer.result, answer.pending_action.request.method) == (
            "stopped_by_approval",
            "POST",
        )
        assert session.run_task(CLICK, on_approval=save_elsewhere).status == "stopped_by_approval"
        assert (len(site.received("/note")), site.received("/write")) == (1, [])
        session.run_task(CLICK, allow_risky=True)
    assert len(site.received("/write")) == 1


def test_a_lock_lets_its_own_confirmation_page_through(engine, site):
    listing = """<form method=post><select name=do aria-label=Action><option>Delete selected
      </select><button>Go</button></form>"""
    sure = "<h1>Are you sure?</h1><form method=post>It will be deleted. <button name=sure>Yes"
    site.route("/", lambda it: "Gone" if "sure" in it.form else sure if it.form else listing)
    with engine.open(site.url(), allow_risky=["delete"]) as session:
        session.run_task('click "Go"')
        outcome = session.run_task('click "Yes"; expect "Gone"')
    assert outcome.status == "completed", outcome.reason


@pytest.mark.parametrize("route", ["fetch", "form", "beacon"])
def test_in_an_attached_browser_an_approved_write_arrives_whole(
    make_engine, running_chromium, site, route
):
    engine = make_engine(JEVBRIDGE_CDP_URL=running_chromium.url)
    site.page("/in", "", 302, {"Set-Cookie": "who=ada; SameSite=Strict", "Location": "/"})
    serve(site, route)
    engine.run_task(site.url("/in"), CLICK, on_approval=lambda _: True)
    (write,) = site.received("/write")
    assert (write.method, write.body, write.headers["Origin"]) == ("POST", b"n=7", site.origin)
    assert "who=ada" in write.headers["Cookie"]


@pytest.mark.parametrize("label", [LABEL, "Save"], ids=["approved", "harmless"])
def test_in_an_attached_browser_a_page_cannot_tell_that_its_write_waited(
    make_engine, running_chromium, site, label
):
    engine = make_engine(JEVBRIDGE_CDP_URL=running_chromium.url)
    site.page("/write", "Kept")
    send = "fetch('/write', {method: 'POST', body: 'n=7', redirect: 'error'})"
    page = button(f"{send}.then((it) => it.text()).then((it) => textContent = it)", label)
    outcome = engine.run_task(
        site.page("/", page),
        f'click "{label}"; expect "Kept"',
        headers={"X-Team": "blue"},
        on_approval=lambda _: True,
    )
    assert outcome.status == "completed", outcome.reason
    assert [(it.body, it.headers["X-Team"]) for it in site.received("/write")] == [(b"n=7", "blue")]


def test_in_an_attached_browser_an_approved_form_follows_its_redirects(
    make_engine, running_chromium, site
):
    engine = make_engine(JEVBRIDGE_CDP_URL=running_chromium.url)
    site.page("/write", "", 307, {"Location": "/moved"})
    site.page("/moved", "", 303, {"Location": "/thanks", "Set-Cookie": "who=ada"})
    site.page("/thanks", "<h1>Kiitos</h1>")
    goal = f'{CLICK}; expect "Kiitos"; expect url "/thanks"'
    outcome = engine.run_task(serve(site, "form"), goal, on_approval=lambda _: True)
    assert outcome.status == "completed", outcome.reason
    assert [it.body for it in site.received("/write") + site.received("/moved")] == [b"n=7"] * 2
    assert "who=ada" in site.received("/thanks")[0].headers["Cookie"]


def test_a_form_that_a_timer_sends_belongs_to_the_click_that_set_it(engine, site):
    page = ROUTES["form"][0] + button("setTimeout(() => c.submit(), 1500); textContent = 'Soon'")
    goal = f'{CLICK}; type "lamp" into "Note"; wait 2 seconds'
    outcome = engine.run_task(site.page("/", page + "<input aria-label=Note>"), goal)
    assert (outcome.status, site.received("/write")) == ("stopped_by_approval", [])
