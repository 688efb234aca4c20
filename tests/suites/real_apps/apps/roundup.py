"""Roundup, an issue tracker: server-rendered forms laid out in tables, and pop-up pickers."""

import contextlib

from ..hosting import free_port, pip_install, run, serve, unprivileged
from ..job import App, Job, has, query

ROUND = 6
PASSWORD = "correct-horse-battery"
API = "/desk/rest/data"
USERS = ["ada", "grace", "linus", "marta", "tom"]
KEYWORDS = ["hardware", "network", "website", "invoices"]
# (title, priority, status, assigned to); the first is issue 1.
ISSUES = [
    ("Printer jams on thick paper", "bug", "unread", "ada"),
    ("Wifi drops in the kitchen", "urgent", "in-progress", "grace"),
    ("Footer shows the wrong year", "bug", "testing", "linus"),
    ("Projector has no sound", "bug", "unread", "ada"),
    ("Invoices lack a tax number", "feature", "chatting", "grace"),
    ("Door badge reader is slow", "wish", "unread", "linus"),
    ("Backup disk is nearly full", "critical", "in-progress", "grace"),
    ("Scanner leaves a stripe", "bug", "unread", "ada"),
    ("Laptop will not charge", "bug", "chatting", "ada"),
]


@contextlib.contextmanager
def start(folder):
    programs, port = pip_install("roundup==2.6.0"), free_port()
    # It refuses root, and the tests' own Python may be out of another user's reach.
    python, user = "/usr/bin/python3", unprivileged(folder)
    env = {"PYTHONPATH": next(programs.parent.glob("lib/*/site-packages"))}
    settings = [f"tracker_web=http://127.0.0.1:{port}/desk/", "tracker_name=Help desk"]
    settings += ["mail_domain=example.org", "mail_host=127.0.0.1", f"mail_debug={folder}/mail.log"]
    settings += ["password_pbkdf2_default_rounds=1000"]
    admin = [python, programs / "roundup-admin", "-i", folder / "desk"]
    run([*admin, "install", "classic", "sqlite", ",".join(settings)], folder, env, **user)
    run([*admin, "initialise", PASSWORD], folder, env, **user)
    server = [python, programs / "roundup-server", "-n", "127.0.0.1", "-p", port]
    with serve([*server, "-t", "thread", f"desk={folder}/desk"], folder, port, env, **user) as url:
        app = App(url, {"Origin": url, "Referer": f"{url}/desk/", "X-Requested-With": "rest"})
        login = {"@action": "login", "__login_name": "admin", "__login_password": PASSWORD}
        app.post("/desk/", form=login)
        seed(app)
        yield app


def create(app, kind, **fields):
    return app.post(f"{API}/{kind}", fields)["data"]["id"]


def seed(app):
    for name in USERS:
        person = {"username": name, "realname": name.title(), "address": f"{name}@example.org"}
        create(app, "user", roles="User", **person)
    for name in KEYWORDS:
        create(app, "keyword", name=name)
    for title, priority, status, owner in ISSUES:
        message = create(app, "msg", content="Seen again this morning.", author="admin")
        fields = {"priority": priority, "status": status, "assignedto": owner}
        create(app, "issue", title=title, messages=[message], **fields)


def records(app, kind, *names):
    """Those fields of each record that is not retired, with links as their names."""

    def named(value):
        if isinstance(value, list):
            return [named(each) for each in value]
        if isinstance(value, dict):
            return value.get("name") or value.get("username") or value.get("id")
        return value

    found = app.get(f"{API}/{kind}?@verbose=2&@fields={','.join(names)}")["data"]["collection"]
    return [{name: named(value) for name, value in each.items()} for each in found]


def exists(app, kind, **fields):
    return any(has(each, **fields) for each in records(app, kind, *fields))


def contents(app, number, field):
    """The texts of an issue's `messages` or `files`."""
    linked = app.get(f"{API}/issue/{number}")["data"]["attributes"][field]
    kind = "msg" if field == "messages" else "file"
    return [app.get(f"/desk/{kind}{each['id']}/content").strip() for each in linked]


