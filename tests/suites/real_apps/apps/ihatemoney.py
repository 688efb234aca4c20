"""I Hate Money, for shared expenses: Flask pages with Bootstrap, and buttons shown on hover."""

import base64
import contextlib
import re
import sqlite3

from ..hosting import free_port, pip_install, serve
from ..job import App, Job, has, query

ROUND = 5
PASSWORD = "correct-horse-battery"
SETTINGS = """
SECRET_KEY = "for-tests"
SESSION_COOKIE_SECURE = False
MAIL_SUPPRESS_SEND = True
RATELIMIT_ENABLED = False
PASSWORD_HASH_METHOD = "pbkdf2:sha256:1"
"""
# No setting keeps it from asking other hosts for exchange rates and mail domains.
SERVER = """
import collections, sys
import email_validator
from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app

email_validator.CHECK_DELIVERABILITY = False
CurrencyConverter.get_rates = lambda self: collections.defaultdict(lambda: 1.0)
create_app().run("127.0.0.1", int(sys.argv[1]))
"""
# {project: (participants, [(what, who paid, amount)])}
PROJECTS = {
    "Flat": (
        ["Ada", "Grace", "Linus"],
        [
            ("Groceries", "Ada", 54),
            ("Electricity", "Grace", 90),
            ("Internet", "Linus", 30),
            ("Cinema", "Ada", 36),
            ("Pizza", "Grace", 27),
        ],
    ),
    "Choir": (["Ada", "Grace", "Linus", "Marta"], [("Sheet music", "Marta", 50)]),
    "Band": (["Ada", "Grace"], [("Strings", "Ada", 18)]),
    "Tennis": (["Ada", "Grace", "Tom"], [("Court", "Ada", 33)]),
    "Camping": (["Ada", "Grace", "Linus"], [("Tent", "Ada", 120)]),
    "Lunches": (["Ada", "Grace"], [("Soup", "Ada", 12)]),
    "Garden": (["Ada", "Grace"], []),
    "Picnic": (["Ada", "Grace"], [("Lemonade", "Grace", 8)]),
}


@contextlib.contextmanager
def start(folder):
    programs, port = pip_install("ihatemoney==7.2.1", "sqlalchemy==2.0.59"), free_port()
    database, settings = folder / "budget.db", folder / "settings.cfg"
    settings.write_text(f'SQLALCHEMY_DATABASE_URI = "sqlite:///{database}"{SETTINGS}')
    env = {"IHATEMONEY_SETTINGS_FILE_PATH": settings}
    with serve([programs / "python", "-c", SERVER, port], folder, port, env) as url:
        app = App(url)
        app.database = database
        for name, (people, spending) in PROJECTS.items():
            seed(app, name, people, spending)
        yield app


def seed(app, name, people, spending):
    """Makes a project, and signs in to it."""
    login = {"id": name.lower(), "password": PASSWORD}
    app.post("/api/projects", form=login | {"name": name, "contact_email": "ada@example.org"})
    basic = base64.b64encode(f"{login['id']}:{PASSWORD}".encode()).decode()
    api, headers = f"/api/projects/{login['id']}", {"Authorization": f"Basic {basic}"}
    ids = {who: app.post(f"{api}/members", form={"name": who}, headers=headers) for who in people}
    for day, (what, payer, amount) in enumerate(spending, 1):
        bill = {"date": f"2026-11-{day:02}", "what": what, "amount": amount, "payer": ids[payer]}
        bill |= {"payed_for": list(ids.values()), "bill_type": "Expense"}
        app.post(f"{api}/bills", form=bill, headers=headers)
    token = re.search(r'name="csrf_token"[^>]* value="([^"]+)', app.get("/authenticate"))[1]
    app.post("/authenticate", form=login | {"csrf_token": token})


def rows(app, source, **fields):
    """The rows of a table or join that have those fields."""
    with contextlib.closing(sqlite3.connect(app.database, timeout=30)) as database:
        database.row_factory = sqlite3.Row
        found = map(dict, database.execute(f"SELECT * FROM {source}"))
        return [row for row in found if has(row, **fields)]


def bills(app, **fields):
    """The bills that have those fields, of which `name` is the payer's."""
    return rows(app, "bill JOIN person p ON p.id = payer_id", **fields)


def owers(app, **fields):
    """For whom those bills were paid."""
    shares = "billowers JOIN person p ON p.id = person_id"
    found = [rows(app, shares, bill_id=bill["id"]) for bill in bills(app, **fields)]
    return {share["name"] for each in found for share in each}


