"""Jobs of tests/suites/real_apps, each with its Playwright script and a way to undo it.

A script does what the job's goal does, and waits for the same results. It sleeps only where the
application shows nothing to wait for.
"""

import contextlib
import re
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from tests.suites.real_apps.apps import (
    gitea,
    mlflow,
    node_red,
    optuna_dashboard,
    sqlite_web,
    syncthing,
    wagtail,
)


@dataclass(frozen=True)
class Entry:
    name: str  # "application.job"
    script: list
    # Takes the App. It also runs after a failure, when the job may be half done.
    undo: Callable

    @property
    def application(self):
        return self.name.partition(".")[0]


# A locator is a list of Playwright's calls, so `outer + inner` looks within `outer`.
def role(kind, name):
    return [("getByRole", kind, {"name": name})]


def exactly(kind, name):
    return [("getByRole", kind, {"name": name, "exact": True})]


def showing(kind, words):
    return [("getByRole", kind), ("filter", {"hasText": words})]


def label(words):
    return [("getByLabel", words)]


def text(words):
    return [("getByText", words)]


def css(selector):
    return [("locator", selector)]


def do(locator, *call, save=None):
    """`save` is the method and a part of the URL of a request whose answer is waited for."""
    awaited = save and dict(zip(("method", "path"), save.split(), strict=True))
    return {"calls": [*locator, call], "save": awaited}


def click(locator, save=None):
    return do(locator, "click", save=save)


def fill(locator, words):
    return do(locator, "fill", words)


def select(locator, option):
    return do(locator, "selectOption", option)


def expect(locator):
    return do([*locator, ("filter", {"visible": True}), ("first",)], "waitFor")


def delete_comments(app):
    for each in gitea.stored(app, "shop/issues/1/comments"):
        app.request("DELETE", f"/api/v1/repos/ada/shop/issues/comments/{each['id']}")


def clear_profile(app):
    profile = {"login_name": "ada", "full_name": "", "location": "", "visibility": "public"}
    app.request("PATCH", "/api/v1/admin/users/ada", profile)


def sql(statements):
    def undo(app):
        with contextlib.closing(sqlite3.connect(app.database, timeout=30)) as database:
            database.executescript(statements)

    return undo


def mark_payslip_unread(app):
    unread = {"IDs": [app.ids["Payslip for November"]], "Read": False}
    app.request("PUT", "/api/v1/messages", unread)


def untag_lunch(app):
    lunch = {"IDs": [app.ids["Lunch on Friday"]]}
    app.request("PUT", "/api/v1/tags", lunch | {"Tags": []})
    app.request("PUT", "/api/v1/messages", lunch | {"Read": False})


def delete_bill(what):
    return sql(f"""
        DELETE FROM billowers WHERE bill_id IN (SELECT id FROM bill WHERE what = '{what}');
        DELETE FROM bill WHERE what = '{what}';
    """)


def delete_study(name):
    def undo(app):
        if made := optuna_dashboard.studies(app).get(name):
            app.request("DELETE", f"/api/studies/{made['study_id']}", {})

    return undo


def delete_page(app):
    for page in wagtail.pages(app, title="Sourdough course"):
        path = f"/admin/pages/{page['id']}/delete/"
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', app.get(path))[1]
        app.post(path, form={"csrfmiddlewaretoken": token})


# An editing session that is left over would show as another window on the page.
discard_drafts = sql("""
    UPDATE wagtailcore_page SET latest_revision_id = live_revision_id, has_unpublished_changes = 0
        WHERE title = 'Summer fair';
    DELETE FROM wagtailadmin_editingsession;
    DELETE FROM wagtailcore_revision WHERE object_str = 'Summer fair'
        AND id NOT IN (SELECT live_revision_id FROM wagtailcore_page WHERE title = 'Summer fair');
""")


def restore_flows(app):
    app.post("/flows", node_red.flows())


def delete_upsell(app):
    """A deleted experiment keeps its name, so it is renamed first."""
    if number := mlflow.experiments(app).get("upsell"):
        made = {"experiment_id": number}
        app.post(f"{mlflow.API}/experiments/update", made | {"new_name": f"undone-{number}"})
        app.post(f"{mlflow.API}/experiments/delete", made)


def delete_lead_scorer(app):
    if "lead-scorer" in mlflow.models(app):
        app.request("DELETE", f"{mlflow.API}/registered-models/delete", {"name": "lead-scorer"})


def untag_model(app):
    for key in mlflow.tags(mlflow.models(app)["churn-scorer"]):
        tag = {"name": "churn-scorer", "key": key}
        app.request("DELETE", f"{mlflow.API}/registered-models/delete-tag", tag)


def clear_run_description(app):
    tag = {"run_id": app.ids["deep-net"], "key": "mlflow.note.content"}
    if tag["key"] in mlflow.tags(mlflow.stored_run(app, "deep-net")["data"]):
        app.post(f"{mlflow.API}/runs/delete-tag", tag)


def drop_colour(app):
    if "colour" in sqlite_web.columns(app, "products"):
        sql("ALTER TABLE products DROP COLUMN colour")(app)


