"""Trac: classic forms from the server, with jQuery, folding sections and a query builder."""

import base64
import contextlib
import hashlib
import sqlite3

from ..hosting import free_port, pip_install, run, serve
from ..job import App, Job, has, query

ROUND = 3
PASSWORD = b"correct-horse-battery"
SEED = """
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Ticket
from trac.wiki.model import WikiPage

env = Environment("project")
PermissionSystem(env).grant_permission("ada", "TRAC_ADMIN")
for summary, kind, priority in [
    ("Printer jams on labels", "defect", "major"),
    ("Export to spreadsheet", "enhancement", "minor"),
    ("Login page is slow", "defect", "critical"),
    ("Renew the certificate", "task", "major"),
    ("Typo in the footer", "defect", "trivial"),
    ("Archive old invoices", "task", "minor"),
    ("Order new badges", "task", "minor"),
    ("Crash when saving", "defect", "blocker"),
]:
    ticket = Ticket(env)
    ticket.populate({"summary": summary, "type": kind, "priority": priority, "status": "new"})
    ticket.populate({"reporter": "grace", "component": "component1", "description": "Seen today."})
    ticket.insert()
for name, text in [
    ("OfficeHours", "We open at nine."),
    ("OldNotes", "Nothing here matters."),
    ("TravelPolicy", "Take the sleeper train."),
]:
    page = WikiPage(env, name)
    page.text = text
    page.save("grace", "")
"""


@contextlib.contextmanager
def start(folder):
    programs = pip_install("trac==1.6", "jinja2==3.1.6", "setuptools==80.9.0")
    run([programs / "trac-admin", "project", "initenv", "Office", "sqlite:db/trac.db"], folder)
    run([programs / "python", "-c", SEED], folder)
    digest = base64.b64encode(hashlib.sha1(PASSWORD).digest()).decode()
    (folder / "users").write_text(f"ada:{{SHA}}{digest}\n")
    port = free_port()
    command = [programs / "tracd", "--single-env", "--hostname", "127.0.0.1", "--port", port]
    command += [f"--basic-auth=*,{folder}/users,Office", folder / "project"]
    with serve(command, folder, port) as url:
        app = App(url)
        app.database = folder / "project/db/trac.db"
        basic = base64.b64encode(b"ada:" + PASSWORD).decode()
        app.request("GET", "/login", headers={"Authorization": f"Basic {basic}"})
        yield app


def rows(app, table, **fields):
    """The rows of a table that have those fields."""
    with contextlib.closing(sqlite3.connect(app.database, timeout=30)) as database:
        database.row_factory = sqlite3.Row
        found = map(dict, database.execute(f"SELECT * FROM {table}"))
        return [row for row in found if has(row, **fields)]


