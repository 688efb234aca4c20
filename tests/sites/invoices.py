"""One row among five hundred, below the fold."""

from tests.standin import Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

CUSTOMERS = ["Alder Mills", "Birch Foods", "Cedar Freight", "Elm Studio", "Fir Tools"]


def mount(site):
    def row(n):
        return f"""<tr><td>Invoice {n}<td>{CUSTOMERS[n % 5]}<td>£{n * 7 % 900}.00<td>Open
<td><a href="/edit?id={n}" aria-label="Edit invoice {n}">Edit</a>"""

    def edit(request):
        number = request.query["id"]
        fields = kit.form(
            "/save",
            f'<input type="hidden" name="id" value="{number}">',
            kit.select("status", "Status", "Open", "Disputed", "Written off"),
            kit.field("note", "Note"),
            button="Save",
        )
        return kit.document(f"Editing invoice {number}", fields)

    kit.serve(site, "/edit", edit)
    kit.serve(site, "/save", lambda r: kit.document("Saved", f"Invoice {r.form['id']} is updated"))
    rows = "".join(map(row, range(1001, 1501)))
    return kit.serve(site, "/", kit.document("All invoices", f"<table>{rows}</table>"))


JOURNEY = Journey(
    "large table",
    mount,
    goal="Mark invoice 1062 as disputed and add the note",
    values={"note": "Wrong quantity"},
    steps="""click "Edit invoice 1062"; select "Disputed" in "Status"
        type {note} into "Note"; click "Save"
    """,
    solution=Solution(
        Screen("All invoices", Click("Edit invoice 1062")),
        Screen(
            "Editing invoice 1062",
            Pick("Status", "Disputed"),
            Type("Note", "Wrong quantity"),
            Click("Save"),
        ),
        done="Invoice 1062 is updated",
    ),
    proof=("/save", {"id": "1062", "status": "Disputed", "note": "Wrong quantity"}),
)
