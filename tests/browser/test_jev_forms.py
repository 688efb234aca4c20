"""Prose goals on forms, with the stand-in behind the jev rung."""

import json
import random

import pytest

from tests.sites import flights, kit, shop
from tests.standin import Check, Click, Do, Pick, Screen, Solution, Type, faults
from tests.standin.chat import ChatModel

DONE = "All done"
VERIFIERS = [{"type": "text_contains", "text": DONE}]
JOURNEYS = [flights.JOURNEY, shop.JOURNEY]


def serve(site, *parts, button="Save"):
    site.page("/save", f"<h1>{DONE}</h1>")
    return site.page("/", "<title>Start</title>" + kit.form("/save", *parts, button=button))


def solves(model, *steps):
    model.knows(Solution(Screen("Start", *steps), done=DONE))


def saved(site):
    return [request.form for request in site.received("/save")]


@pytest.mark.parametrize("journey", JOURNEYS, ids=lambda journey: journey.name)
def test_a_journey_is_made_and_verified_by_the_model(jev, model, site, journey):
    model.knows(journey.solution)
    outcome = jev.run_task(
        journey.mount(site), journey.goal, values=journey.values, allow_risky=journey.risks
    )
    assert outcome.status == "completed", outcome.reason
    assert journey.evidence(site) == [journey.proof[1]]
    assert {entry.source for entry in outcome.history} == {"jev"}
    assert outcome.budget.used.model_requests == len(model.exchanges)
    assert outcome.budget.used.input_tokens == sum(each.tokens for each in model.exchanges)
    if journey is flights.JOURNEY:
        assert len(outcome.history) >= 10
        assert len(model.exchanges) <= 9


@pytest.mark.parametrize(
    ("named", "verified"), [(True, True), (False, False)], ids=["by name", "all by the model"]
)
def test_eight_fields_take_one_decision(jev, model, site, named, verified):
    labels = ["Forename", "Surname", "Street", "Town", "Postcode", "Telephone"]
    url = serve(
        site,
        *(kit.field(label, label) for label in labels),
        kit.select("Country", "Country", "France", "Ireland"),
        kit.checkbox("Reminders", "Reminders"),
    )
    texts = {label: f"{label} text" for label in labels}
    solves(
        model,
        *(Type(label, text) for label, text in texts.items()),
        Pick("Country", "Ireland"),
        Check("Reminders"),
        Click("Save"),
    )
    values = texts if named else {f"v{n}": text for n, text in enumerate(texts.values())}
    verifiers = VERIFIERS if verified else []
    outcome = jev.run_task(
        url, "Register me in Ireland, with reminders", values=values, verifiers=verifiers
    )
    assert outcome.status == "completed", outcome.reason
    assert saved(site) == [texts | {"Country": "Ireland", "Reminders": "on"}]
    assert len(model.exchanges) == (1 if verified else 2)


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_fields_is_one_decision(jev, model, site, seed):
    dice = random.Random(seed)
    parts, steps, values, expected = [], [], {}, {}
    for name in dice.sample(["Alpha", "Bravo", "Gamma", "Delta", "Omega", "Sigma", "Kappa"], 6):
        options = [f"{name} {n}" for n in range(3)]
        pick, was_on, on = dice.choice(options), dice.random() < 0.5, dice.random() < 0.5
        part, step, sent = dice.choice(
            [
                (kit.field(name, name), Type(name, pick), pick),
                (kit.select(name, name, *options), Pick(name, pick), pick),
                (kit.radios(name, name, *options), Check(pick), pick),
                (kit.checkbox(name, name, "checked" * was_on), Check(name, on), "on" * on),
            ]
        )
        parts.append(part)
        steps.append(step)
        expected |= {name: sent} if sent else {}
        if isinstance(step, Type):
            values[dice.choice([name.lower(), f"v{len(values)}"])] = pick
    solves(model, *steps, Click("Save"))
    outcome = jev.run_task(serve(site, *parts), "Register me", values=values, verifiers=VERIFIERS)
    assert (outcome.status, saved(site)) == ("completed", [expected])
    assert len(model.exchanges) == 1


