"""Controls that a person calls by how they look, and the page by something else."""

import pytest

from tests.browser.stepping import assert_followed, follow, said

QUICK = {"step_timeout_ms": 100}
ICON = "<svg width=16 height=16><circle cx=8 cy=8 r=2 /></svg>"


def row(*names):
    boxes = "".join(
        f"<td><input type=checkbox aria-label='{name}' onchange=say(ariaLabel)>" for name in names
    )
    return f"<table><tr>{boxes}<td>Oak<tr>{boxes}<td>Elm</table>"


def icon(name):
    return f"<button aria-label='{name}' onclick=say(ariaLabel)>{ICON}</button>"


STATE = """<button role=combobox aria-label="State, selected option: Active" aria-haspopup=listbox
aria-expanded=false id=state onclick="list.hidden = false">State: Active</button>
<ul id=list role=listbox hidden onclick="say(event.target.innerText); hidden = true;
state.textContent = 'State: ' + event.target.textContent"><li role=option>Active</li>
<li role=option>Deleted</li></ul>"""
EDITOR = """<div>Summary</div><div style=margin:20px><button>Write</button><button>Preview</button>
</div><textarea oninput=say(value)></textarea>"""
# Another site, since the page's own is 127.0.0.1.
AWAY = "<p>No versions yet. <a href=http://localhost:PORT/away>Learn more</a> about them."

FOLLOWED = {
    "a row's box": (row("Row selection", "Pin"), 'check the checkbox near "Elm"', "Row selection"),
    "a search box with an example": (
        "<input type=search placeholder='size > 3' oninput=say(value)><input aria-label=Note>",
        'type "x" into the search field',
        "x",
    ),
    "a label before the choice": (STATE, 'select "Deleted" in "State"', "Deleted"),
    "an editor under its toolbar": (EDITOR, 'type "x" into the field near "Summary"', "x"),
    "three dots": (icon("Open page menu") + AWAY, 'click "More"', "Open page menu"),
}
REFUSED = {
    "two boxes for values": (row("Paid", "Sent"), 'check the checkbox near "Elm"'),
    "a labelled list that filters": (
        "<label>Country <input type=search role=combobox oninput=say(value)></label>",
        'type "x" into the search field; expect url "/"',
    ),
    "another caption's field": (
        "<div>Summary</div><p>None</p><label>Note <textarea oninput=say(value)></textarea></label>",
        'type "x" into the field near "Summary"',
    ),
    "a link to another site": (AWAY, 'click "More"'),
    "the account's menu": (icon("Account menu"), 'click "More"'),
    "an editor under the next title": (
        EDITOR.replace("</div>", "</div><div>Notes</div>", 1),
        'type "x" into the field near "Summary"',
    ),
    "a choice under another label": (
        "<label>Sort by <select onchange=say(value)><option>Priority: High<option>Low</select>",
        'select "Low" in "Priority"',
    ),
}


def with_port(html, site):
    return html.replace("PORT", site.origin.rsplit(":", 1)[1])


@pytest.mark.parametrize("case", FOLLOWED)
def test_a_control_is_found_by_its_looks(engine, site, case):
    html, goal, report = FOLLOWED[case]
    assert_followed(engine, site, with_port(html, site), goal, [report])


@pytest.mark.parametrize("case", REFUSED)
def test_looks_that_could_mean_another_are_not_followed(engine, site, case):
    html, goal = REFUSED[case]
    outcome = follow(engine, site, with_port(html, site), goal, **QUICK)
    assert outcome.status in ("ambiguous", "blocked"), outcome.reason
    assert said(site) == site.received("/away") == []


@pytest.mark.parametrize("name", ["Filter by customer", "Search invoices"])
def test_a_box_that_says_it_searches_comes_before_one_with_an_example(engine, site, name):
    html = "<input type=search placeholder='Jump to…' oninput=say(placeholder)>"
    html += f"<input placeholder='{name}' oninput=say(placeholder)>"
    outcome = follow(engine, site, html, f'type "x" into the {name.split()[0]} field', **QUICK)
    assert said(site) == []
    assert f'into "{name}"`' in outcome.reason


def test_a_plus_is_advised_by_its_name(engine, site):
    outcome = follow(engine, site, icon("Add tag") + icon("Close"), 'click "+"', **QUICK)
    assert 'Write: `click "Add tag"`' in outcome.reason
