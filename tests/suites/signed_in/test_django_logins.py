"""Each way of being signed in to Django's admin, judged by what its database then holds."""

import json
import uuid
from pathlib import Path

import pytest

from tests.guard.chromium import users_chromium
from tests.suites.applications.test_django_admin import PASSWORD, Project

SECRET = {"JEVBRIDGE_SECRET_ADMIN": PASSWORD, "JEVBRIDGE_SECRET_DOMAINS_ADMIN": "127.0.0.1"}
LOG_IN = """type "root" into "Username", type {ADMIN} into "Password", click "Log in"
expect "Site administration"
"""
ADD_GROUP = """go to "/admin/auth/group/add/", type {group} into "Name", click "Save"
expect "was added successfully"
"""


@pytest.fixture(scope="module")
def django(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("django"))
    with project.serve() as server:
        yield project
        server.kill()


def log_in(engine, django, **task):
    outcome = engine.run_task(django.url, LOG_IN, **task)
    assert outcome.status == "completed", outcome.reason


def add_group(engine, django, first="", **task):
    name = f"group-{uuid.uuid4().hex[:8]}"
    outcome = engine.run_task(django.url, first + ADD_GROUP, values={"group": name}, **task)
    assert outcome.status == "completed", outcome.reason
    groups = json.loads(django.python("manage.py", "dumpdata", "auth.group"))
    assert name in [each["fields"]["name"] for each in groups]
    assert PASSWORD not in str(outcome.raw) + Path(outcome.audit_log_path).read_text()


def test_by_secret(make_engine, django):
    add_group(make_engine(**SECRET), django, LOG_IN)


def test_by_saved_profile(make_engine, django):
    log_in(make_engine(**SECRET), django, profile="admin")
    add_group(make_engine(), django, profile="admin")


def test_by_storage_state(make_engine, django, tmp_path):
    log_in(make_engine(**SECRET), django, save_storage_state=tmp_path / "state.json")
    add_group(make_engine(), django, storage_state=tmp_path / "state.json")


def test_by_a_cookie_from_the_users_own_chromium(make_engine, django, home):
    with users_chromium(home / ".config/chromium") as browser:
        log_in(make_engine(JEVBRIDGE_CDP_URL=browser.url, **SECRET), django)
    engine = make_engine()
    wanted = {"origins": [django.url.removesuffix("/admin/")], "cookieNames": ["sessionid"]}
    add_group(engine, django, cookie_grant=engine.request("cookies.import", wanted)["grantId"])