def test_a_field_that_appears_keeps_the_form_from_being_sent(jev, model, site):
    reveal = "onchange=\"this.closest('p').insertAdjacentHTML('afterend', more.innerHTML)\""
    url = serve(
        site,
        kit.checkbox("gift", "Gift", reveal),
        f"<template id=more>{kit.select('wrap', 'Paper', 'Plain', 'Stars')}</template>",
    )
    solves(model, Check("Gift"), Pick("Paper", "Stars"), Click("Save"))
    model.once(faults.says(click_after_form="Save"))
    assert jev.run_task(url, "Make it a gift in starry paper").status == "completed"
    assert saved(site) == [{"gift": "on", "wrap": "Stars"}]


def test_a_missing_value_is_named_and_a_kept_session_resumes(jev, model, site):
    url = serve(site, kit.field("name", "Name"), kit.field("company", "Company name"))
    solves(model, Type("Name", "Ada"), Type("Company name", "Engines"), Click("Save"))
    first = jev.run_task(url, "Register me", values={"name": "Ada"}, keep_session=True)
    assert (first.status, first.field.name) == ("needs_values", "Company name")
    assert saved(site) == []

    second = jev.run_task(
        goal="Register me", values={"name": "Ada", "firm": "Engines"}, session_id=first.session_id
    )
    assert second.status == "completed", second.reason
    assert saved(site) == [{"name": "Ada", "company": "Engines"}]
    assert len(site.received("/")) == 1


def test_a_form_is_not_sent_without_a_required_field(jev, model, site):
    url = serve(site, kit.field("name", "Name"), kit.field("vat", "VAT", more="aria-required=true"))
    solves(model, Type("Name", "Ada"), Click("Save"))
    outcome = jev.run_task(url, "Register me", values={"name": "Ada"})
    assert (outcome.status, outcome.field.name) == ("needs_values", "VAT")
    assert saved(site) == []


def test_a_form_is_not_sent_without_a_value_that_did_not_go_in(jev, model, site):
    url = serve(site, kit.select("country", "Country", "France", "Spain"))
    solves(model, Click("Save"))
    outcome = jev.run_task(url, "Register me", values={"country": "Atlantis"}, step_timeout_ms=200)
    assert (outcome.status, outcome.field.name) == ("blocked", "Country")
    assert saved(site) == []


def test_the_model_finds_the_option_that_a_value_only_means(jev, model, site):
    names = [f"Land {n}" for n in range(600)]
    url = serve(site, kit.select("country", "Country", *names, "Schweiz"))
    solves(model, Pick("Country", "Schweiz", text="Switzerland"), Click("Save"))
    outcome = jev.run_task(url, "Register me", values={"country": "Switzerland"})
    assert outcome.status == "completed", outcome.reason
    assert saved(site) == [{"country": "Schweiz"}]


def test_a_value_does_not_overwrite_a_form_that_the_goal_is_not_about(jev, model, site):
    serve(site, kit.field("name", "Name", more='value="Old"'))
    own = kit.field("own", "Name", more='value="Me" oninput="fetch(`/autosave`)"')
    url = site.page("/me", f'<title>Mine</title><form>{own}</form><a href="/">Colleague</a>')
    model.knows(
        Solution(
            Screen("Mine", Click("Colleague")),
            Screen("Start", Type("Name", "Ada"), Click("Save")),
            done=DONE,
        )
    )
    assert jev.run_task(url, "Rename my colleague", values={"name": "Ada"}).status == "completed"
    assert saved(site) == [{"name": "Ada"}]
    assert site.received("/autosave") == []


def test_a_secret_is_typed_twice_and_never_shown_to_the_model(jev, model, site):
    url = serve(
        site, kit.field("a", "Password", "password"), kit.field("b", "Repeat password", "password")
    )
    typed = [Type(label, secret="password") for label in ("Password", "Repeat password")]
    solves(model, *typed, Click("Save"))
    outcome = jev.run_task(
        url, "Register me", values={"password": "plum-tree-91"}, allow_risky=True
    )
    assert outcome.status == "completed", outcome.reason
    assert saved(site) == [{"a": "plum-tree-91", "b": "plum-tree-91"}]
    assert "plum-tree" not in json.dumps([each.body for each in model.exchanges])


@pytest.mark.parametrize("quoted", ['"Ada\'s lamp"', "“Ada's lamp”", "'Ada's lamp'"])
def test_text_quoted_in_the_goal_is_typed(jev, model, site, quoted):
    url = serve(site, kit.field("q", "Item"))
    solves(model, Type("Item", "Ada's lamp"), Click("Save"))
    assert jev.run_task(url, f"I'd like {quoted} on the list").status == "completed"
    assert saved(site) == [{"q": "Ada's lamp"}]


