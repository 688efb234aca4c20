"""Mailpit: a single-page mailbox on Vue 3 and Bootstrap."""

import contextlib
import smtplib
from email.message import EmailMessage

from tests.support.processes import eventually

from ..hosting import conda_install, free_port, listens, serve
from ..job import App, Job, has, query

ROUND = 1
# Sender, subject and tags, oldest first. The digests fill more than a page.
MAIL = [
    ("Ines Duarte", "Welcome aboard", ""),
    ("Payroll", "Payslip for November", ""),
    *(("Digest", f"Daily digest {day}", "") for day in range(1, 47)),
    ("Shop", "Order 1041 has shipped", "orders"),
    ("Shop", "Order 1042 has shipped", "orders"),
    ("Monitor", "Disk is nearly full", "alerts"),
    ("Monitor", "Backup is late", "alerts"),
    ("Casino", "You won the lottery", ""),
    ("Casino", "Last call for the lottery", ""),
    ("Accounts", "Invoice for December", "billing"),
    ("Tom Baker", "Lunch on Friday", ""),
    ("Mei Chen", "Contract draft", "legal, urgent"),
    ("Omar Haddad", "Quarterly figures", ""),
    ("Sara Lind", "Holiday plans", "temp"),
    ("Support", "Ticket 77 was answered", "helpdesk"),
    ("Garden Club", "Seed catalogue", ""),
    ("Nina Rossi", "Meeting notes", ""),
    ("Paul Weber", "Parking permit", ""),
]


@contextlib.contextmanager
def mailbox(folder, env=None):
    """Gives a client and the SMTP port."""
    folder.mkdir()
    port, smtp = free_port(), free_port()
    command = [conda_install("mailpit=1.30.1") / "mailpit", "--database", folder / "mail.db"]
    command += ["--listen", f"127.0.0.1:{port}", "--smtp", f"127.0.0.1:{smtp}"]
    command += ["--disable-version-check", "--smtp-disable-rdns", "--block-remote-css-and-fonts"]
    with serve(command, folder, port, env) as url:
        assert eventually(lambda: listens(smtp))
        yield App(url), smtp


@contextlib.contextmanager
def start(folder):
    # A second Mailpit receives what the first one releases.
    with mailbox(folder / "relay") as (relay, relay_port):
        env = {"MP_SMTP_RELAY_HOST": "127.0.0.1", "MP_SMTP_RELAY_PORT": relay_port}
        with mailbox(folder / "inbox", env) as (app, smtp):
            app.relay = relay
            seed(app, smtp)
            yield app


def seed(app, port):
    with smtplib.SMTP("127.0.0.1", port, "localhost") as smtp:
        for sender, subject, tags in MAIL:
            mail = EmailMessage()
            mail["From"] = f"{sender} <{sender.split()[0].lower()}@example.org>"
            mail["To"], mail["Subject"] = "ada@example.org", subject
            if tags:
                mail["X-Tags"] = tags
            mail.set_content(f"Hello Ada, this is about: {subject.lower()}.")
            if sender == "Accounts":
                mail.add_attachment("item,sum\nHosting,42\n", subtype="csv", filename="invoice.csv")
            smtp.send_message(mail)
    app.ids = {
        each["Subject"]: each["ID"] for each in app.get("/api/v1/messages?limit=99")["messages"]
    }
    app.request("PUT", "/api/v1/messages", {"IDs": [app.ids["Parking permit"]], "Read": True})


def messages(app):
    return {each["Subject"]: each for each in app.get("/api/v1/messages?limit=99")["messages"]}


def gone(app, *subjects):
    """Those messages were deleted, and the digests were not."""
    left = messages(app)
    return "Daily digest 1" in left and not any(subject in left for subject in subjects)


