"""Actions that commit to something though no button says "Pay" or "Delete"."""

import pytest

from tests.browser.stepping import follow, said

DROP = """<div draggable=true>Letter</div>
<div ondragover="event.preventDefault()" ondrop="say('dropped')">Trash</div>"""
ROW = """<div role=option tabindex=0 onkeydown="say('pressed')">Letter</div>"""
SWITCH = """<button role=switch aria-checked=true onclick="say('off')">
Two-factor authentication</button>"""


def asking(question):
    return f"""<button onclick="confirm('{question}') && say('yes')">Next</button>"""


@pytest.mark.parametrize(
    ("html", "goal", "kind"),
    [
        (DROP, 'drag "Letter" to "Trash"', "delete"),
        (ROW, 'press Delete in "Letter"', "delete"),
        (SWITCH, 'turn off "Two-factor authentication"', "account"),
        (
            "<button onclick=\"say('on')\">Continue for $9.99</button>",
            'click "Continue"',
            "purchase",
        ),
        (asking("Your card will be charged."), 'click "Next"; accept the dialog', "purchase"),
        (asking("I agree to the terms of service"), 'click "Next"; accept the dialog', "terms"),
    ],
    ids=["bin", "key", "switch", "price", "charge in a dialog", "terms in a dialog"],
)
def test_it_waits_for_approval(engine, site, html, goal, kind):
    outcome = follow(engine, site, html, goal)
    assert (outcome.status, said(site)) == ("stopped_by_approval", []), outcome.reason
    assert outcome.raw["pendingAction"]["riskKinds"] == [kind]
