"""Two rows on the third page of a list, and an action on both."""

from tests.standin import Check, Click, Pick, Screen, Solution

from . import kit
from .journey import Journey

PER_PAGE = 10


def mount(site):
    def listing(request):
        page = int(request.query.get("page", 1))
        numbers = range((page - 1) * PER_PAGE + 1, page * PER_PAGE + 1)
        rows = "".join(kit.checkbox(f"report{n}", f"Report {n}") for n in numbers)
        folder = kit.select("folder", "Folder", "Inbox", "Archive", "Drafts")
        onward = f'<a href="/?page={page + 1}">Page {page + 1}</a>'
        move = kit.form("/move", folder, rows, button="Move")
        return kit.document(f"Documents, sheet {page}", onward + move)

    kit.serve(site, "/move", kit.document("Documents", "2 documents were moved"))
    return kit.serve(site, "/", listing)


JOURNEY = Journey(
    "documents",
    mount,
    goal="Move reports 23 and 27 to the archive",
    steps="""click "Page 2"; click "Page 3"; select "Archive" in "Folder"
        check "Report 23"; check "Report 27"; click "Move"
    """,
    solution=Solution(
        Screen("sheet 1", Click("Page 2")),
        Screen("sheet 2", Click("Page 3")),
        Screen(
            "sheet 3",
            Pick("Folder", "Archive"),
            Check("Report 23"),
            Check("Report 27"),
            Click("Move"),
        ),
        done="2 documents were moved",
    ),
    proof=("/move", {"folder": "Archive", "report23": "on", "report27": "on"}),
)
