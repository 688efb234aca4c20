"""A form in a modal dialog, with a custom dropdown, saved without leaving the page."""

from tests.standin import Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

SCRIPT = """<script>
const dialog = document.querySelector("dialog");
dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  const reply = await (await fetch("/tasks", { method: "POST", body })).text();
  dialog.close();
  document.querySelector("[role=status]").textContent = reply;
});
</script>"""


def mount(site):
    details = kit.form(
        "/tasks",
        "<h2>Describe the task</h2>",
        kit.dropdown("priority", "Priority", "Normal", "Low", "High", "Urgent"),
        kit.field("summary", "Summary"),
        kit.textarea("details", "Details"),
        kit.select("owner", "Assignee", "Nobody", "Ada", "Grace", "Mary"),
        button="Create",
    )
    tasks = "".join(f'<li><a href="/task/{n}">Task {n}: tidy module {n}</a>' for n in range(30))
    board = f"""<button onclick="dialog.showModal()">New task</button><p role="status"></p>
<ul>{tasks}</ul><dialog>{details}</dialog>{SCRIPT}"""
    kit.serve(site, "/tasks", "Task 30 is created", kit.API_SECONDS)
    return kit.serve(site, "/", kit.document("Team board", board))


JOURNEY = Journey(
    "tracker",
    mount,
    goal="Create a high priority task for Grace",
    values={"title": "Export fails", "description": "The export stops at 1,000 rows."},
    steps="""click "New task"; select "High" in "Priority"; type {title} into "Summary"
        type {description} into "Details"; select "Grace" in "Assignee"; click "Create"
    """,
    solution=Solution(
        Screen("Team board", Click("New task")),
        Screen(
            "Describe the task",
            Pick("Priority", "High"),
            Type("Summary", "Export fails"),
            Type("Details", "The export stops at 1,000 rows."),
            Pick("Assignee", "Grace"),
            Click("Create"),
        ),
        done="Task 30 is created",
    ),
    proof=(
        "/tasks",
        {
            "priority": "High",
            "summary": "Export fails",
            "details": "The export stops at 1,000 rows.",
            "owner": "Grace",
        },
    ),
)
