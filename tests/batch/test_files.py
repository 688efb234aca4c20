"""How files are read. A task with an unknown key is refused with its name, so no browser starts."""

import csv
import io
import random

import pytest

ROWS = [["Full name", "Zip"], ["Zoë; O'Neil, Jr.", "00501"], ['Ada "A" Żak', "01,5"]]
NAMES = ["Zoë; O'Neil, Jr.|00501", 'Ada "A" Żak|01,5']


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(batches, content, *flags, name="{full_name}|{zip}"):
    batches.write("task.json", [{"url": "http://127.0.0.1", "goal": "reload", "unknown": 1}])
    file = batches.write("rows.csv", content)
    return batches.run(file, "--task", "task.json", "--name", name, *flags)[1]


FORMS = {
    "plain": table(lineterminator="\n"),
    "Excel": table().encode("utf-8-sig"),
    "old Mac": table(lineterminator="\r"),
    "semicolons": table(delimiter=";"),
    "Unicode text": table(delimiter="\t").encode("utf-16"),
    "separator line": "sep=|\r\n" + table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL).rstrip(),
    "title": "People, March\r\n\r\n" + table(delimiter=";"),
    "blank rows and columns": table([["", *row, ""] for row in [["", ""], *ROWS, ["", ""]]]),
    "other spelling": table([[" FULL_NAME ", "ZIP"], *ROWS[1:]]),
    "joined files": table(ROWS[:2]) + "\ufeff" + table(ROWS[::2]),
    "zeros as a formula": table().replace("00501", '="00501"'),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(batches, form):
    assert [outcome["name"] for outcome in read(batches, FORMS[form]).values()] == NAMES


def test_any_cell_survives(batches):
    pick = random.Random(9)
    rows = [
        ["<" + "".join(pick.choices(',;"\n \té0=', k=6)) + ">" for _ in "ab"] for _ in range(200)
    ]
    for delimiter in ",;\t":
        outcomes = read(batches, table([ROWS[0], *rows], delimiter=delimiter))
        assert [outcome["name"] for outcome in outcomes.values()] == list(map("|".join, rows))


def test_one_column_is_not_split(batches):
    outcomes = read(batches, "name\nDoe, Jo\nRoe, Al\n", name="{name}")
    assert [outcome["name"] for outcome in outcomes.values()] == ["Doe, Jo", "Roe, Al"]


def test_a_legacy_encoding_must_be_named_before_anything_runs(batches):
    content = "full_name;zip\nAl;1\nZoë;2\n".encode("cp1252")
    (refusal,) = read(batches, content).values()
    assert "line 3" in refusal["error"]
    assert "--encoding" in refusal["error"]
    assert read(batches, content, "--encoding", "windows-1252")[3]["name"] == "Zoë|2"


def test_a_bad_row_fails_alone_with_its_line(batches):
    outcomes = read(batches, 'full_name,zip\n"two\nlines",1\n"open,2\na,b,3\nshort\n5" disk,4\n')
    assert {line: outcome.get("name") for line, outcome in outcomes.items()} == {
        2: "two\nlines|1",
        4: None,
        5: None,
        6: None,
        7: '5" disk|4',
    }
    assert outcomes[4]["error"] == "line 4: a cell's opening quote is never closed"
    assert outcomes[5]["error"] == "line 5: the row has 3 cells, but the header on line 1 has 2"


def test_a_row_of_totals_or_units_is_not_a_record(batches):
    outcomes = read(batches, "full_name,zip,due\n,,$\nTotal,75001,12\nTotal:,,12\n")
    assert ["totals or units" in each["error"] for each in outcomes.values()] == [True, False, True]


@pytest.mark.parametrize(
    ("content", "flags", "complaint"),
    [
        ("zip,ZIP\n1,2\n", [], 'two columns are called "zip"'),
        ("zip\n", [], "holds no task"),
        ("", [], "has no header line"),
        ("zip\n1\n", ["--jobs", "0"], "--jobs must be a whole number"),
        ("zip\n1\n", ["--junit", "./rows.csv"], "would replace rows.csv"),
        ("zip\n1\n", ["--encoding", "runes"], "runes is unknown"),
    ],
)
def test_what_cannot_be_a_batch_is_refused(batches, content, flags, complaint):
    assert complaint in read(batches, content, *flags)[0]["error"]
    assert (batches.folder / "rows.csv").read_text() == content


def test_a_url_that_needs_a_missing_column_is_not_opened(batches):
    url = "http://127.0.0.1/people/{id}"
    (outcome,) = read(batches, "full_name,zip\nAl,1\n", "--url", url).values()
    assert outcome["error"] == "line 2: the URL has {id}, but no column or value is called that"


@pytest.mark.parametrize(
    ("goal", "row"),
    [
        ('type {user} into "User"; type {password} into "Password"', "ada,swordfish"),
        ("fill in the form", "ada@example.com,swordfish"),
        ("fill in the form", "swordfish,swordfish"),
    ],
)
def test_logins_without_a_header_are_refused_unquoted(batches, goal, row):
    file = batches.write("logins.csv", f"{row}\nbo,tuna\n")
    code, outcomes = batches.run(file, "--url", batches.url, "--goal", goal)
    assert (code, list(outcomes)) == (2, [0])
    assert "line 1" in outcomes[0]["error"]
    assert "swordfish" not in str(outcomes)


def test_what_a_goal_reads_needs_no_column(batches, site):
    url = site.page(
        "/echo",
        '<label>Name <input oninput="out.innerText = value"></label><p>Hello: <span id=out></span>',
    )
    goal = 'fill in the form; read "Hello" as {greeted}'
    code, outcomes = batches.run(
        batches.write("rows.csv", "name\nAda\n"), "--url", url, "--goal", goal
    )
    assert (code, outcomes[2]["data"]) == (0, {"greeted": "Ada"})


def test_endless_input_is_refused(batches):
    assert "is not lines of text" in batches.run("/dev/zero", *batches.task)[1][0]["error"]


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        ("ada,hunter2", False),
        ("ada,swordfish", False),
        ("user,hunter2,Main Street", False),
        ("Vorname,Farbe", True),
        ("Kennung,Gewicht,Farbe", True),
        ("Spitzname,Ding", True),
    ],
)
def test_a_model_is_shown_no_first_row_that_may_be_values(batches, system_one, first, is_header):
    row = {"Kennung,Gewicht,Farbe": "17,2.5,rot"}.get(first, "bo" + ",tuna" * first.count(","))
    file = batches.write("rows.csv", f"{first}\n{row}\n")
    # A task with an unknown key gets no further than being read.
    task = {"url": batches.url, "goal": "Gib den Spitzname ein"} | ({"x": 1} if is_header else {})
    flags = [file, "--task", batches.write("task.json", [task])]
    outcomes = batches.run(*flags, **system_one.settings)[1]
    assert list(outcomes) == [2 if is_header else 0]
    assert is_header or "--header-line 1" in outcomes[0]["error"]
    assert system_one.exchanges == []
    assert "hunter2" not in str(outcomes)