JOBS = [
    Job(
        "search_and_open",
        "/",
        """type "payslip" into "Search mailbox" and press Enter
        click "Payslip for November"
        expect "payroll@example.org" """,
        lambda app, url: messages(app)["Payslip for November"]["Read"],
    ),
    Job(
        "filter_by_tag",
        "/",
        """click "orders"
        expect "1-2 of 2" """,
        lambda app, url: has(query(url), q="tag:orders"),
    ),
    Job(
        "open_from_next_page",
        "/",
        """click "View next 50 messages"
        click "Welcome aboard"
        click "Headers"
        expect "Content-Type" """,
        lambda app, url: messages(app)["Welcome aboard"]["Read"],
    ),
    Job(
        "mark_unread",
        "/",
        """click "Parking permit"
        click "Mark unread"
        expect "Mark read" """,
        lambda app, url: not messages(app)["Parking permit"]["Read"],
    ),
    Job(
        "mark_two_read",
        "/",
        """ctrl-click "Disk is nearly full"
        ctrl-click "Backup is late"
        click "Mark read"
        expect no "Cancel selection" """,
        lambda app, url: all(
            messages(app)[subject]["Read"] for subject in ("Disk is nearly full", "Backup is late")
        ),
    ),
    Job(
        "add_new_tag",
        "/",
        """click "Lunch on Friday"
        type "personal" into "Add tags" and press Enter
        click "Return to inbox"
        expect "personal" """,
        lambda app, url: messages(app)["Lunch on Friday"]["Tags"] == ["personal"],
    ),
    Job(
        "choose_existing_tag",
        "/view/{Quarterly figures}",
        """select "billing" in "Tags"
        click "Return to inbox"
        click the first "billing"
        expect "1-2 of 2" """,
        lambda app, url: messages(app)["Quarterly figures"]["Tags"] == ["billing"],
    ),
    Job(
        "remove_tag",
        "/view/{Contract draft}",
        """click "Remove" near "urgent"
        expect no "urgent" """,
        lambda app, url: messages(app)["Contract draft"]["Tags"] == ["legal"],
        risks=("delete",),
    ),
    Job(
        "rename_tag",
        "/",
        """click "Tags"
        click "Edit tags"
        type "customers" into the "helpdesk" field
        click "Save"
        expect "customers" """,
        lambda app, url: messages(app)["Ticket 77 was answered"]["Tags"] == ["customers"],
    ),
    Job(
        "delete_tag",
        "/",
        """select "Edit tags" in "Tags"
        click "Delete" near "temp"
        click "Confirm?"
        expect no "temp" """,
        lambda app, url: "temp" not in app.get("/api/v1/tags") and "Holiday plans" in messages(app),
        risks=("delete",),
    ),
    Job(
        "delete_message",
        "/",
        """click "Seed catalogue"
        click "Delete"
        expect no "Seed catalogue" """,
        lambda app, url: gone(app, "Seed catalogue"),
        risks=("delete",),
    ),
    Job(
        "delete_search_results",
        "/",
        """type "lottery" into "Search mailbox" and press Enter
        expect "1-2 of 2"
        click "Delete all"
        click "Delete" in the dialog
        expect no "You won the lottery" """,
        lambda app, url: gone(app, "You won the lottery", "Last call for the lottery"),
        risks=("delete",),
    ),
    Job(
        "release_message",
        "/",
        """click "Meeting notes"
        click "Release"
        type "grace@example.org" into "Send to" and press Enter
        click "Release" in the dialog
        expect no "Release email" """,
        lambda app, url: any(
            "grace@example.org" in [to["Address"] for to in each["To"] + (each["Bcc"] or [])]
            for each in messages(app.relay).values()
        ),
        risks=("send",),
    ),
    Job(
        "download_attachment",
        "/",
        """click "Invoice for December"
        select "invoice.csv" in "Download" """,
        lambda app, url: b"Hosting,42" in app.downloads.get("invoice.csv", b""),
        verifiers=({"type": "downloaded", "name": "invoice.csv"},),
    ),
    Job(
        "change_settings",
        "/",
        """click "Mailpit UI settings"
        select "Dark theme" in "Mailpit theme"
        select "Asia/Tokyo" in "Timezone"
        turn off "Show link check message tab"
        click "Close"
        expect no "Mailpit settings" """,
        lambda app, url: has(
            app.left_in_storage, theme="dark", timeZone="Asia/Tokyo", hideLinkCheck="1"
        ),
    ),
]
