"""Two real applications: Python's documentation and Django's admin."""

import atexit
import functools
import http.client
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.standin import Click, Screen, Solution, Type
from tests.suites.applications.django_project import Project
from tests.suites.applications.python_docs import documentation
from tests.support import Request, Response

from .journey import Journey

SIGN_IN = """from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get())
print(client.cookies["sessionid"].value)"""
ADMIN_PAGES = ["", "jsi18n/", "auth/group/", "auth/group/add/"]


def mount_documentation(site):
    return site.directory("/", documentation()) + "index.html"


@functools.cache
def admin():
    """A running project, and the session of its superuser."""
    project = Project(Path(tempfile.mkdtemp()))
    session = project.python("manage.py", "shell", "-c", SIGN_IN).decode().strip()
    shutil.copy(project.folder / "db.sqlite3", project.folder / "pristine")
    atexit.register(shutil.rmtree, project.folder)
    atexit.register(project.serve().kill)
    return project, session


def mount_admin(site):
    """Relays to Django, signed in, and records what Django has accepted as "/accepted"."""
    project, session = admin()
    shutil.copy(project.folder / "pristine", project.folder / "db.sqlite3")

    def relay(request):
        headers = dict(request.headers)
        headers["Cookie"] = f"{headers.get('Cookie', '')}; sessionid={session}"
        django = http.client.HTTPConnection(urlsplit(project.url).netloc)
        django.request(request.method, request.path, request.body, headers)
        with django.getresponse() as reply:
            if request.method == "POST" and reply.status == 302:
                site.requests.append(
                    Request(
                        "GET", "/accepted", {"name": request.form["name"]}, request.headers, b""
                    )
                )
            kept = ("Content-Type", "Location", "Set-Cookie")
            headers = {name: reply.headers.get_all(name) for name in kept if name in reply.headers}
            return Response(reply.read(), reply.status, headers)

    for page in ADMIN_PAGES:
        site.route(f"/admin/{page}", relay)
    site.directory(
        "/static", Path(project.environment["PYTHONPATH"], "django/contrib/admin/static")
    )
    return site.url("/admin/")


DOCUMENTATION = Journey(
    "Python's documentation",
    mount_documentation,
    goal="Open the library reference's page on the datetime module",
    steps='click "Library Reference"; click "datetime — Basic date and time types"',
    solution=Solution(
        Screen("/index.html", Click("Library Reference")),
        Screen("/library/index.html", Click("datetime — Basic date and time types")),
        done="module supplies classes for manipulating dates",
    ),
    proof=("/library/datetime.html", {}),
)

ADMIN = Journey(
    "Django's admin",
    mount_admin,
    goal="Add a group of users with the supplied name",
    values={"name": "Reviewers"},
    steps='click "Groups"; click "Add group"; type {name} into "Name"; click "Save"',
    solution=Solution(
        Screen("Site administration", Click("Groups")),
        Screen("Select group to change", Click("Add group")),
        Screen("/group/add/", Type("Name", "Reviewers"), Click("Save")),
        done="was added successfully",
    ),
    proof=("/accepted", {"name": "Reviewers"}),
)
