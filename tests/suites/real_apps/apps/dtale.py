"""D-Tale: a virtual data grid over pandas, with column menus and dialogs."""

import contextlib
import csv
import html
import json
import re

from ..hosting import free_port, pip_install, serve
from ..job import App, Job, has

ROUND = 3
PRODUCTS = ["Teapot", "Kettle", "Mug", "Saucer", "Tray", "Strainer", "Caddy"]
CITIES = ["Lisbon", "Oslo", "Vienna", "Zurich"]
ORDERS = [
    {
        "invoice": f"INV-{1001 + row}",
        "product": PRODUCTS[row % 7],
        "city": CITIES[row % 4],
        "quantity": row * 7 % 12 + 1,
        "price": 10.25 + row * 37 % 200,
        "remark": f"note {row}",
    }
    for row in range(200)
]
# Each job has its own copy of the orders, under its number.
SERVER = """
import sys, pandas
from dtale.app import build_app
from dtale.views import startup

port, copies = map(int, sys.argv[1:])
app = build_app(f"http://127.0.0.1:{port}", reaper_on=False)
for number in range(1, copies + 1):
    startup(data=pandas.read_csv("orders.csv"), data_id=str(number), ignore_duplicate=True)
app.run(host="127.0.0.1", port=port)
"""


@contextlib.contextmanager
def start(folder):
    programs = pip_install("dtale==3.22.0", "pandas==3.1.2", "flask==3.1.3", "dash==4.5.2")
    port = free_port()
    with open(folder / "orders.csv", "w", newline="") as file:
        table = csv.DictWriter(file, ORDERS[0])
        table.writeheader()
        table.writerows(ORDERS)
    with serve([programs / "python", "-c", SERVER, port, len(JOBS)], folder, port) as url:
        yield App(url)


def grid(app, number):
    return app.get(f"/dtale/data/{number}?ids=%5B%220-199%22%5D")


def column(app, number, name):
    """Its cells from top to bottom, as sorted and filtered."""
    rows = grid(app, number)["results"]
    return [rows[index].get(name) for index in sorted(rows, key=int)]


def columns(app, number):
    """The type of each column that is shown."""
    found = app.get(f"/dtale/dtypes/{number}")["dtypes"]
    return {each["name"]: each["dtype"] for each in found if each["visible"]}


def settings(app, number):
    page = app.get(f"/dtale/main/{number}")
    return json.loads(html.unescape(re.search('id="settings" value="(.*?)"', page)[1]))


def seeded(name):
    return [order[name] for order in ORDERS]


def edited(name, row, value):
    return [value if index == row else cell for index, cell in enumerate(seeded(name))]


JOBS = [
    Job(
        "sort",
        "/dtale/main/1",
        """click "price"
        click "Desc"
        expect "price (DESC)" """,
        lambda app, url: has(settings(app, 1), sortInfo=[["price", "DESC"]]),
    ),
    Job(
        "filter_by_choice",
        "/dtale/main/2",
        """click "city"
        select "Oslo" in "Select..."
        expect "city == 'Oslo'" """,
        lambda app, url: set(column(app, 2, "city")) == {"Oslo"},
    ),
    Job(
        "filter_by_number",
        "/dtale/main/3",
        """click "price"
        click ">"
        type "200" into "Enter Value" and press Enter
        expect "price > 200" """,
        lambda app, url: column(app, 3, "price") == [x for x in seeded("price") if x > 200],
    ),
    Job(
        "edit_cell",
        "/dtale/main/4",
        """double-click "note 3"
        type "gift wrap" and press Enter
        expect "gift wrap" """,
        lambda app, url: column(app, 4, "remark") == edited("remark", 3, "gift wrap"),
    ),
    Job(
        "edit_cell_far_down",
        "/dtale/main/5",
        """scroll to "INV-1122"
        double-click "Mug" near "INV-1122"
        type "Jug" and press Enter
        expect "Jug" """,
        lambda app, url: column(app, 5, "product") == edited("product", 121, "Jug"),
    ),
    Job(
        "rename_column",
        "/dtale/main/6",
        """click "product"
        click "Rename"
        type "article" into "New"
        click "Update"
        expect "article" """,
        lambda app, url: column(app, 6, "article") == seeded("product"),
    ),
    Job(
        "delete_column",
        "/dtale/main/7",
        """click "remark"
        click "Delete"
        click "Yes"
        expect no "remark" """,
        lambda app, url: (
            set(grid(app, 7)["results"]["0"]) ^ set(ORDERS[0]) == {"dtale_index", "remark"}
        ),
        risks=("delete",),
    ),
    Job(
        "duplicate_column",
        "/dtale/main/8",
        """click "product"
        click "Duplicate"
        expect "product_2" """,
        lambda app, url: column(app, 8, "product_2") == seeded("product"),
    ),
    Job(
        "hide_column",
        "/dtale/main/9",
        """click "quantity"
        click "Hide"
        expect "Hidden: quantity" """,
        lambda app, url: set(ORDERS[0]) - set(columns(app, 9)) == {"quantity"},
    ),
    Job(
        "format_numbers",
        "/dtale/main/10",
        """click "price"
        click "Formats"
        click "3" near "Precision"
        click "On" near "Thousands Separator"
        click "Apply"
        expect "47.250" """,
        lambda app, url: has(settings(app, 10)["columnFormats"].get("price"), fmt="0,000.000"),
    ),
    Job(
        "convert_type",
        "/dtale/main/11",
        """click "quantity"
        click "Type Conversion"
        click "Float"
        click "Apply"
        expect "12.00" """,
        lambda app, url: has(columns(app, 11), quantity="float64"),
    ),
    Job(
        "replace_values",
        "/dtale/main/12",
        """click "city"
        click "Replacements"
        type "Oslo" into "Search For"
        type "Bergen" into "Replace With"
        click "Add"
        click "Replace"
        expect no "Oslo" """,
        lambda app, url: (
            column(app, 12, "city") == [city.replace("Oslo", "Bergen") for city in seeded("city")]
        ),
    ),
    Job(
        "choose_columns",
        "/dtale/main/13",
        """click "▶"
        click "Show/Hide Columns"
        uncheck the checkbox near "remark"
        click "Save Visibility"
        expect "Hidden: remark" """,
        lambda app, url: set(ORDERS[0]) - set(columns(app, 13)) == {"remark"},
    ),
    Job(
        "export",
        "/dtale/main/14",
        """click "▶"
        click "Export"
        click "CSV" """,
        lambda app, url: any(b"INV-1200," in content for content in app.downloads.values()),
        verifiers=({"type": "downloaded"},),
    ),
    Job(
        "load_file",
        "/dtale/main/15",
        """click "▶"
        click "Load Data"
        upload {stock} to "Drop data files here to upload"
        click "Load"
        expect "Samovar" """,
        lambda app, url: column(app, url.rpartition("/")[2], "item") == ["Samovar", "Urn"],
        files={"stock": ("stock.csv", "item,count\nSamovar,2\nUrn,5\n")},
    ),
]
