"""A System One model that answers rightly edits, appends, types unquoted text and answers."""

import pytest

from tests.browser.test_jev_forms import DONE, VERIFIERS, saved, serve, solves
from tests.sites import kit
from tests.standin import Append, Check, Click, Do, Pick, Screen, Solution, Type, faults, wire
from tests.standin.chat import ChatModel, call

SUPPLIER = """<label>Supplier <select name=supplier required><option value="">---------
<option %s>Kestrel Glass<option>Vale Textiles</select></label>"""
STOCK = kit.field("stock", "Stock", "number", "value=0")
OLD_NOTE = "Keep dry. " * 30 + "Packed in pairs."
NOTE = f"<label>Note <textarea name=note>{OLD_NOTE}</textarea></label>"
ADD = 'Add the sentence "Handle with care." to the end of the note.'
SUGGESTING = """<div style="position: relative; margin-bottom: 60px">
<input id=tag name=tag aria-label=Tag oninput="menu.hidden = false">
<ul id=menu hidden style="position: absolute; margin: 0; padding: 0"><li style="cursor: pointer"
onclick="tag.value = 'Portugal'; menu.hidden = true">Portugal</ul></div>"""
CITIES = """<title>Start</title><table><tr><th>Supplier<th>City<th>Active
<tr><td>Vale Textiles<td>Leeds<td><img alt=False width=9 height=9>
<tr><td>Kestrel Glass<td>Vila Real<td><img alt=True width=9 height=9></table>%s""" % (
    "<p>More" * 40
)


def test_a_filled_form_is_edited_in_each_field_that_the_goal_names(jev, model, site):
    url = serve(site, SUPPLIER % "selected", STOCK, NOTE)
    solves(model, Pick("Supplier", "Vale Textiles"), Type("Stock", "7"), Click("Save"))
    goal = "Set the stock to 7 and change the supplier to Vale Textiles."
    assert jev.run_task(url, goal, verifiers=VERIFIERS).status == "completed"
    assert saved(site) == [{"supplier": "Vale Textiles", "stock": "7", "note": OLD_NOTE}]
    assert len(model.exchanges) == 2


def test_a_form_is_not_sent_while_a_filled_field_is_in_doubt(jev, model, site):
    url = serve(site, SUPPLIER % "selected", STOCK)
    solves(model, Pick("Supplier", "Vale Textiles"), Type("Stock", "7"), Click("Save"))
    model.once(faults.says(edit=["none", "replace"]))
    jev.run_task(url, "We have 7 now, from Vale Textiles", verifiers=VERIFIERS)
    assert saved(site) == [{"supplier": "Vale Textiles", "stock": "7"}]


def test_a_required_select_at_its_prompt_is_missing(jev, model, site):
    url = serve(site, SUPPLIER % "", STOCK)
    solves(model, Type("Stock", "7"), Click("Save"))
    outcome = jev.run_task(url, "We have 7 now", step_timeout_ms=100)
    assert (outcome.status, outcome.field.name, saved(site)) == ("needs_values", "Supplier", [])


@pytest.mark.parametrize(
    ("goal", "fault"),
    [('The note should also say "Handle with care."', None), (ADD, faults.says(edit="none"))],
    ids=["by the model", "by the goal's words"],
)
def test_text_is_appended(jev, model, site, goal, fault):
    solves(model, Append("Note", "Handle with care."), Click("Save"))
    model.once(fault)
    assert jev.run_task(serve(site, NOTE), goal, verifiers=VERIFIERS).status == "completed"
    assert saved(site) == [{"note": f"{OLD_NOTE} Handle with care."}]


def test_text_is_not_replaced_while_the_goal_may_add_to_it(jev, model, site):
    solves(model, Append("Note", "Fragile"), Click("Save"))
    model.always(faults.says(edit=["replace", "append"]))
    outcome = jev.run_task(serve(site, NOTE), 'The note needs "Fragile"')
    assert (outcome.status, outcome.history) == ("ambiguous", [])


def test_unquoted_words_dates_and_times_of_the_goal_are_typed(jev, model, site):
    fields = [("From", "text", "LCH"), ("To", "text", "Anvik, AK")]
    fields += [("Day", "date", "2015-01-05"), ("Hour", "time", "16:05")]
    url = serve(site, *(kit.field(label, label, kind) for label, kind, _ in fields))
    solves(model, *(Type(label, text) for label, _, text in fields), Click("Save"))
    goal = "A flight from: LCH to: Anvik, AK on 01/05/2015 at 4:05 PM."
    assert jev.run_task(url, goal, verifiers=VERIFIERS).status == "completed"
    assert saved(site) == [{label: text for label, _, text in fields}]
    assert len(model.exchanges) == 2


@pytest.mark.parametrize(
    "source", ["<p>Your voucher: KX-2291", kit.field("old", "Voucher", more="value=KX-2291")]
)
def test_text_of_the_page_is_typed(jev, model, site, source):
    url = serve(site, source, kit.field("code", "Code"))
    solves(model, Type("Code", "KX-2291"), Click("Save"))
    assert jev.run_task(url, "Redeem my voucher", verifiers=VERIFIERS).status == "completed"
    assert saved(site)[0]["code"] == "KX-2291"


