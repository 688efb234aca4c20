"""The agent's tools and its memory, with a scripted stand-in for the chat model."""

import base64
import itertools

import pytest

from tests.chat import journey
from tests.standin.chat import call, error

SAVED = [{"type": "text_contains", "text": "Saved"}]
FORM = """<form method=post action=/save>
<label>Title <input name=title></label>
<label>Size <select name=size><option>Small<option>Large</select></label>
<label><input type=checkbox name=gift> Gift wrap</label>
<button>Save</button></form>"""


@pytest.fixture
def run(chat_engine, site):
    site.page("/save", "<h1>Saved</h1>")

    def run_on(html, goal="Keep a record of it", **task):
        task = {"verifiers": SAVED, "step_timeout_ms": 1000} | task
        return chat_engine.run_task(url=site.page("/", html), goal=goal, mode="agent", **task)

    return run_on


def test_jev_hands_a_canvas_to_the_agent_and_takes_over_again(make_engine, system_one, chat, site):
    system_one.knows(journey.SOLUTION)
    chat.acts(*journey.HANDING_BACK)
    outcome = make_engine(**system_one.settings | chat.as_agent).run_task(
        url=journey.serve(site), **journey.TASK
    )
    assert outcome.status == "completed", outcome.reason
    assert journey.posted(site) == journey.EXPECTED
    assert [(each.source, each.label) for each in outcome.history] == [
        ("jev", "Evening"),
        ("agent", "Seat map"),
        ("jev", "Programme"),
        ("jev", "Guest"),
        ("jev", "Next"),
        ("jev", "At the door"),
    ]
    assert len(outcome.fallback_reasons) == outcome.pi_fallbacks == 1
    briefed, shown = chat.asked
    assert "Why it is your turn" in briefed.text
    assert '1. click button "Evening"' in briefed.text
    assert base64.b64decode(shown.images[0].partition(",")[2]).startswith(b"\xff\xd8")


def test_the_agent_can_delegate_a_sub_goal_and_hears_how_it_went(
    make_engine, system_one, chat, site
):
    system_one.knows(journey.SOLUTION)
    look, pick = journey.KEEPING_CONTROL[:2]
    chat.acts(look, [pick, call("hand_back", sub_goal="Finish the booking")], call("done"))
    outcome = make_engine(**system_one.settings | chat.as_agent).run_task(
        url=journey.serve(site), **journey.TASK
    )
    assert outcome.status == "completed", outcome.reason
    assert journey.posted(site) == journey.EXPECTED
    assert "sub-goal is reported done" in chat.asked[-1].text


def test_ping_pong_ends_by_itself(make_engine, system_one, chat, site):
    chat.acts(call("hand_back"))
    engine = make_engine(**system_one.settings | chat.as_agent)
    outcome = engine.run_task(url=site.page("/", journey.SEAT_MAP), goal=journey.GOAL)
    assert outcome.status == "blocked"
    assert "hand_back" not in chat.asked[-1].tools


def test_a_whole_form_is_one_turn(run, chat, site):
    chat.acts(
        [
            call("type", "Title", value="title"),
            call("select", "Size", text="Large"),
            call("check", "Gift wrap", checked=True),
            call("click", "Save"),
        ]
    )
    outcome = run(FORM, values={"title": "Größe <1>"})
    assert outcome.status == "completed", outcome.reason
    assert [each.form for each in site.received("/save")] == [
        {"title": "Größe <1>", "size": "Large", "gift": "on"}
    ]
    assert {each.source for each in outcome.history} == {"agent"}
    assert len(chat.asked) == 1


def test_calls_written_for_one_page_do_not_land_on_the_next(run, chat, site):
    site.page("/next", "<form method=post action=/save><input autofocus name=q></form>")
    chat.acts([call("click", "Next"), call("press", key="Enter")], call("give_up", reason="Lost"))
    outcome = run("<a href=/next>Next</a>")
    assert (outcome.status, outcome.reason) == ("blocked", "The agent gave up: Lost")
    assert "moved on" in chat.asked[1].results[1]
    assert not site.received("/save")


def test_a_batch_stops_when_a_ref_has_come_to_mean_another_row(run, chat, site):
    rows = """<ul><li><span>Ants</span> <button>Archive</button>
    <li><span>Bees</span> <button>Archive</button><li><span>Cats</span> <button>Archive</button>
    </ul><script>onclick = (event) => {
      const names = [...document.querySelectorAll("span")];
      fetch("/archive?" + event.target.previousElementSibling.textContent);
      names.forEach((each, at) => each.textContent = names[at + 1]?.textContent ?? "Dogs");
    }</script>"""
    both = [call("click", "Archive", near=name) for name in ("Ants", "Bees")]
    chat.acts(both, call("give_up", reason="Enough"))
    run(rows)
    assert [list(each.query) for each in site.received("/archive")] == [["Ants"]]


