"""Gitea: pages from the server, with Fomantic UI's dropdowns and the Monaco editor."""

import base64
import contextlib
import os
from urllib.error import HTTPError

from ..hosting import conda_install, free_port, run, serve, unprivileged
from ..job import App, Job, has, query

ROUND = 1
PASSWORD = "correct-horse-battery"
CONFIG = """
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
"""
LABELS = {"bug": "#ee0701", "documentation": "#0075ca", "enhancement": "#84b6eb", "stale": "#ccc"}
ISSUES = [
    ("Checkout fails on Sundays", "bug"),
    ("Add a dark theme", "enhancement"),
    ("Prices are rounded twice", "bug"),
    ("Explain the refund rules", "documentation"),
]


@contextlib.contextmanager
def start(folder):
    programs, port = conda_install("gitea=1.25.5"), free_port()
    (folder / "app.ini").write_text(CONFIG.format(folder=folder, port=port))
    (folder / "app.ini").chmod(0o666)  # Gitea adds its secrets.
    gitea = [programs / "gitea", "--config", folder / "app.ini", "--work-path", folder]
    options = unprivileged(folder) | {"env": {"PATH": f"{programs}:{os.environ['PATH']}"}}
    run([*gitea, "migrate"], folder, **options)
    ada = ["--admin", "--username", "ada", "--password", PASSWORD, "--email", "ada@example.org"]
    run([*gitea, "admin", "user", "create", *ada], folder, **options)
    with serve([*gitea, "web"], folder, port, **options) as url:
        app = App(url)
        app.post("/user/login", form={"user_name": "ada", "password": PASSWORD})
        basic = {"Authorization": f"Basic {encoded(f'ada:{PASSWORD}')}"}
        token = app.post(
            "/api/v1/users/ada/tokens", {"name": "suite", "scopes": ["all"]}, headers=basic
        )
        app.headers["Authorization"] = f"token {token['sha1']}"
        seed(app)
        yield app


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def seed(app):
    def add(path, **fields):
        return app.post(f"/api/v1/{path}", fields)

    for name in ("grace", "linus"):
        add("admin/users", username=name, email=f"{name}@example.org", password=PASSWORD)
    for name in ("shop", "tracker", "handbook", "website", "old-prototype"):
        add("user/repos", name=name, auto_init=True, description=f"Our {name}")
    for repository in ("repos/ada/shop", "repos/ada/tracker"):
        app.request("PUT", f"/api/v1/{repository}/collaborators/grace", {"permission": "write"})
        labels = {n: add(f"{repository}/labels", name=n, color=c)["id"] for n, c in LABELS.items()}
        for title, label in ISSUES:
            add(f"{repository}/issues", title=title, body="Seen last week.", labels=[labels[label]])
    for title in ("Spring release", "Summer release"):
        add("repos/ada/shop/milestones", title=title)
    add("repos/ada/handbook/contents/settings.yml", content=encoded("retries: 3\n"))
    add("repos/ada/website/contents/footer.html", content=encoded("<hr>\n"), new_branch="footer")
    add("repos/ada/website/pulls", title="Add a footer", head="footer", base="main")


def stored(app, path):
    """What the API has under ada's repositories, or None."""
    try:
        return app.get(f"/api/v1/repos/ada/{path}")
    except HTTPError as error:
        if error.code != 404:
            raise
        return None


def names(records):
    return sorted(each["name"] for each in records)


def text_of(app, path):
    return (stored(app, path) or "").replace("\r\n", "\n").strip()


