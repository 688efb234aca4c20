"""Django's admin, judged by its own database."""

import uuid

import pytest

from .django_project import PASSWORD, Project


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
    risks = ["account", "write"]
    outcome = engine.run_task(url=project.url, goal=goal, values=values, allow_risky=risks)
    assert outcome.status == "completed", outcome.reason
    [user] = project.users(name)
    saved = [user[key] for key in ("first_name", "email", "is_staff", "is_superuser", "groups")]
    assert saved == ["Ada", "ada@example.org", True, False, [1]]