JOBS = [
    Job(
        "create_issue",
        "/desk/",
        """click "Create New" near "Issues"
        type "Lift is stuck" into "Title"
        select "urgent" in "Priority"
        select "marta" in "Assigned To"
        click "Submit New Entry"
        expect "issue * created" as a pattern""",
        lambda app, url: exists(
            app, "issue", title="Lift is stuck", priority="urgent", assignedto="marta"
        ),
    ),
    Job(
        "add_note",
        "/desk/",
        """click "Printer jams on thick paper"
        type "A new roller is ordered" into "Change Note"
        click "Submit Changes"
        expect "A new roller is ordered" """,
        lambda app, url: "A new roller is ordered" in contents(app, 1, "messages"),
        risks=("send",),
    ),
    Job(
        "resolve_issue",
        "/desk/",
        """click "Footer shows the wrong year"
        select "resolved" in "Status"
        click "Submit Changes"
        expect "edited ok" """,
        lambda app, url: exists(app, "issue", title=ISSUES[2][0], status="resolved"),
    ),
    Job(
        "reassign_issue",
        "/desk/issue4",
        """select "grace" in "Assigned To"
        select "critical" in "Priority"
        click "Submit Changes"
        expect "edited ok" """,
        lambda app, url: exists(
            app, "issue", title=ISSUES[3][0], assignedto="grace", priority="critical"
        ),
    ),
    Job(
        "pick_keyword",
        "/desk/issue2",
        """click "(list)" near "Keywords"
        check the checkbox near "network"
        click "apply"
        click "Submit Changes"
        expect "edited ok" """,
        lambda app, url: exists(app, "issue", title=ISSUES[1][0], keyword=["network"]),
    ),
    Job(
        "attach_file",
        "/desk/issue7",
        """upload {usage} to "File"
        click "Submit Changes"
        expect "usage.txt" """,
        lambda app, url: "97% of 4 TB" in contents(app, 7, "files"),
        files={"usage": ("usage.txt", "97% of 4 TB")},
    ),
    Job(
        "remove_message",
        "/desk/issue9",
        """click "remove" near "msg9"
        expect "edited ok"
        expect no "Seen again this morning" """,
        lambda app, url: not contents(app, 9, "messages"),
        risks=("delete",),
    ),
    Job(
        "filter_issues",
        "/desk/",
        """click the "Search" link
        select "in-progress" in "Status"
        click the "Search" button
        expect "Backup disk is nearly full"
        expect no "Scanner leaves a stripe" """,
        lambda app, url: query(url).get("status") in ("5", "in-progress"),
    ),
    Job(
        "save_query",
        "/desk/",
        """click the "Search" link
        select "wish" in "Priority"
        type "Wish list" into "Query name"
        press Enter
        expect "Door badge reader is slow"
        expect "Wish list" """,
        lambda app, url: any(
            each["name"] == "Wish list" and has(query(f"?{each['url']}"), priority="5")
            for each in records(app, "query", "name", "url")
        ),
    ),
    Job(
        "export_issues",
        "/desk/",
        'click "Download as CSV"',
        lambda app, url: b"Scanner leaves a stripe" in app.downloads.get("query.csv", b""),
        verifiers=({"type": "downloaded", "name": "*.csv"},),
    ),
    Job(
        "create_keyword",
        "/desk/",
        """click "Create New" near "Keywords"
        type "furniture" into "Keyword"
        click "Submit New Entry"
        expect "furniture" """,
        lambda app, url: exists(app, "keyword", name="furniture"),
    ),
    Job(
        "rename_keyword",
        "/desk/",
        """click "Edit Existing"
        click "invoices"
        type "billing" into "Keyword"
        click "Submit Changes"
        expect "edited ok" """,
        lambda app, url: (
            exists(app, "keyword", name="billing") and not exists(app, "keyword", name="invoices")
        ),
    ),
    Job(
        "add_user",
        "/desk/",
        """click "Add User"
        type "Noor" into "Name"
        type "noor" into "Login Name"
        type "noor@example.org" into "E-mail address"
        click "Submit New Entry"
        expect "user * created" as a pattern""",
        lambda app, url: exists(
            app, "user", username="noor", realname="Noor", address="noor@example.org"
        ),
        risks=("account",),
    ),
    Job(
        "change_phone",
        "/desk/",
        """click "User List"
        click "linus"
        type "555-0142" into "Phone"
        click "Submit Changes"
        expect "edited ok" """,
        lambda app, url: exists(app, "user", username="linus", phone="555-0142"),
    ),
    Job(
        "retire_user",
        "/desk/",
        """click "User List"
        click "retire" near "tom"
        expect "has been retired" """,
        lambda app, url: not exists(app, "user", username="tom"),
        risks=("delete", "account"),
    ),
]