JOBS = [
    Job(
        "create_ticket",
        "/",
        """click "New Ticket"
        type "Add a night mode" into "Summary"
        type "The screen is too bright." into "Description"
        select "enhancement" in "Type"
        select "minor" in "Priority"
        select "component2" in "Component"
        click "Create ticket"
        expect "Modify Ticket" """,
        lambda app, url: any(
            has(row, type="enhancement", priority="minor", component="component2")
            and row["description"] == "The screen is too bright."
            for row in rows(app, "ticket", summary="Add a night mode")
        ),
        risks=("send",),
    ),
    Job(
        "comment_on_ticket",
        "/report/1",
        """click "Printer jams on labels"
        type "A new roller is on its way." into "Add Comment"
        click "Submit changes"
        expect "comment:1" """,
        lambda app, url: rows(
            app, "ticket_change", ticket=1, newvalue="A new roller is on its way."
        ),
        risks=("send",),
    ),
    Job(
        "edit_ticket",
        "/ticket/2",
        """expand "Modify Ticket"
        select "critical" in "Priority"
        type "reports" into "Keywords"
        click "Submit changes"
        expect "comment:1" """,
        lambda app, url: rows(app, "ticket", id=2, priority="critical", keywords="reports"),
    ),
    Job(
        "resolve_ticket",
        "/ticket/3",
        """click "Modify Ticket"
        check "resolve as"
        select "worksforme" in the dropdown near "resolve as"
        click "Submit changes"
        expect "comment:1" """,
        lambda app, url: rows(app, "ticket", id=3, status="closed", resolution="worksforme"),
    ),
    Job(
        "attach_file",
        "/ticket/8",
        """click "Attachments"
        click "Attach file"
        upload {log} to "File"
        type "The last lines" into "Description of the file"
        click "Add attachment"
        expect "crash.log" """,
        lambda app, url: rows(
            app, "attachment", id="8", filename="crash.log", description="The last lines"
        ),
        files={"log": ("crash.log", "out of memory\n")},
    ),
    Job(
        "filter_tickets",
        "/query?status=!closed",
        """select "Type" in "And"
        select "task" in "Type"
        click "Update"
        expect "3 matches" """,
        lambda app, url: has(query(url), type="task"),
    ),
    Job(
        "sort_report",
        "/",
        """click "View Tickets"
        click "Active Tickets"
        click "Summary"
        expect url "sort=summary" """,
        lambda app, url: "/report/1?" in url and has(query(url), sort="summary", asc="1"),
    ),
    Job(
        "change_two_tickets",
        "/query?status=!closed",
        """check the checkbox near "Archive old invoices"
        check the checkbox near "Order new badges"
        click "Batch Modify"
        select "Milestone" in "Change"
        select "milestone3" in "Milestone"
        check "leave as new"
        click "Change tickets"
        expect "Milestone" near "Order new badges" to be "milestone3" """,
        lambda app, url: [row["id"] for row in rows(app, "ticket", milestone="milestone3")]
        == [6, 7],
    ),
    Job(
        "search",
        "/",
        """type "sleeper" into "Search" and press Enter
        click "TravelPolicy"
        expect title "TravelPolicy" """,
        lambda app, url: url == f"{app.url}/wiki/TravelPolicy",
    ),
    Job(
        "edit_wiki_page",
        "/wiki/OfficeHours",
        """click "Edit this page"
        type "We open at eight."
        type "Earlier from May" into "Comment about this change"
        click "Submit changes"
        expect "Your changes have been saved" """,
        lambda app, url: rows(
            app, "wiki", name="OfficeHours", text="We open at eight.", comment="Earlier from May"
        ),
    ),
    Job(
        "delete_wiki_page",
        "/",
        """click "Index"
        click "OldNotes"
        click "Delete page"
        click "Delete page"
        expect "has been deleted" """,
        lambda app, url: not rows(app, "wiki", name="OldNotes"),
        risks=("delete",),
    ),
    Job(
        "create_milestone",
        "/",
        """click "Roadmap"
        click "Add new milestone"
        type "Office move" into "Name"
        check "Due"
        type "03/14/31 18:00:00" into the "Due" field
        click "Add milestone"
        expect "Milestone Office move" """,
        # In microseconds since 1970.
        lambda app, url: rows(app, "milestone", name="Office move", due=1_931_277_600_000_000),
    ),
    Job(
        "add_component",
        "/",
        """click "Admin"
        click "Components"
        type "Website" into "Name"
        type "grace" into "Owner"
        click "Add"
        expect "has been added" """,
        lambda app, url: rows(app, "component", name="Website", owner="grace"),
    ),
    Job(
        "remove_version",
        "/admin",
        """click "Versions"
        check the checkbox near "1.0"
        click "Remove selected items"
        expect "have been removed" """,
        lambda app, url: [row["name"] for row in rows(app, "version")] == ["2.0"],
        risks=("delete",),
    ),
    Job(
        "set_preferences",
        "/",
        """click "Preferences"
        fill in the form
        click "Save changes"
        expect "Your preferences have been saved" """,
        lambda app, url: (
            rows(app, "session_attribute", sid="ada", name="name", value="Ada Lovelace")
            and rows(app, "session_attribute", sid="ada", name="email", value="ada@example.org")
        ),
        values={"full_name": "Ada Lovelace", "email_address": "ada@example.org"},
    ),
]