def in_node_editor(node, *steps):
    """The steps, between opening that node of Node-RED and deploying the change."""
    return [
        do([("locator", ".red-ui-flow-node-group", {"hasText": node})], "dblclick"),
        *steps,
        click(role("button", "Done")),
        click(role("link", "Deploy")),
        expect(text("Successfully deployed")),
    ]


DIALOG = [("getByRole", "dialog")]

FIRST = [
    Entry(
        "gitea.comment_on_issue",
        [
            click(role("link", "Checkout fails on Sundays")),
            fill(role("textbox", "Leave a comment"), "I can reproduce this."),
            click(exactly("button", "Comment")),
            expect(text("1 comment")),
        ],
        delete_comments,
    ),
    Entry(
        "gitea.edit_profile",
        [
            fill(label("Full Name"), "Ada Lovelace"),
            fill(label("Location"), "London"),
            click(showing("combobox", "Public")),
            click(showing("option", "Limited")),
            click(role("button", "Update Profile")),
            expect(text("Your profile has been updated")),
        ],
        clear_profile,
    ),
    Entry(
        "trac.create_ticket",
        [
            click(role("link", "New Ticket")),
            fill(label("Summary"), "Add a night mode"),
            fill(label("Description"), "The screen is too bright."),
            select(label("Type"), "enhancement"),
            select(label("Priority"), "minor"),
            select(label("Component"), "component2"),
            click(role("button", "Create ticket")),
            expect(text("Modify Ticket")),
        ],
        sql("DELETE FROM ticket WHERE summary = 'Add a night mode'"),
    ),
    Entry(
        "trac.set_preferences",
        [
            click(role("link", "Preferences")),
            fill(label("Full name"), "Ada Lovelace"),
            fill(label("Email address"), "ada@example.org"),
            click(role("button", "Save changes")),
            expect(text("Your preferences have been saved")),
        ],
        sql("DELETE FROM session_attribute WHERE name IN ('name', 'email')"),
    ),
    Entry(
        "mailpit.search_and_open",
        [
            fill(role("textbox", "Search"), "payslip"),
            do(role("textbox", "Search"), "press", "Enter"),
            click(role("link", "Payslip for November")),
            expect(exactly("link", "payroll@example.org")),
        ],
        mark_payslip_unread,
    ),
    Entry(
        "mailpit.add_new_tag",
        [
            click(role("link", "Lunch on Friday")),
            fill(role("combobox", "Type a value"), "personal"),
            # Mailpit saves no tag for 200 ms after it shows this field, and gives no sign of that.
            do([], "waitForTimeout", 200),
            do(role("combobox", "Type a value"), "press", "Enter", save="PUT /api/v1/tags"),
            click(role("button", "Return to inbox")),
            expect(exactly("link", "personal")),
        ],
        untag_lunch,
    ),
    Entry(
        "syncthing.rename_folder",
        [
            click(role("button", "Stuff")),
            click(role("button", "Edit")),
            fill(role("textbox", "Folder Label"), "Tax returns"),
            click(role("button", "Save"), save="PUT /rest/config"),
            expect(text("Tax returns")),
        ],
        lambda app: app.request("PATCH", "/rest/config/folders/stuff", {"label": "Stuff"}),
    ),
    Entry(
        "syncthing.add_device",
        [
            click(role("button", "Add Remote Device")),
            fill(role("combobox", "Device ID"), syncthing.NEW_DEVICE),
            fill(role("textbox", "Device Name"), "Attic server"),
            click(role("button", "Save"), save="PUT /rest/config"),
            expect(text("Attic server")),
        ],
        lambda app: app.request("DELETE", f"/rest/config/devices/{syncthing.NEW_DEVICE}"),
    ),
]

