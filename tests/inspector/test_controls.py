"""What a hasty or unlucky person does to the inspector."""

import time

import pytest

from tests.support import Response

from .fixtures import PAY

ROW = "<form method=post action=/delete/{0}>Invoice {0} <button>Delete</button></form>"


class Tab:
    """The inspector's page in a browser."""

    def __init__(self, page):
        self.page = page

    def do(self, steps):
        outcome = self.page.run_task(goal=steps, step_timeout_ms=60_000, allow_risky=True)
        assert outcome.status == "completed", outcome.reason

    def js(self, expression):
        """Its value, as text."""
        done = self.page.act("script", text=f"String({expression})", allow_risky=["script"])
        return done.detail.strip('"')

    def until(self, expression):
        deadline = time.monotonic() + 60
        while self.js(f"Boolean({expression})") != "true":
            assert time.monotonic() < deadline, f"{expression}\n{self.text}"
            time.sleep(0.1)

    @property
    def text(self):
        return self.page.observe().text


@pytest.fixture
def inspect(start_inspector, engine):
    """`inspect(url, goal)` gives a tab on a new inspector, and `inspect()` one more on the same."""
    inspectors, pages = [], []

    def tab(url=None, goal=None, *flags, viewport="1280x800"):
        if url:
            inspectors.append(start_inspector("--url", url, "--goal", goal, *flags))
        pages.append(engine.open(inspectors[-1].url, viewport=viewport))
        opened = Tab(pages[-1])
        opened.until("document.forms[0].goal.value")
        return opened

    yield tab
    for page in pages:
        page.close()


def test_a_double_click_approves_one_action(inspect, site):
    for number in (1, 2):
        site.route(f"/delete/{number}", lambda _: Response(status=204))
    goal = 'click "Delete" near "Invoice 1"; click "Delete" near "Invoice 2"'
    tab = inspect(site.page("/", ROW.format(1) + ROW.format(2)), goal)
    tab.do('click "Run"; expect "Approve: click"')
    tab.until("!approve.disabled")
    # The second click comes as soon as the next question does, however slow the machine is.
    tab.js("""new MutationObserver(() => stakes.innerText.includes("Invoice 2") && approve.click())
      .observe(stakes, { childList: true })""")
    tab.do('click "Approve"; expect "Invoice 2"')
    tab.until('stakes.innerText.includes("Invoice 2") && !approve.disabled')
    tab.js('approve.dispatchEvent(new MouseEvent("click", { detail: 2 }))')
    tab.do('click "Stop"; expect "Cancelled"; expect "not made"')
    assert [each.path for each in site.requests if each.method == "POST"] == ["/delete/1"]


def test_tabs_and_reloads_share_the_task_and_its_pace(inspect, site):
    url = site.page("/", "<button onclick=\"fetch('/hit')\">Go</button>")
    first = inspect(url, "reload")
    second = inspect()
    goal = "; ".join(['click "Go"'] * 40)
    first.page.act("type", css="[name=goal]", text=goal)
    first.do('check "Slow motion"; click "Run"; expect "Running"')
    second.do('click "Step"; expect "Paused"')
    made = len(site.received("/hit"))
    first.do('reload; expect "Paused"')
    assert first.js("document.forms[0].goal.value === " + repr(goal)) == "true"
    second.do('uncheck "Slow motion"; expect "Paused"')
    assert len(site.received("/hit")) == made < 40


def test_a_result_is_kept_until_the_task_changes(inspect, site):
    tab = inspect(site.page("/", "<button>Go</button>"), 'expect "Go"; click "Go"; expect "Go"')
    tab.js("""((real) => fetch = (path, options) => path.includes("events")
      ? (fetch = real, Promise.reject(Error("one poll fails"))) : real(path, options))(fetch)""")
    tab.do('click "Run"; expect "Completed"; press s; expect "Finished"')
    assert ".jsonl" in tab.text
    assert len(site.received("/")) == 1
    assert tab.js("[...document.querySelectorAll('.number')].map((n) => n.innerText)") == "·,2,·"
    assert "_" not in tab.js("outcome.innerText")
    tab.do('type "ftp://nowhere" into "URL"; expect "edited"')
    assert tab.js("outcome.innerText") == ""
    tab.page.act("click", css="#run")
    tab.until("problem.innerText || outcome.innerText")
    assert "ompleted" not in tab.text


def test_an_edit_during_a_pause_is_what_runs(inspect, site):
    site.page("/b", "Second")
    tab = inspect(site.page("/", "<a href=/a>A</a> <a href=/b>B</a>"), 'click "A"')
    tab.do('click "Step"; expect "Paused"')
    tab.page.act("type", css="[name=goal]", text='click "B"; expect "Second"')
    tab.do('click "Run"; expect "Completed"')
    assert (len(site.received("/a")), len(site.received("/b"))) == (0, 1)


def test_the_picture_follows_the_target_and_the_colours(inspect, site):
    html = """<div style="height: 2000px"></div><p>Plain words</p>
      <span onclick="document.body.style.background = 'red'">Paint</span>"""
    tab = inspect(site.page("/", html), 'hover "Plain words"; click "Paint"')
    marked = """((mark, image) => mark && mark.offsetTop > 0 && mark.offsetTop < image.height)
      (stage.querySelector(".target"), stage.querySelector("img"))"""
    tab.do('click "Step"; expect "Next: hover"')
    tab.until(marked)
    tab.do('click "Run"; expect "Finished"')
    tab.until("""((pen) => (pen.drawImage(stage.querySelector("img"), 0, 0),
      pen.getImageData(5, 5, 1, 1).data[1] < 50 && pen.getImageData(5, 5, 1, 1).data[0] > 200))
      (document.createElement("canvas").getContext("2d"))""")


def test_looking_back_stays_put_and_in_view(inspect, site):
    html = "<button onclick='this.nextSibling.data++'>Go</button>0"
    tab = inspect(site.page("/", html), "; ".join(['click "Go"'] * 21))
    in_view = """[turns.querySelector("[aria-current=true]"), stage, decision].every((part) =>
      ((box) => box.top >= 0 && box.bottom <= innerHeight)(part.getBoundingClientRect()))"""
    current = "turns.querySelector('[aria-current=true] .number').innerText"
    tab.js("run.click()")
    tab.until("turns.children.length > 3")
    tab.js("turns.children[1].click()")
    tab.until("state.innerText === 'Finished'")
    assert tab.js(current) == "1"
    tab.page.act("click", css=".turn:nth-child(21)")
    assert (tab.js(current), tab.js(in_view)) == ("20", "true")
    tab.js(
        "[...Array(18)].map(() => dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowLeft'})))"
    )
    assert (tab.js(current), tab.js(in_view)) == ("2", "true")


def test_a_question_leaves_the_typist_alone_and_a_no_gets_advice_that_works(inspect, pay_form):
    tab = inspect(pay_form, PAY, "--value", "who=Ada", viewport="360x700")
    tab.js("(run.click(), document.forms[0].expectText.focus())")
    tab.until("asked.innerText.startsWith('Approve')")
    assert tab.js("document.activeElement.name") == "expectText"
    tab.do('click "Decline"; expect "press Run again"')
    assert "allow-risky" not in tab.text
    assert tab.js("document.documentElement.scrollWidth <= innerWidth") == "true"
