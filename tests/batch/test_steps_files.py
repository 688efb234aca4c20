"""`jevbridge test`, `jevbridge run FILE.steps` and the pytest fixture."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import Response
from tests.support.product import python_environment

PAGE = """<title>Shop</title><label>Name <input></label><p id=out></p>
<button onclick="fetch('/save', {method: 'POST'}).then(() => out.append('Saved'))">Save</button>
<button onclick="fetch('/stock'); throw new Error('no stock \\x1b[2J')">Show stock</button>"""
FILES = {
    "_name.steps": 'type "Ada" into "Name"\n',
    "save.steps": 'url: /\nuse "_name.steps"\nclick "Save"\nexpect "Saved"\n',
    "more/_stock.steps": 'click "Show stock"\n\nexpect "3 in stock"\n',
    "more/stock.steps": 'url: /\nstepTimeoutMs: 300\nuse "_stock.steps"\n',
    "more/typo.steps": 'url: /\nclick "Save"\nclik "Save"\n',
}


@pytest.fixture
def shop(site, tmp_path):
    (tmp_path / "t/more").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "t" / name).write_text(text)
    site.page("/save", "")
    site.route("/stock", lambda _: Response("no such shelf", 404))
    return site.page("/", PAGE)


def test_a_folder_runs_and_each_failure_names_its_line(cli, site, shop, tmp_path):
    done = cli("test", "t", "--base-url", shop, "--junit", "out.xml", "--report-dir", "reports")
    assert done.returncode == 1
    parts = [
        "t/more/_stock.steps:3: ",
        "t/more/typo.steps:3: ",
        "no stock",
        "no such shelf",
        "1 of 3 passed",
    ]
    assert [part for part in parts if part not in done.stdout] == []
    assert "\x1b" not in done.stdout
    assert len(site.received("/save")) == 1, "the file with a typo made no action"
    (report,) = (tmp_path / "reports").iterdir()
    assert report.name in done.stdout
    assert '"image":"/9j/' in report.read_text()
    cases = {
        case.get("name"): case for case in ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    }
    assert len(cases["t/save.steps"]) == 0
    stock = cases["t/more/stock.steps"]
    assert (stock.get("file"), stock.get("line")) == ("t/more/_stock.steps", "3")
    assert "no stock" in stock.find("failure").text

    again = cli("test", "t", "t/save.steps", "--base-url", shop, "--filter", "SAVE", "--json")
    assert (again.returncode, json.loads(again.stdout)["test"]) == (0, "t/save.steps")
    assert len(site.received("/save")) == 2, "tests always run anew"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["test", "missing"], "no file or folder missing"),
        (["test", "t/_name.steps"], "no test was found"),
        (["test", "t", "--filter", "nothing"], "--filter"),
        (["test", "t", "--junit", "t/save.steps"], "would replace"),
        (["run", "t/save.steps", "--csv", "t/save.steps"], "would replace"),
        (["run", "t/save.steps", "--csv", "missing/out.csv"], "cannot write"),
        (["run", "t/more/typo.steps"], "t/more/typo.steps:3: "),
    ],
)
def test_bad_input_stops_before_any_request(cli, site, shop, arguments, complaint):
    done = cli(*arguments, "--base-url", shop)
    assert (done.returncode, site.requests) == (2, [])
    assert complaint in done.stdout + done.stderr


def test_a_table_is_written_with_no_formula_in_it(cli, site, tmp_path):
    rows = [["=1+1", "-5"], ['Zoë, "Z"', "@SUM(A1)"], ["+41 44", "-2+3"]]
    cells = "".join(f"<tr><td>{name}<td>{due}" for name, due in rows)
    url = site.page("/", f"<table><caption>Orders</caption><tr><th>Name<th>=Due{cells}</table>")
    (tmp_path / "orders.steps").write_text(f'url: {url}\nread the table "Orders" as {{orders}}\n')
    assert cli("run", "orders.steps", "--csv", "orders.csv").returncode == 0
    with open(tmp_path / "orders.csv", newline="", encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [
            ["Name", "'=Due"],
            ["'=1+1", "-5"],
            ['Zoë, "Z"', "'@SUM(A1)"],
            ["'+41 44", "'-2+3"],
        ]


def test_the_pytest_fixture(shop, home, tmp_path):
    (tmp_path / "t/test_shop.py").write_text(f"""
def test_save(steps):
    assert steps("save.steps", base_url="{shop}").title == "Shop"
def test_stock(steps):
    steps("more/stock.steps", base_url="{shop}")
""")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "jevbridge.pytest_plugin", "t"]
    done = subprocess.run(
        command, env=python_environment(home), cwd=tmp_path, capture_output=True, text=True
    )
    assert "1 failed, 1 passed" in done.stdout
    assert "_stock.steps:3: " in done.stdout
    assert "no stock" in done.stdout
    assert Path(done.stdout.split("report: ")[1].split()[0]).is_file()
