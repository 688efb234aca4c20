"""Three steps in one document, each checked by the server before the next appears."""

from tests.standin import Check, Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

STEPS = [
    kit.form(
        "/check",
        "<h2>Step 1: the project</h2>",
        kit.field("project", "Project name"),
        kit.field("owner", "Contact email", "email"),
        button="Next",
    ),
    kit.form(
        "/check",
        "<h2>Step 2: hosting</h2>",
        kit.select("region", "Region", "Americas", "Asia", "Europe"),
        kit.radios("size", "Size", "Small", "Medium", "Large"),
        button="Continue",
    ),
    kit.form(
        "/create",
        "<h2>Step 3: options</h2>",
        kit.checkbox("backups", "Nightly backups"),
        kit.checkbox("logs", "Keep access logs"),
        kit.field("label", "Cost centre"),
        button="Create project",
    ),
]

SCRIPT = """<script>
const steps = [...document.querySelectorAll("template")].map((step) => step.innerHTML);
const stage = document.getElementById("stage");
const body = new URLSearchParams();
stage.innerHTML = steps.shift();
stage.addEventListener("submit", async (event) => {
  event.preventDefault();
  for (const [name, value] of new FormData(event.target)) body.set(name, value);
  const url = event.target.action;
  stage.textContent = "Loading";
  const reply = await (await fetch(url, { method: "POST", body })).text();
  stage.innerHTML = steps.shift() ?? reply;
});
</script>"""


def mount(site):
    kit.serve(site, "/check", "ok", kit.API_SECONDS)
    kit.serve(site, "/create", "The project is ready", kit.API_SECONDS)
    templates = "".join(f"<template>{step}</template>" for step in STEPS)
    return kit.serve(
        site, "/", kit.document("New project", f'<div id="stage"></div>{templates}{SCRIPT}')
    )


JOURNEY = Journey(
    "wizard",
    mount,
    goal="Create a medium project in Europe with nightly backups",
    values={"project_name": "Orrery", "email": "ada@example.com", "account_code": "CC-1843"},
    steps="""type {project_name} into "Project name"; type {email} into "Contact email"
        click "Next"; select "Europe" in "Region"; check "Medium"; click "Continue"
        check "Nightly backups"; type {account_code} into "Cost centre"; click "Create project"
    """,
    solution=Solution(
        Screen(
            "Step 1",
            Type("Project name", "Orrery"),
            Type("Contact email", "ada@example.com"),
            Click("Next"),
        ),
        Screen("Step 2", Pick("Region", "Europe"), Check("Medium"), Click("Continue")),
        Screen(
            "Step 3",
            Check("Nightly backups"),
            Type("Cost centre", "CC-1843"),
            Click("Create project"),
        ),
        done="The project is ready",
    ),
    proof=(
        "/create",
        {
            "project": "Orrery",
            "owner": "ada@example.com",
            "region": "Europe",
            "size": "Medium",
            "backups": "on",
            "label": "CC-1843",
        },
    ),
)
