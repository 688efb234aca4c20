"""The text model writes what no value supplies."""

import pytest

from tests.standin.solution import Click, Screen, Solution, Type

GOAL = "Draft a short note that thanks the team"


@pytest.fixture
def draft(make_engine, system_one, chat, site):
    def with_fields(*labels):
        inputs = "".join(f"<label>{each} <input name='{each}' required></label>" for each in labels)
        url = site.page("/", f"<h1>New note</h1><form action=/save>{inputs}<button>Save</button>")
        site.page("/save", "Draft kept")
        steps = [*map(Type, labels), Click("Save", until="Draft kept")]
        system_one.knows(Solution(Screen("New note", *steps), done="Draft kept"))
        return make_engine(**system_one.settings | chat.as_text_model).run_task(url=url, goal=GOAL)

    return with_fields


def test_one_call_writes_all_the_fields_of_a_form(draft, chat, site):
    chat.writes(Subject="Thanks", Body="Thank you all.")
    outcome = draft("Subject", "Body")
    assert outcome.status == "completed", outcome.reason
    assert site.wait_for("/save").query == {"Subject": "Thanks", "Body": "Thank you all."}
    assert len(chat.asked) == 1


@pytest.mark.parametrize(("label", "text"), [("Full name", "Some Body"), ("Passcode", "1234")])
def test_personal_data_and_credentials_are_never_written(draft, chat, site, label, text):
    chat.writes(Subject="Thanks", **{label: text})
    outcome = draft("Subject", label)
    assert (outcome.status, outcome.field.name) == ("needs_values", label)
    assert text not in [each.text_summary for each in outcome.history]
    assert not site.received("/save")