@pytest.mark.parametrize(("kind", "only_supplied"), [("password", False), ("text", True)])
def test_quoted_text_is_no_credential_and_no_supplied_value(jev, model, site, kind, only_supplied):
    url = serve(site, kit.field("q", "Word", kind))
    solves(model, Type("Word", "lamp"), Click("Save"))
    outcome = jev.run_task(url, 'My word is "lamp", so use it', supplied_text_only=only_supplied)
    assert (outcome.status, outcome.history) == ("needs_values", [])


def test_values_that_share_a_field_go_in_one_after_another(jev, model, site):
    url = site.page(
        "/",
        """<title>Start</title><input aria-label="New item"><ul id=list></ul><script>
        document.querySelector("input").onkeydown = ({key, target}) => {
          if (key !== "Enter") return;
          fetch("/add?item=" + target.value);
          list.innerHTML += `<li>Has ${target.value}`;
          target.value = "";
        }</script>""",
    )
    enter = Do("PRESS_ENTER")
    screens = [Screen("Start", Type("New item", "milk"), enter)]
    screens.append(Screen("Has milk", Type("New item", "eggs"), enter))
    model.knows(Solution(*screens, done="Has eggs"))
    assert jev.run_task(url, 'The list needs "milk" as well as "eggs"').status == "completed"
    assert [each.query["item"] for each in site.received("/add")] == ["milk", "eggs"]


def test_of_two_values_for_one_field_the_model_says_which_goes_first(jev, model, site):
    url = serve(site, kit.field("q", "Item"))
    solves(model, Type("Item", "second"), Click("Save"))
    model.once(faults.says(field_for_value="Item"))
    outcome = jev.run_task(url, "Note down the item", values={"a": "first", "b": "second"})
    assert outcome.status == "completed", outcome.reason
    assert saved(site) == [{"q": "second"}]


def test_a_secret_is_left_out_of_a_form_that_the_goal_has_no_use_for(jev, model, site):
    site.page("/save", DONE)
    sign_in = kit.form("/in", kit.field("p", "Password", "password"), button="Sign in")
    url = site.page("/", f"<title>Start</title>{sign_in}<a href=/save>Opening hours</a>")
    solves(model, Click("Opening hours"))
    outcome = jev.run_task(url, "When are they open?", values={"password": "plum-tree-91"})
    assert (outcome.status, [entry.operation for entry in outcome.history]) == (
        "completed",
        ["click"],
    )


def test_a_form_that_was_left_by_mistake_is_filled_again(jev, model, site):
    url = serve(site, kit.field("name", "Name", more="autocomplete=off"), "<a href=/help>Help</a>")
    solves(model, Type("Name", "Ada"), Click("Save"))
    model.once(faults.says(click_target="Help"))
    outcome = jev.run_task(url, "Register me", values={"name": "Ada"}, verifiers=VERIFIERS)
    assert outcome.status == "completed", outcome.reason
    assert saved(site) == [{"name": "Ada"}]
    assert len(model.exchanges) == 3


def test_the_text_model_writes_a_whole_form_in_one_call(make_engine, system_one, site):
    writer = ChatModel(system_one.server)
    writer.writes(Title="Late parcel", Details="The parcel is late.")
    url = serve(site, kit.field("title", "Title"), kit.textarea("details", "Details"))
    solves(system_one, Type("Title", "Late parcel"), Type("Details"), Click("Save"))
    engine = make_engine(**system_one.settings | writer.as_text_model)
    assert engine.run_task(url, "Note that the parcel is late").status == "completed"
    assert saved(site) == [{"title": "Late parcel", "details": "The parcel is late."}]
    assert (len(writer.asked), len(system_one.exchanges)) == (1, 2)


def test_a_written_step_that_needs_judgement_is_the_models_only_part(jev, model, site):
    url = serve(
        site, kit.field("name", "Name"), "<button type=button onclick=this.remove()>Got it</button>"
    )
    model.knows(Solution(Screen("Start", Click("Got it")), done="never"))
    goal = f'click "Dismiss"; type {{name}} into "Name"; click "Save"; expect "{DONE}"'
    outcome = jev.run_task(url, goal, values={"name": "Ada"}, step_timeout_ms=100)
    assert outcome.status == "completed", outcome.reason
    assert [entry.source for entry in outcome.history] == ["jev", "steps", "steps"]
    assert len(model.exchanges) == 1
