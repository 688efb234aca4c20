"""Four fills, a select, a checkbox, a radio button and a submit, with no model and no delay."""

import itertools
import subprocess

from tests.sites import kit
from tests.support import program

from .rig import AgentBrowser, WorkerError, attempt, completed
from .table import Table, interleaved, milliseconds

ROUNDS = 5
WARM_RUNS_PER_ROUND = 3

TEXTS = {
    "Name": "Ada Lovelace",
    "Email": "ada@example.com",
    "Phone": "0205550143",
    "City": "London",
}
EXPECTED = {label.lower(): text for label, text in TEXTS.items()}
EXPECTED |= {"country": "Ireland", "reminders": "on", "plan": "Team"}

PAGE = (
    "<!doctype html><title>Profile</title>"
    + kit.form(
        "/save",
        *(kit.field(label.lower(), label) for label in TEXTS),
        kit.select("country", "Country", "France", "Ireland", "Spain"),
        kit.checkbox("reminders", "Reminders"),
        kit.radios("plan", "Plan", "Solo", "Team"),
        button="Save",
    )
    + """<script>document.forms[0].onsubmit = async (event) => {
      event.preventDefault();
      const body = new URLSearchParams(new FormData(event.target));
      await fetch("/save", { method: "POST", body });
      document.body.insertAdjacentHTML("beforeend", "<p id=saved>Profile saved</p>");
    }</script>"""
)

GOAL = "".join(f'type "{text}" into "{label}"\n' for label, text in TEXTS.items())
GOAL += 'select "Ireland" in "Country"; check "Reminders"; check "Team"; click "Save"\n'
GOAL += 'expect "Profile saved"'

# The peers are given selectors, their fastest way, where jevbridge finds controls by their names.
SCRIPT = [
    *(["fill", f"#{label.lower()}", text] for label, text in TEXTS.items()),
    ["select", "#country", "Ireland"],
    ["check", "[name=reminders]"],
    ["check", "[value=Team]"],
    ["click", "button"],
    ["wait", "#saved"],
]


def warm_jevbridge(rig):
    engine = rig.engine()
    session = engine.open(rig.site().page("/", "<p>Idle"))
    visits = itertools.count()

    def run(url):
        engine.open(f"{url}?visit={next(visits)}", session_id=session.id)
        return milliseconds(lambda: completed(session.run_task(GOAL)))

    return run


def fresh_jevbridge(rig):
    engine = rig.engine()

    def run(url):
        with engine.open(url) as session:
            return milliseconds(lambda: completed(session.run_task(GOAL)))

    return run


def warm_worker(rig, name):
    worker = rig.node_worker(name)
    worker.call("launch")

    def run(url):
        worker.call("open", url=url)
        return worker.call("run", script=SCRIPT)["ms"]

    return run


def warm_agent_browser(rig):
    browser = rig.agent_browser()

    def run(url):
        browser(["open", url])
        return milliseconds(browser, *SCRIPT)

    return run


def cold_jevbridge(rig, url):
    command = [program("jevbridge"), "run", "--json", "--url", url, "--goal", GOAL]
    finished = subprocess.run(
        command, env=rig.environment(), cwd=rig.home, capture_output=True, text=True, check=False
    )
    if finished.returncode:
        raise WorkerError(finished.stdout)


def cold_worker(rig, url, name):
    worker = rig.node_worker(name)
    worker.call("launch")
    worker.call("open", url=url)
    worker.call("run", script=SCRIPT)
    worker.close()


def cold_agent_browser(rig, url):
    AgentBrowser(rig)(["open", url], *SCRIPT, ["close"])


def judged(site, name, run, page=PAGE):
    """The time, if the server received the form once and complete."""
    site.requests.clear()
    time = attempt(name, run, site.page("/", page))
    return time if [each.form for each in site.received("/save")] == [EXPECTED] else None


def measure(rig, rounds):
    site = rig.site()
    cold = {
        "jevbridge": lambda url: milliseconds(cold_jevbridge, rig, url),
        "agent-browser": lambda url: milliseconds(cold_agent_browser, rig, url),
        "Playwright": lambda url: milliseconds(cold_worker, rig, url, "playwright"),
        "raw CDP": lambda url: milliseconds(cold_worker, rig, url, "raw_cdp"),
    }
    cold_table = Table(
        "Eight-step form, cold", "ms", list(cold), "From starting the program until it has exited."
    )
    for name in interleaved(rig.chosen(cold), rounds):
        cold_table.add("form", name, judged(site, name, cold[name]))

    starters = {
        "jevbridge": lambda: warm_jevbridge(rig),
        "jevbridge, fresh context": lambda: fresh_jevbridge(rig),
        "agent-browser": lambda: warm_agent_browser(rig),
        "Playwright": lambda: warm_worker(rig, "playwright"),
        "raw CDP": lambda: warm_worker(rig, "raw_cdp"),
    }
    warm = {name: start() for name, start in rig.chosen(starters).items()}
    warm_table = Table(
        "Eight-step form, warm",
        "ms",
        list(starters),
        "From a loaded page until the confirmation is seen, in a tab that is kept. The peers get "
        "CSS selectors and take no snapshot; agent-browser runs one batch. Raw CDP is a floor: it "
        "checks nothing.",
    )
    for name, run in warm.items():
        judged(site, name, run)
    for name in interleaved(warm, rounds * WARM_RUNS_PER_ROUND):
        warm_table.add("form", name, judged(site, name, warm[name]))
    return [warm_table, cold_table]