JOBS = [
    Job(
        "create_project",
        "/",
        """type "Ski trip" into "Project name"
        type "fresh-powder" into "Private code" near "Create a new project"
        type "ada@example.org" into "Email"
        click "Create"
        expect "No bills" """,
        lambda app, url: rows(app, "project", name="Ski trip", contact_email="ada@example.org"),
    ),
    Job(
        "add_bill",
        "/flat/",
        """click "Add a new bill"
        type "2026-12-05" into "When?"
        type "Firewood" into "What?"
        select "Linus" in "Who paid?"
        type "45" into "How much?"
        click "Submit"
        expect "The bill has been added" """,
        lambda app, url: bills(app, what="Firewood", date="2026-12-05", name="Linus", amount=45),
    ),
    Job(
        "add_bill_for_some",
        "/flat/",
        """click "Add a new bill"
        type "Taxi" into "What?"
        select "Ada" in "Who paid?"
        type "22" into "How much?"
        uncheck "Linus"
        click "Submit"
        expect "11.00 each" """,
        lambda app, url: owers(app, what="Taxi", name="Ada", amount=22) == {"Ada", "Grace"},
    ),
    Job(
        "correct_amount",
        "/flat/",
        """click "Edit" near "Electricity"
        type "96.50" into "How much?"
        click "Submit"
        expect "The bill has been modified" """,
        lambda app, url: bills(app, what="Electricity", amount=96.5),
    ),
    Job(
        "link_receipt",
        "/flat/",
        """click "Edit" near "Internet"
        expand "More options"
        type "https://example.org/receipts/17" into "External link"
        click "Submit"
        expect "The bill has been modified" """,
        lambda app, url: bills(
            app, what="Internet", external_link="https://example.org/receipts/17"
        ),
    ),
    Job(
        "delete_bill",
        "/flat/",
        """click "Delete" near "Cinema"
        click "Are you sure?"
        expect no "Cinema" """,
        lambda app, url: not bills(app, what="Cinema"),
        risks=("delete",),
    ),
    Job(
        "filter_bills",
        "/flat/",
        """click "Show filters"
        select "Grace" in "Any payer"
        click "Filter"
        expect "Pizza"
        expect no "Groceries" """,
        lambda app, url: "/flat/" in url and has(query(url), payer="2"),
    ),
    Job(
        "add_participant",
        "/band/",
        """type "Noor" into "Add participant"
        click "Add"
        expect "Noor has been added" """,
        lambda app, url: rows(app, "person", project_id="band", name="Noor"),
    ),
    Job(
        "change_weight",
        "/choir/",
        """hover "Linus"
        click "edit" near "Linus"
        type "2" into "Weight"
        click "Save"
        expect "has been modified" """,
        lambda app, url: rows(app, "person", project_id="choir", name="Linus", weight=2),
    ),
    Job(
        "deactivate_participant",
        "/tennis/",
        """hover "Tom"
        click "deactivate" near "Tom"
        click "you sure?"
        expect "has been deactivated" """,
        lambda app, url: rows(app, "person", name="Tom", activated=0),
        risks=("delete", "account"),
    ),
    Job(
        "settle_debt",
        "/flat/",
        """click "Flat"
        click "switch to Camping"
        click "Settle"
        click "Register settlement" near "Grace"
        expect "Settlement bill has been successfully added" """,
        lambda app, url: (
            [each["name"] for each in bills(app, project_id="camping", amount=40)] == ["Grace"]
        ),
        risks=("purchase",),
    ),
    Job(
        "change_settings",
        "/lunches/",
        """click "Lunches"
        click "Settings"
        type "Team lunches" into "Project name"
        type "grace@example.org" into "Email"
        type {code} into "Current private code"
        click "Save changes"
        expect "Team lunches" """,
        lambda app, url: rows(
            app, "project", id="lunches", name="Team lunches", contact_email="grace@example.org"
        ),
        values={"code": PASSWORD},
    ),
    Job(
        "import_bills",
        "/garden/edit",
        """upload {bills} to "Choose file"
        click "Import project"
        expect "Seeds" """,
        lambda app, url: bills(app, project_id="garden", what="Seeds", amount=14),
        files={
            "bills": (
                "bills.json",
                """[{"what": "Seeds", "amount": 14, "date": "2026-04-02", "payer_name": "Grace",
                "payer_weight": 1, "owers": ["Ada", "Grace"]}]""",
            )
        },
    ),
    Job(
        "export_bills",
        "/flat/",
        """click "Flat"
        click "Settings"
        click "CSV" near "Bill items"
        expect request "GET /flat/export/bills.csv" """,
        lambda app, url: b"Groceries" in app.downloads.get("flat-bills.csv", b""),
    ),
    Job(
        "delete_project",
        "/picnic/edit",
        """type {code} into "Private code" near "Delete project"
        click the "Delete project" button
        click "Are you sure?"
        expect "Project successfully deleted" """,
        lambda app, url: not rows(app, "project", id="picnic"),
        risks=("delete",),
        values={"code": PASSWORD},
    ),
]
