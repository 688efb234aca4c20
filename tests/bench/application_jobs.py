"""Jobs of tests/suites/real_apps, each with its Playwright script and a way to undo it.

A script does what the job's goal does, and waits for the same results. It never sleeps.
"""

import contextlib
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from tests.suites.real_apps.apps import gitea, syncthing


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

# A further set is a list like FIRST, named here. Each set has a table of its own.
SETS = {"first": FIRST}