def test_the_writer_sees_other_fields_and_formats_and_the_agent_is_tried(
    make_engine, system_one, site
):
    chat = ChatModel(system_one.server)
    chat.writes()
    chat.acts([call("type", "Due", text="2031-05-04"), call("click", "Save")])
    url = serve(site, kit.field("a", "Sent", more="value=4.5.2031"), kit.field("b", "Due", "date"))
    solves(system_one, Type("Due", "2031-05-04"), Click("Save"))
    engine = make_engine(**system_one.settings | chat.as_text_model | chat.as_agent)
    assert engine.run_task(url, "It is due as sent", verifiers=VERIFIERS).status == "completed"
    assert saved(site) == [{"a": "4.5.2031", "b": "2031-05-04"}]
    assert all(each in chat.requests("write")[0].page for each in ("4.5.2031", "YYYY-MM-DD"))


@pytest.mark.parametrize(
    ("goal", "answer"),
    [("Which city is Kestrel Glass in?", "Vila Real"), ("Is Kestrel Glass active?", "yes")],
)
def test_a_question_is_answered(jev, model, site, goal, answer):
    model.knows(Solution(done="Vila Real | ![True]", answer=answer))
    outcome = jev.run_task(site.page("/", CITIES), goal)
    assert (outcome.status, outcome.raw["answer"]) == ("completed", answer)


@pytest.mark.parametrize("picked", ["none", "Leeds"])
def test_a_question_without_its_right_answer_is_not_completed(jev, model, site, picked):
    model.knows(Solution(done="Vila Real", answer="Vila Real"))
    model.always(faults.says(answer=picked))
    outcome = jev.run_task(site.page("/", CITIES), "Where is Kestrel Glass?", step_timeout_ms=50)
    assert (outcome.status, outcome.raw.get("answer")) == ("unverified", None)


def test_a_page_that_was_rejected_is_not_asked_about_again(make_engine, system_one, chat, site):
    system_one.knows(Solution(done="never"))
    system_one.always(faults.says(operation="DONE", done=True))
    chat.acts(call("hand_back"))
    engine = make_engine(**system_one.settings | chat.as_agent)
    engine.run_task(site.page("/", CITIES), "Get it sorted", step_timeout_ms=50)
    assert len(system_one.exchanges) == 2
    assert ["hand_back" in each.tools for each in chat.asked[:2]] == [True, False]


def test_a_verdict_at_the_documented_threshold_counts(jev, model, site):
    def barely(exchange):
        if question := exchange.body["questions"].get("verdict"):
            exchange.answers["verdict"] = wire.choice(question, ["SATISFIED"], 0.82)

    model.knows(Solution(done="Leeds"))
    model.always(barely)
    assert jev.run_task(site.page("/", CITIES), "Bring up the suppliers").status == "completed"


def test_suggestions_without_roles_end_the_batch(jev, model, site):
    solves(model, Type("Tag", "Por", pick="Portugal"), Click("Save"))
    url = serve(site, SUGGESTING)
    assert jev.run_task(url, 'Tag it with the land that starts with "Por"').status == "completed"
    assert saved(site) == [{"tag": "Portugal"}]


@pytest.mark.parametrize("marks", ["role=slider aria-valuenow=2", "class=slider-thumb"])
def test_a_slider_is_set_to_a_number_of_the_goal(jev, model, site, marks):
    slider = f"""<input type=hidden id=level name=level><div {marks} tabindex=0 aria-label=Level
    style="height: 20px" onkeydown="if (event.key != 'ArrowRight') return;
    level.value = ++shown.textContent; this.ariaValueNow &&= level.value"></div><p id=shown>2</p>"""
    solves(model, Type("Level", "5"), Click("Save"))
    jev.run_task(serve(site, slider), "I want it at 5", verifiers=VERIFIERS)
    assert saved(site) == [{"level": "5"}]


def test_a_slider_that_will_not_move_is_tried_once(jev, model, site):
    slider = "<div role=slider aria-valuenow=2 tabindex=0 aria-label=Level>Stuck</div>"
    solves(model, Type("Level", "5"), Click("Save"))
    outcome = jev.run_task(serve(site, slider), "I want it at 5", step_timeout_ms=50)
    assert (outcome.status, outcome.field.name, saved(site)) == ("blocked", "Level", [])
    assert len(model.exchanges) <= 4


def test_a_dragged_item_passes_the_middle_of_the_one_whose_place_it_takes(jev, model, site):
    html = """<title>Start</title><p draggable=true>Ants<p draggable=true>Bees<script>
    ondragover = () => false; ondrop = ({target, offsetY}) =>
      document.title = offsetY > target.offsetHeight / 2 + 1 ? "Below" : "Above"</script>"""
    model.knows(Solution(Screen("Start", Do("DRAG", "Ants", "Bees")), done="Below"))
    assert jev.run_task(site.page("/", html), "Ants belong last").status == "completed"


