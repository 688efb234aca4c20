"""Widget libraries, operated by steps alone and judged by the value that each library reports."""

from pathlib import Path

import pytest

from tests.support import npm_install

PAGES = Path(__file__).parent / "pages"
LIBRARIES = (
    "react@18.3.1",
    "react-dom@18.3.1",
    "@mui/material@5.18.0",
    "select2@4.0.13",
    "jquery@3.7.1",
    "flatpickr@4.6.13",
    "quill@2.0.3",
    "ag-grid-community@36.3.0",
    "imask@7.6.1",
    "vanilla-cookieconsent@3.1.0",
    "choices.js@11.1.0",
    "air-datepicker@3.6.0",
    "sortablejs@1.15.6",
    "nouislider@15.8.1",
)

# Each page defines `read`; its Report button posts what that returns.
FRAME = """<!doctype html><html lang=en><meta charset=utf-8><body>{}
<p><button onclick="fetch('/value', {{method: 'POST', body: JSON.stringify(read())}})
  .then(() => this.after(' Reported'))">Report</button>"""

CASES = {
    "mui": (
        """type "Ada" into "Name", select "Twenty" in "Age", select "Zurich" in "City",
        select "Ham" and "Kale" in "Toppings", check "Gift wrap", check "Dark mode",
        select "Express" in "Delivery", set "Volume" to 40, click "More", click "Rename",
        type "Plans" into "Title", click "Apply" """,
        {"name": "Ada", "age": 20, "city": "Zurich", "toppings": ["Ham", "Kale"], "gift": True}
        | {"dark": True, "delivery": "express", "volume": 40, "title": "Plans"},
    ),
    "select2": (
        """select "Peru" in "Country", select "Red" and "Blue" in "Colours",
        select "Grace Hopper" in "Owner" """,
        {"country": "pe", "colours": ["r", "b"], "owner": "2"},
    ),
    "flatpickr": (
        """type "2027-04-01" into "Arrival", select "24 December 2029" in "Renewal" """,
        {"arrival": "2027-04-01", "renewal": "2029-12-24"},
    ),
    "quill": (
        """type "Dear Ada" into "Write a letter", press Control+a, click "bold" """,
        [{"insert": "Dear Ada", "attributes": {"bold": True}}, {"insert": "\n"}],
    ),
    "ag_grid": (
        """check the checkbox near "Order 3", check the checkbox near "Order 140" """,
        ["Order 3", "Order 140"],
    ),
    "imask": (
        """type "5551234567" into "Phone", type "1234.5" into "Amount" """,
        {"phone": "15551234567", "amount": "1234.5"},
    ),
    "cookie_banner": (
        """click "Manage preferences" if shown, check "Analytics", click "Save preferences" """,
        ["analytics", "necessary"],
    ),
    "choices": (
        """select "Peru" in "Country", select "Red" and "Blue" in "Colours" """,
        {"country": "pe", "colours": ["r", "b"]},
    ),
    "air_datepicker": ("""type "2027-03-01" into "Departure" """, "2027-03-01"),
    "sortable": ("""drag "Milk" to "Done" """, {"todo": ["Eggs"], "done": ["Milk"]}),
    "nouislider": ("""set "Price" to 35""", 35),
}


@pytest.fixture(scope="module")
def modules():
    return npm_install(*LIBRARIES) / "node_modules"


@pytest.mark.parametrize("library", CASES)
def test_the_library_holds_what_the_steps_said(engine, site, modules, library):
    steps, value = CASES[library]
    site.directory("/lib", modules)
    site.route("/people", lambda _: {"results": [{"id": 2, "text": "Grace Hopper"}]})
    url = site.page("/", FRAME.format((PAGES / f"{library}.html").read_text(encoding="utf-8")))
    goal = steps + '\nclick "Report", expect "Reported"'
    outcome = engine.run_task(url=url, goal=goal, allow_risky=True)
    assert outcome.status == "completed", outcome.reason
    assert [request.json for request in site.received("/value")] == [value]
