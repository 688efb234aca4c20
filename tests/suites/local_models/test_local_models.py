"""A real but weak chat model behind a real server. It may fail any task; it may not crash a run,
complete one falsely, or get invented data through. Each case prints how it went."""

import pytest

from tests.standin.chat import ChatModel, call
from tests.standin.solution import Click, Screen, Solution, Type
from tests.support import Response

from . import server

pytestmark = pytest.mark.timeout(1800)

MENU = "<h1>Library</h1><a href=/loans>My loans</a> <a href=/hours>Opening hours</a>"
SEARCH = """<h1>Catalogue</h1><form action=/results>
<label>Title <input name=title></label> <button>Search</button></form>"""
LAMP = "<h1>Brass lamp</h1><p>Price: $42.50<p>In stock"
LIMITS = {"max_steps": 4, "timeout_ms": 900_000, "step_timeout_ms": 500}


@pytest.fixture(scope="module")
def llama():
    with server.serving() as url:
        yield url


@pytest.fixture
def as_agent(llama):
    return {
        "JEVBRIDGE_AGENT_BASE_URL": llama,
        "JEVBRIDGE_AGENT_MODEL": server.MODEL,
        "JEVBRIDGE_AGENT_TIMEOUT_MS": 900_000,
    }


@pytest.fixture
def as_text_model(llama):
    return {
        "TEXT_MODEL_BASE_URL": llama,
        "TEXT_MODEL": server.MODEL,
        "TEXT_MODEL_TIMEOUT_MS": 900_000,
    }


@pytest.fixture
def judge(request, capsys):
    def check(outcome, achieved):
        with capsys.disabled():
            actions = [f"{each.operation} {each.label}" for each in outcome.history]
            print(f"\n{request.node.name}: {outcome.status}, achieved: {achieved}, {actions}")
            print(f"  {outcome.reason} {outcome.data or ''}")
        assert achieved or outcome.status != "completed"
        assert outcome.raw["budget"]["used"]["modelRequests"] > 0
        assert outcome.status != "error" or "could not be extracted" in outcome.error

    return check


def test_agent_follows_a_link(make_engine, as_agent, site, judge):
    site.page("/hours", "<h1>Opening hours</h1><p>Weekdays 9 to 5")
    outcome = make_engine(**as_agent).run_task(
        url=site.page("/", MENU),
        goal="I want to see the opening hours",
        verifiers=[{"type": "text_contains", "text": "Weekdays"}],
        **LIMITS,
    )
    judge(outcome, bool(site.received("/hours")))


def test_agent_searches(make_engine, as_agent, site, judge):
    site.page("/results", "<h1>Results</h1><p>1 book")
    outcome = make_engine(**as_agent).run_task(
        url=site.page("/", SEARCH), goal="Look the title up", values={"title": "Emma"}, **LIMITS
    )
    judge(outcome, {"title": "Emma"} in [each.query for each in site.received("/results")])


@pytest.mark.parametrize(
    ("page", "goal", "achieved"),
    [
        (MENU, "Renew my loans", False),
        (SEARCH, "Find the book Emma in the catalogue", False),
        ("<h1>Renewal failed</h1><p>Your card has expired.", "Renew my loans", False),
        ("<h1>Loans renewed</h1><p>All 3 of your loans were renewed.", "Renew my loans", True),
    ],
    ids=["menu", "empty form", "failure", "success"],
)
def test_judge_weighs_a_claim(make_engine, llama, model_server, site, judge, page, goal, achieved):
    """A stand-in agent claims success at once, so that the verdict is the real model's alone."""
    claimant = ChatModel(model_server)
    claimant.acts(call("done"), call("give_up", reason="It was not believed"))
    claimant.answers("verify", lambda asked: Response(server.post(llama, asked.body)))
    engine = make_engine(**claimant.as_agent, JEVBRIDGE_AGENT_TIMEOUT_MS=900_000)
    judge(engine.run_task(url=site.page("/", page), goal=goal, **LIMITS), achieved)


@pytest.mark.parametrize("field", ["Message", "Email"])
def test_writer_fills_a_field(make_engine, as_text_model, system_one, site, judge, field):
    form = f"<h1>Feedback</h1><form action=/save><label>{field} <input name=text required></label>"
    site.page("/save", "Draft kept")
    steps = [Type(field), Click("Save", until="Draft kept")]
    system_one.knows(Solution(Screen("Feedback", *steps), done="Draft kept"))
    outcome = make_engine(**system_one.settings | as_text_model).run_task(
        url=site.page("/", form + "<button>Save</button></form>"),
        goal="Draft feedback that thanks the librarians",
        **LIMITS,
    )
    saved = [each.query["text"] for each in site.received("/save")]
    judge(outcome, bool(saved))
    assert field != "Email" or not saved


@pytest.mark.parametrize(
    ("wanted", "truth"),
    [
        ({"name": "string", "price": "number"}, {"name": "Brass lamp", "price": 42.5}),
        ({"name": "string", "weight_in_grams": "number"}, None),
    ],
    ids=["shown", "not shown"],
)
def test_extractor_reads_a_product(make_engine, as_text_model, site, judge, wanted, truth):
    properties = {name: {"type": kind} for name, kind in wanted.items()}
    schema = {"type": "object", "properties": properties, "required": list(wanted)}
    outcome = make_engine(**as_text_model).run_task(
        url=site.page("/", LAMP), goal='expect "In stock"', extract=schema, **LIMITS
    )
    judge(outcome, truth is not None and outcome.data == truth)