def test_the_button_that_saves_is_offered_among_many(jev, model, site):
    tools = "".join(f"<button type=button>Title tool {n}</button>" for n in range(14))
    keep = '<button type=button onclick="form.submit()">Confirm changes</button>'
    site.page("/save", DONE)
    form = f"<title>Start</title><form method=post action=/save>{kit.field('t', 'Title')}"
    solves(model, Type("Title", "Tea"), Click("Confirm changes"))
    url = site.page("/", form + tools + keep)
    jev.run_task(url, 'Its title is "Tea"', verifiers=VERIFIERS, allow_risky=["write"])
    assert (saved(site), len(model.exchanges)) == ([{"t": "Tea"}], 1)


def test_answers_with_one_effect_are_pooled(jev, model, site):
    words = kit.field("a", "Password", "password"), kit.field("b", "Verify password", "password")
    url = serve(site, kit.checkbox("news", "News"), kit.checkbox("tips", "Tips"), *words)
    solves(model, Type("Password", secret="pin"), Check("News", False), Click("Save"))
    both = ["Password", "Verify password"]
    model.once(faults.says(toggle=["none", "unchecked"], field_for_value=both))
    jev.run_task(
        url, "Register me", values={"pin": "plum-91"}, verifiers=VERIFIERS, allow_risky=True
    )
    assert (saved(site), len(model.exchanges)) == ([{"a": "plum-91", "b": "plum-91"}], 1)


def test_unexplored_tabs_are_tried_in_turn(jev, model, site):
    tabs = ["One", "Two", "Three"]
    html = "".join(
        f"<button role=tab onclick=\"panel.innerText = 'In {n}'\">{n}</button>" for n in tabs
    )
    model.knows(Solution(done="In Three"))
    model.once(*[faults.says(operation="CLICK", click_target=tabs)] * 3)
    outcome = jev.run_task(site.page("/", f"{html}<p id=panel>"), "Get me to the prize")
    assert (outcome.status, [each.label for each in outcome.history]) == ("completed", tabs)


def test_the_boxes_of_rows_that_the_goal_does_not_name_are_not_asked_about(jev, model, site):
    rows = "".join(
        f"<tr><td><input type=checkbox><th><a href=/save>Lamp {n}</a><td>{n}0 left"
        for n in range(11, 26)
    )
    site.page("/save", DONE)
    solves(model, Click("Lamp 17"))
    url = site.page("/", f"<title>Start</title><table>{rows}</table>")
    assert jev.run_task(url, "I need Lamp 17", verifiers=VERIFIERS).status == "completed"
    asked = model.exchanges[0].body["questions"]
    [toggle] = [each["instructions"] for name, each in asked.items() if "toggle" in name]
    assert "Lamp 17" in toggle
    assert "160 left" not in toggle


def test_a_bulk_deletion_is_confirmed_on_a_page_of_the_same_address(jev, model, site):
    rows = kit.checkbox("row", "Lamp"), kit.select("action", "Action", "-", "Delete selected")
    sure = """<h1>Are you sure?</h1><h2>Objects</h2><ul><li>Lamp</ul><form method=post>
    <input type=hidden name=post value=yes><button>Yes, I'm sure</button></form>"""
    pages = iter([f"<title>Start</title>{kit.form('/', *rows, button='Go')}", sure, DONE])
    url = site.route("/", lambda _: next(pages))
    first = Screen("Start", Check("Lamp"), Pick("Action", "Delete selected"))
    first.steps += (Click("Go", risk="delete"),)
    second = Screen("Are you sure", Click("Yes, I'm sure", risk="delete"))
    model.knows(Solution(first, second, done=DONE))
    outcome = jev.run_task(url, "Get rid of the lamp", allow_risky=["delete"], verifiers=VERIFIERS)
    assert (outcome.status, site.received("/")[-1].form) == ("completed", {"post": "yes"})


def test_a_server_with_few_options_a_small_context_and_its_own_confidence(jev, model, site):
    def like_ollama(exchange):
        questions = exchange.body["questions"]
        if any(len(each["criteria"]) > 26 for each in questions.values()):
            return wire.error(400, 'question "click_target": criteria must contain 2–26 candidates')
        if exchange.tokens > 2000:
            return wire.error(400, "prompt 0 has 2500 tokens (input is never truncated)")
        if "verdict" in questions:
            sure = wire.choice(questions["verdict"], ["SATISFIED"], 0.93)
            exchange.answers["verdict"] = sure | {"confidence": 0.73}
        return None

    site.page("/save", DONE + "".join(f"<p>Line {n} of the small print" for n in range(400)))
    links = "".join(f"<a href=/{n}>Page {n}</a> " for n in range(30)) + "<a href=/save>Prize</a>"
    solves(model, Click("Prize"))
    model.always(like_ollama)
    outcome = jev.run_task(site.page("/", f"<title>Start</title>{links}"), "I am after the prize")
    assert outcome.status == "completed", outcome.reason
