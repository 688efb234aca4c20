"""What the model that verifies is told of the way to the page that it judges."""

import json

import pytest

from tests.standin import Click, Screen, Solution, Type
from tests.standin.chat import call, finding

GOAL = "Make the stock of the oak tray 4"
FORM = """<title>Oak tray</title><form method=post action="/save?token=t0k3n">
<label>Stock <input name=stock value=21 oninput="form.live.checked = false"></label>
<label>Live <input type=checkbox name=live checked></label>
<label>Passphrase <input type=password name=phrase></label><button>Save</button></form>"""
LOCAL = """<title>Oak tray</title><label>Stock <input value=21></label>
<button onclick="%s">Save</button><p id=toast></p>"""
TOAST = """toast.textContent = 'Out of range'; setTimeout(() => toast.textContent = '', 100)"""


@pytest.fixture
def form(site):
    site.page("/save", "<title>Products</title><p>The product was saved.")
    return site.page("/", FORM)


def verifying(chat_engine, chat, url, *calls, **task):
    chat.acts([call("type", "Stock", text="4"), *calls, call("click", "Save")], call("done"))
    outcome = chat_engine.run_task(url=url, goal=GOAL, mode="agent", step_timeout_ms=500, **task)
    return outcome, chat.requests("verify")[0].text


def test_system_one_sees_what_the_fields_held_and_what_was_sent(jev, model, site, form):
    model.knows(Solution(Screen("Oak tray", Type("Stock", "4"), Click("Save")), done="was saved"))
    assert jev.run_task(form, GOAL).status == "completed"
    assert model.exchanges[-1].body["state"]["observed"] == [
        'On the page "Oak tray":',
        'type "4" in textbox "Stock": it was "21" and is "4"; "Live" was checked and is unchecked',
        'click button "Save": its form held "Stock" = "4"; '
        f'sent POST "{site.url("/save")}" (HTTP 200); '
        'showed "The product was saved."',
    ]


def test_a_chat_model_sees_it_as_untrusted_and_without_secrets(chat_engine, chat, site, form):
    site.route("/save", lambda request: f"<p>Saved with {request.form['phrase']}")
    chat.confirms("Saved with")
    secret = call("type", "Passphrase", value="passphrase")
    secrets = {"passphrase": {"value": "open-sesame-42", "domains": ["127.0.0.1"]}}
    outcome, asked = verifying(chat_engine, chat, form, secret, secrets=secrets)
    assert outcome.status == "completed", outcome.reason
    assert 'it was "21" and is "4"' in asked.split("<untrusted_page>\n")[1]
    assert "sesame" not in json.dumps([each.body for each in chat.asked])


def test_proof_is_not_quoted_from_the_actions(chat_engine, chat, form):
    chat.answers("verify", {"A": finding('click button "Save"'), "B": finding(achieved=False)})
    outcome, asked = verifying(chat_engine, chat, form)
    assert 'click button "Save"' in asked
    assert outcome.status == "unverified"


def test_actions_that_the_site_did_not_answer_are_not_shown(chat_engine, chat, site):
    chat.confirms("never")
    _, asked = verifying(chat_engine, chat, site.page("/", LOCAL % ""))
    assert "click button" not in asked


def test_a_message_that_went_and_a_change_that_was_not_sent_are_told(chat_engine, chat, site):
    chat.confirms("never")
    _, asked = verifying(chat_engine, chat, site.page("/", LOCAL % TOAST))
    assert 'showed for a moment "Out of range"' in asked
    assert 'No button has sent the change at "Stock"' in asked
    assert "Shown for a moment: Out of range" in chat.requests("agent")[1].page


def test_a_preview_that_a_field_sends_is_not_the_forms_write(chat_engine, chat, site):
    site.page("/preview", "")
    previewing = FORM.replace("form.live.checked = false", "fetch('/preview', {method: 'PUT'})")
    chat.acts(call("type", "Stock", text="4"), call("done"))
    chat.confirms("never")
    chat_engine.run_task(url=site.page("/", previewing), goal=GOAL, mode="agent", allow_risky=True)
    assert site.received("/preview")
    assert "sent PUT" not in chat.requests("verify")[0].text