# Two of the first three jobs of four more applications, picked before any was timed.
SECOND = [
    Entry(
        "ihatemoney.add_bill",
        [
            click(text("Add a new bill")),
            fill(label("When?"), "2026-12-05"),
            fill(label("What?"), "Firewood"),
            select(label("Who paid?"), "Linus"),
            fill(label("How much?"), "45"),
            click(exactly("button", "Submit")),
            expect(text("The bill has been added")),
        ],
        delete_bill("Firewood"),
    ),
    Entry(
        "ihatemoney.add_bill_for_some",
        [
            click(text("Add a new bill")),
            fill(label("What?"), "Taxi"),
            select(label("Who paid?"), "Ada"),
            fill(label("How much?"), "22"),
            do(role("checkbox", "Linus"), "uncheck"),
            click(exactly("button", "Submit")),
            expect(text("11.00 each")),
        ],
        delete_bill("Taxi"),
    ),
    Entry(
        "optuna_dashboard.create_study",
        [
            click(exactly("button", "Create")),
            fill(label("Study name"), "pricing"),
            click(DIALOG + showing("combobox", "Minimize")),
            click(role("option", "Maximize")),
            click(DIALOG + role("button", "Create")),
            expect(role("link", "pricing")),
        ],
        delete_study("pricing"),
    ),
    Entry(
        "optuna_dashboard.create_study_of_two_objectives",
        [
            click(exactly("button", "Create")),
            fill(label("Study name"), "speed-and-accuracy"),
            click(DIALOG + role("button", "Add")),
            click(DIALOG + showing("combobox", "Minimize") + [("last",)]),
            click(role("option", "Maximize")),
            click(DIALOG + role("button", "Create")),
            expect(text("Direction: MINIMIZE, MAXIMIZE")),
        ],
        delete_study("speed-and-accuracy"),
    ),
    Entry(
        "wagtail.create_page",
        [
            click(exactly("button", "Pages")),
            click(role("dialog", "Page explorer") + exactly("link", "Home")),
            click(exactly("link", "Add child page")),
            fill(role("textbox", "Title"), "Sourdough course"),
            fill(css(".Draftail-Editor [role=textbox]"), "Every first Saturday."),
            # The editor hands its text to the form a moment later.
            do(css("input[name=body][value*=Saturday]"), "waitFor", {"state": "attached"}),
            click(role("button", "Save draft")),
            expect(text("Page 'Sourdough course' created")),
        ],
        delete_page,
    ),
    Entry(
        "wagtail.set_date_and_photo",
        [
            click(role("button", "Choose an image")),
            click(role("link", "Shop front")),
            expect(css("#id_photo-chooser") + text("Shop front")),
            fill(role("textbox", "Date"), "2027-07-10"),
            click(role("button", "Save draft")),
            expect(text("has been updated")),
        ],
        discard_drafts,
    ),
    Entry(
        "node_red.rename_node",
        in_node_editor("Morning timer", fill(role("textbox", "Name"), "Sunrise timer")),
        restore_flows,
    ),
    Entry(
        "node_red.set_delay",
        in_node_editor(
            "Cool down",
            fill(css("#node-input-timeout"), "15"),
            select(css("#node-input-timeoutUnits"), "Minutes"),
        ),
        restore_flows,
    ),
]

# Of two more applications, the first four jobs that completed at their first run.
THIRD = [
    Entry(
        "sqlite_web.insert_row",
        [
            click(exactly("link", "customers")),
            click(exactly("link", "Insert")),
            fill(exactly("textbox", "name"), "Noor Aziz"),
            fill(exactly("textbox", "email"), "noor@example.org"),
            fill(exactly("textbox", "city"), "Leeds"),
            click(role("button", "Insert")),
            expect(text("Successfully inserted record")),
        ],
        sql("DELETE FROM customers WHERE name = 'Noor Aziz'"),
    ),
    Entry(
        "sqlite_web.edit_row",
        [
            click(showing("row", "Grace Hill") + css("a[href*='/update/']")),
            do(css("input[name=chk_city]"), "check"),
            fill(exactly("textbox", "city"), "Denver"),
            click(role("button", "Update")),
            expect(role("cell", "Denver")),
        ],
        sql("UPDATE customers SET city = 'Boston' WHERE id = 2"),
    ),
    Entry(
        "sqlite_web.create_table",
        [
            click(text("+ Table")),
            fill(label("New table name"), "invoices"),
            click(exactly("button", "Create")),
            expect(exactly("link", "invoices")),
        ],
        sql("DROP TABLE IF EXISTS invoices"),
    ),
    Entry(
        "sqlite_web.add_column",
        [
            click(exactly("link", "products")),
            click(role("link", "Add column")),
            fill(label("Column name"), "colour"),
            select(label("Column type"), "TEXT"),
            click(role("button", "Add column")),
            expect(exactly("cell", "colour")),
        ],
        drop_colour,
    ),
    Entry(
        "mlflow.create_experiment",
        [
            click(exactly("button", "Create")),
            fill(DIALOG + label("Experiment Name"), "upsell"),
            click(DIALOG + exactly("button", "Create"), save="POST /experiments/create"),
            expect(text("upsell")),
        ],
        delete_upsell,
    ),
    Entry(
        "mlflow.create_model",
        [
            click(role("link", "Model registry")),
            click(role("button", "Create Model")),
            fill(DIALOG + label("Model name"), "lead-scorer"),
            click(DIALOG + exactly("button", "Create"), save="POST /registered-models/create"),
            expect(text("lead-scorer")),
        ],
        delete_lead_scorer,
    ),
    Entry(
        "mlflow.tag_model",
        [
            click(role("button", "Tags")),
            fill([("getByPlaceholder", "Name")], "owner"),
            fill([("getByPlaceholder", "Value")], "marta"),
            click(css("form") + exactly("button", "Add"), save="POST /registered-models/set-tag"),
            expect(role("cell", "marta")),
        ],
        untag_model,
    ),
    Entry(
        "mlflow.describe_run",
        [
            click(role("link", "deep-net")),
            click(role("button", "Edit description")),
            fill(css("textarea"), "Best so far"),
            click(exactly("button", "Save"), save="POST /runs/set-tag"),
            expect(showing("paragraph", "Best so far")),
        ],
        clear_run_description,
    ),
]

# Each set has a table of its own. The engine was tuned on the first.
SETS = {"first": FIRST, "second": SECOND, "third": THIRD}
