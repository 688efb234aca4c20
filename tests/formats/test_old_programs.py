"""Each release's examples, built with its own headers, run on this library.

The files under programs/ are never edited.
"""

import subprocess
from pathlib import Path

import pytest

from tests.support import BUILD, clean_environment

SOURCES = sorted(Path(__file__).parent.glob("programs/*/book.*"))


@pytest.mark.foreign_build
@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_an_old_program_books_a_train(source, site, home):
    compiler = ["cc"] if source.suffix == ".c" else ["c++", "-std=c++20"]
    library = [f"-L{BUILD}/capi", f"-Wl,-rpath,{BUILD}/capi", "-ljevbridge"]
    subprocess.run(
        [*compiler, f"-I{source.parent}", source, *library, "-o", home / "book"], check=True
    )
    fields = "<label>From <input name=from></label><label>To <input name=to></label>"
    url = site.page("/", f"<form action=/trains>{fields}<button>Search</button></form>")
    site.page("/trains", "<ul><li>08:10 <a href=/>Choose</a><li>09:33 <a href=/pay>Choose</a></ul>")
    site.page(
        "/pay",
        "<form method=post action=/paid><label>Passenger name <input name=name></label>"
        "<p>Total: $12.00</p><button>Pay now</button></form>",
    )
    site.page("/paid", "Ticket booked")

    for answer, ending, payments in [("n", "stopped_by_approval", 0), ("y", "completed", 1)]:
        done = subprocess.run(
            [home / "book", url],
            env=clean_environment(home),
            input=answer + "\n",
            capture_output=True,
            text=True,
        )
        assert f"{ending}: " in done.stdout, done.stdout + done.stderr
        assert [sent.form for sent in site.received("/paid")] == [{"name": "Ada"}] * payments
    assert site.received("/trains")[0].query == {"from": "Zurich", "to": "Milan"}