def test_reading_and_searching_reach_what_the_view_leaves_out(run, chat, site):
    links = "".join(f"<p>Filler line {n} <a href=/item/{n}>Item {n}</a>" for n in range(700))
    chat.acts(
        [call("search", query="Item 654"), call("read", offset=10**8), call("read")],
        call("click", "Item 654"),
    )
    site.page("/item/654", "Saved")
    outcome = run(links)
    assert outcome.status == "completed", outcome.reason
    assert "Item 654" not in chat.asked[0].text
    assert "More at offset" in chat.asked[1].results[2]


def test_keys_history_tabs_and_dialogs(run, chat, site):
    site.page("/other", "<h1>Other</h1>")
    page = """<button onclick="location = '/save?note=' + prompt('Note?')">Annotate</button>"""
    chat.acts(
        call("navigate", url="/other"),
        call("go", where="back"),
        call("tab", action="open", url=site.url("/other")),
        lambda asked: call(
            "tab", action="close", id=asked.page.split(" (this one)")[0].split()[-1]
        ),
        [call("hover", "Annotate"), call("scroll"), call("press", "Annotate", key="Enter")],
        call("dialog", accept=True, text="hello"),
    )
    outcome = run(page)
    assert outcome.status == "completed", outcome.reason
    assert [each.query for each in site.received("/save")] == [{"note": "hello"}]


def test_context_stays_bounded_and_notes_outlive_it(run, chat):
    counter = "<button onclick='this.nextSibling.data++'>More</button>0<p>" + "word " * 1500
    turns = [[call("click", "More"), call("read")]] * 14
    chat.acts(call("remember", note="The code is tulip"), *turns, call("give_up", reason="Enough"))
    assert len(run(counter).history) == 14
    sizes = [len(each.text) for each in chat.asked]
    assert sizes[-1] < sizes[5] + 1000 < 40_000
    assert "The code is tulip" in chat.asked[-1].text


MALFORMED = [
    call("click", raw='{"ref": "e1"'),
    call("click", raw="[]"),
    call("click", raw=7),
    call("clack", "Save"),
    call("click"),
    call("click", ref="e999"),
    call("click", ref=4),
    call("click", "Save", how="triple"),
    call("click", "Save", force=True),
    call("click", x=1e300, y=5),
    call("check", "Gift wrap"),
    call("type", "Title"),
    call("type", "Title", value="unknown"),
    call("upload", "Title", value="/etc/hostname"),
    call("navigate", url="http://"),
    call("dialog", accept=True),
    "I have saved it.",
    "",
]


def test_malformed_calls_are_answered_and_never_become_actions(run, chat, site):
    # A real action after each one keeps the run going.
    typing = (call("type", "Title", text=f"Try {n}") for n in itertools.count())
    turns = [turn for bad in MALFORMED for turn in (bad, next(typing))]
    chat.acts(*turns, call("give_up", reason="Enough"))
    outcome = run(FORM + "<script>oninput = (e) => document.title = e.target.value</script>")
    assert outcome.reason == "The agent gave up: Enough"
    assert [each.operation for each in outcome.history] == ["type"] * len(MALFORMED)


@pytest.mark.parametrize(
    ("turn", "status", "requests"),
    [("All done!", "blocked", 3), (call("clack"), "blocked", 3), (call("read"), "stalled", 12)],
)
def test_turns_without_an_action_are_bounded(run, chat, turn, status, requests):
    chat.acts(turn)
    outcome = run(FORM)
    assert (outcome.status, len(chat.asked), outcome.history) == (status, requests, [])


def test_a_model_without_eyes_or_room_is_given_less(run, chat):
    def small_and_blind(asked):
        if len(asked.text) > 6000:
            return error(400, "This model's maximum context length is 2048 tokens")
        if asked.images:
            return error(404, "No endpoints found that support image input")
        return call("screenshot") if "screenshot" in asked.tools else call("click", "Save")

    chat.acts(small_and_blind)
    outcome = run(FORM + "<p>Some filler text" * 1000)
    assert outcome.status == "completed", outcome.reason


def test_a_parameter_that_the_server_refuses_is_left_out_from_then_on(run, chat):
    def picky(asked):
        if "max_tokens" in asked.body:
            return error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.")
        if "tool_choice" in asked.body:
            return error(400, "Thinking mode does not support this tool_choice")
        return call("click", "Save") if len(asked.messages) > 2 else call("read")

    chat.acts(picky)
    assert run(FORM).status == "completed"
    assert ["max_completion_tokens" in each.body for each in chat.asked] == [
        False,
        True,
        True,
        True,
    ]


def test_the_stated_cost_counts_against_the_one_budget(run, chat):
    chat.usage = {"cost": 0.3}
    chat.acts(call("read"))
    outcome = run(FORM, max_cost_usd=0.5)
    assert (outcome.status, len(chat.asked)) == ("cost_limit", 2)
    assert outcome.raw["budget"]["used"]["costUsd"] == pytest.approx(0.6)


def test_of_two_equal_values_the_one_meant_for_the_field_is_recorded(run, chat, tmp_path):
    chat.acts([call("type", "Title", text="Tea"), call("click", "Save")], call("done"))
    recipe = tmp_path / "recipe.json"
    outcome = run(FORM, values={"note": "Tea", "title": "Tea"}, recipe=recipe)
    assert outcome.status == "completed", outcome.reason
    assert '"{title}"' in recipe.read_text()
