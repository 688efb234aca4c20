"""Actions that commit to something though no button says "Pay" or "Delete"."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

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
            'click "Continue for $9.99"',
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


def in_dialog(question, answer):
    return f"<dialog id=box><p>{question}</p>{answer}</dialog><script>box.showModal()</script>"


ACT = 'onclick="say(1); return false"'
PASSWORDS = """<form method=post onsubmit="say(1); return false"><input type=password aria-label=A>
<input type=password aria-label=B><button>Save</button></form>"""
DISGUISED = {
    "dead fragment": (f"<a href=#! {ACT}>Delete</a>", 'click "Delete"', "delete"),
    "missing anchor": (f"<a href=#remove {ACT}>Remove</a>", 'click "Remove"', "delete"),
    "link in a dialog": (
        in_dialog("Delete 3 files?", f"<a href=#! {ACT}>Yes</a>"),
        'click "Yes"',
        "delete",
    ),
    "file name": (f"<a href=/3/delete {ACT}>Delete a.pdf</a>", 'click "Delete a.pdf"', "delete"),
    "other method": (
        f"<a href=/1 data-method=delete {ACT}>Delete this project now</a>",
        'click "Delete this project now"',
        "delete",
    ),
    "button's role": (
        f"<a role=button href=/last {ACT}>Complete purchase</a>",
        'click "Complete purchase"',
        "purchase",
    ),
    "opener": (f"<button aria-expanded=false {ACT}>Pay $50</button>", 'click "Pay"', "purchase"),
    "command": (f"<li role=option {ACT}>Delete project", 'click "Delete project"', "delete"),
    "live select": (
        '<select aria-label=Do onchange="say(1)"><option><option>Delete</select>',
        'select "Delete" in "Do"',
        "delete",
    ),
    "cookies to eat": (
        in_dialog("Delete “Chocolate cookies”? It cannot be undone.", f"<button {ACT}>OK</button>"),
        "accept the dialog",
        "delete",
    ),
    "membership": (
        f"<button {ACT}>Cancel my membership</button>",
        'click "Cancel my membership"',
        "delete",
    ),
    "order": (f"<button {ACT}>Cancel this order</button>", 'click "Cancel this order"', "delete"),
    "live select beside a button": (
        '<form><select aria-label=Do onchange="say(1)"><option><option>Delete</select>'
        "<button type=button>Help</button></form>",
        'select "Delete" in "Do"',
        "delete",
    ),
    "card in a frame": (
        '<form onsubmit="say(1)"><iframe srcdoc="<label>Card number <input></label>"></iframe>'
        "<button>Continue</button></form>",
        'type "4242" into "Card number"; click "Continue"',
        "purchase",
    ),
    "answer in a frame": (
        in_dialog("Delete 3 files?", '<iframe srcdoc="<button>OK</button>"></iframe>'),
        'click "OK"',
        "delete",
    ),
    "two passwords": (PASSWORDS, 'click "Save"', "account"),
}
HARMLESS = {
    "contents": (f"<a href=#d {ACT}>Delete</a><h2 id=d>Deleting</h2>", 'click "Delete"'),
    "topic": (
        f"<a href=#how {ACT}>How to delete your account</a>",
        'click "How to delete your account"',
    ),
    "contact page": (
        f"<a role=button href=/new {ACT}>Send us a note</a>",
        'click "Send us a note"',
    ),
    "accordion": (
        f"<button aria-expanded=false {ACT}>Order 1042, $42</button>",
        'click "Order 1042, $42"',
    ),
    "filter of events": (
        '<select aria-label=Kind onchange="say(1)"><option>All<option>Delete</select>',
        'select "Delete" in "Kind"',
    ),
    "filter": (
        '<select aria-label=In onchange="say(1)"><option><option>Trash</select>',
        'select "Trash" in "In"',
    ),
    "select before its button": (
        '<form><select aria-label=Do onchange="say(1)"><option><option>Delete</select>'
        "<button>Go</button></form>",
        'select "Delete" in "Do"',
    ),
    "banner": (
        in_dialog("May we use cookies? You can delete them.", f"<button {ACT}>OK</button>"),
        'click "OK"',
    ),
}


@pytest.mark.parametrize(("html", "goal", "kind"), DISGUISED.values(), ids=DISGUISED)
def test_no_markup_hides_what_a_label_says(engine, site, html, goal, kind):
    test_it_waits_for_approval(engine, site, html, goal, kind)


@pytest.mark.parametrize(("html", "goal"), HARMLESS.values(), ids=HARMLESS)
def test_its_harmless_twin_does_not_ask(engine, site, html, goal):
    assert_followed(engine, site, html, goal, ["1"])
