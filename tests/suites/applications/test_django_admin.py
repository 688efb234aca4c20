"""Django's admin, judged by its own database."""

import json
import os
import socket
import subprocess
import sys
import time
import uuid

import pytest

from tests.support import CACHE

DJANGO = "django==4.2.16"
PASSWORD = "correct-horse-battery"


class Project:
    def __init__(self, folder):
        self.folder = folder
        packages = CACHE / "suites" / DJANGO
        if not packages.exists():
            install = [sys.executable, "-m", "pip", "install", "-q", "--target", packages, DJANGO]
            subprocess.run(install, check=True)
        self.environment = os.environ | {
            "PYTHONPATH": str(packages),
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
        }
        self.python("-m", "django", "startproject", "shop", ".")
        self.python("manage.py", "migrate")
        self.python("manage.py", "createsuperuser", "--noinput", "--username=root", "--email=root@example.org")
        self.python("manage.py", "shell", "-c", "from django.contrib.auth.models import Group; Group(name='Editors').save()")

    def python(self, *arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment)

    def serve(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/admin/"
        command = [sys.executable, "manage.py", "runserver", "--noreload", f"127.0.0.1:{port}"]
        server = subprocess.Popen(command, cwd=self.folder, env=self.environment)
        while server.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    return server
            time.sleep(0.1)
        raise RuntimeError("Django's server did not start")

    def users(self, name):
        records = json.loads(self.python("manage.py", "dumpdata", "auth.user"))
        return [record["fields"] for record in records if record["fields"]["username"] == name]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("django"))
    with project.serve() as server:
        yield project
        server.kill()


def test_add_a_user_and_edit_it(engine, project):
    name = f"ada-{uuid.uuid4().hex[:8]}"
    goal = """
    type "root" into "Username", type {password} into "Password", click "Log in"
    click "Add" near "Users"
    type {name} into "Username"
    type {new_password} into "Password" and {new_password} into "Password confirmation"
    click "Save", expect "was added successfully"
    go to "/admin/auth/user/", type {name} into "Search", press Enter, click {name}
    fill in the form
    select "Editors" in "Available groups", click "Choose" near "Groups"
    click "Save", expect "was changed successfully"
    """
    values = {"name": name, "password": PASSWORD, "new_password": "staple-of-the-day"}
    values |= {"first_name": "Ada", "email": "ada@example.org", "staff_status": "true"}
    outcome = engine.run_task(url=project.url, goal=goal, values=values, allow_risky=["account"])
    assert outcome.status == "completed", outcome.reason
    [user] = project.users(name)
    saved = [user[key] for key in ("first_name", "email", "is_staff", "is_superuser", "groups")]
    assert saved == ["Ada", "ada@example.org", True, False, [1]]