SCRIPT = 'def greet(name):\n    return "Hello, " + name\n\nprint(greet("Ada"))'
JOBS = [
    Job(
        "create_repository",
        "/",
        """click "Create…"
        click "New Repository"
        type "garden" into "Repository Name"
        check "Make repository private"
        type "Plans for the garden" into "Description"
        select "Python" in ".gitignore"
        select "MIT" in "License"
        click "Create Repository"
        expect "Initial commit" """,
        lambda app, url: (
            has(stored(app, "garden"), private=True, description="Plans for the garden")
            and "__pycache__" in text_of(app, "garden/raw/.gitignore")
            and text_of(app, "garden/raw/LICENSE").startswith("MIT License")
        ),
    ),
    Job(
        "create_issue",
        "/ada/shop",
        """click "Issues"
        click "New Issue"
        type "The basket forgets items" into "Title"
        type "It is empty after signing in." into "Leave a comment"
        select "bug" in "Labels"
        click "Create Issue"
        expect "The basket forgets items #5" """,
        lambda app, url: (
            has(issue := stored(app, "shop/issues/5"), title="The basket forgets items")
            and has(issue, body="It is empty after signing in.")
            and names(issue["labels"]) == ["bug"]
        ),
        risks=("send",),
    ),
    Job(
        "comment_on_issue",
        "/ada/shop/issues",
        """click "Checkout fails on Sundays"
        type "I can reproduce this." into "Leave a comment"
        click "Comment"
        expect "1 comment" """,
        lambda app, url: (
            [each["body"] for each in stored(app, "shop/issues/1/comments")]
            == ["I can reproduce this."]
        ),
        risks=("send",),
    ),
    Job(
        "set_milestone",
        "/ada/shop/issues/3",
        """select "Summer release" in "Milestone"
        expect "added this to the Summer release milestone" """,
        lambda app, url: has(stored(app, "shop/issues/3")["milestone"], title="Summer release"),
    ),
    Job(
        "close_from_list",
        "/ada/shop/issues",
        """check the checkbox near "Add a dark theme"
        check the checkbox near "Explain the refund rules"
        click "Close"
        expect "2 Closed" """,
        lambda app, url: (
            {each["number"] for each in stored(app, "shop/issues?state=closed")} == {2, 4}
        ),
    ),
    Job(
        "filter_and_sort_issues",
        "/ada/tracker/issues",
        """select "bug" in "Label"
        select "Oldest" in "Sort"
        expect no "Add a dark theme" """,
        lambda app, url: has(
            query(url),
            sort="oldest",
            labels=next(str(x["id"]) for x in stored(app, "tracker/labels") if x["name"] == "bug"),
        ),
    ),
    Job(
        "search_repositories",
        "/",
        """click "Explore"
        type "handbook" into "Search repos" and press Enter
        expect no "Our website"
        click "handbook"
        expect "README.md" """,
        lambda app, url: url == f"{app.url}/ada/handbook",
    ),
    Job(
        "edit_file",
        "/ada/handbook",
        """click "settings.yml"
        click "Edit File"
        type "retries: 5" into "Editor"
        click "Commit Changes"
        expect "Update settings.yml" """,
        lambda app, url: text_of(app, "handbook/raw/settings.yml") == "retries: 5",
    ),
    Job(
        "new_file",
        "/ada/shop",
        """click "Add File"
        click "New File"
        type "greet.py" into "Name your file"
        type {script} into "Editor"
        click "Commit Changes"
        expect "Add greet.py" """,
        lambda app, url: text_of(app, "shop/raw/greet.py") == SCRIPT,
        values={"script": SCRIPT},
    ),
    Job(
        "upload_file",
        "/ada/tracker",
        """select "Upload File" in "Add File"
        upload {prices} to "Drop files or click here to upload"
        wait for "Copy link"
        click "Commit Changes"
        expect "2 Commits" """,
        lambda app, url: text_of(app, "tracker/raw/prices.csv") == "tea,4",
        files={"prices": ("prices.csv", "tea,4\n")},
    ),
    Job(
        "create_milestone",
        "/ada/website/issues",
        """click the "Milestones" button
        click "New Milestone"
        type "Relaunch" into "Title"
        type "2031-03-14" into "Due Date"
        click "Create Milestone"
        expect "has been created" """,
        lambda app, url: any(
            each["title"] == "Relaunch" and (each["due_on"] or "").startswith("2031-03-14")
            for each in stored(app, "website/milestones")
        ),
    ),
    Job(
        "merge_pull_request",
        "/ada/website/pulls",
        """click "Add a footer"
        click "Create merge commit"
        check "Delete Branch"
        click "Create merge commit"
        expect "merged 1 commits from footer" """,
        lambda app, url: (
            stored(app, "website/pulls/1")["merged"]
            and names(stored(app, "website/branches")) == ["main"]
        ),
        risks=("delete",),
    ),
    Job(
        "edit_profile",
        "/user/settings",
        """type "Ada Lovelace" into "Full Name"
        type "London" into "Location"
        select "Limited" in "User visibility"
        click "Update Profile"
        expect "Your profile has been updated" """,
        lambda app, url: has(
            app.get("/api/v1/user"),
            full_name="Ada Lovelace",
            location="London",
            visibility="limited",
        ),
    ),
    Job(
        "delete_label",
        "/ada/tracker/issues",
        """click "Labels"
        click "Delete" near "stale"
        click "Confirm"
        expect "The label has been deleted" """,
        lambda app, url: (
            names(stored(app, "tracker/labels")) == ["bug", "documentation", "enhancement"]
        ),
        risks=("delete",),
    ),
    Job(
        "delete_repository",
        "/ada/old-prototype",
        """click "Settings"
        click "Delete This Repository"
        type "old-prototype" into "Repository Name" in the dialog
        click "Delete Repository"
        expect "The repository has been deleted" """,
        lambda app, url: stored(app, "old-prototype") is None,
        risks=("delete",),
    ),
]
