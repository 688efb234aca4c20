"""Each feature on a small and a large input, through each interface that has it."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from tests.embedding.languages import build_node, play
from tests.support import Response, program

from . import mcp
from .rig import WORKERS, Worker, WorkerError, attempt
from .scale import COUNTER, words
from .table import Table, interleaved

ROUNDS = 1
DONE = "completed"
PROFILE = """<title>Profile</title><form method=post action=/save>
<label>Display name <input name=name value=Ada></label> <button>Save</button></form>"""
NOISY = """<script>for (let n = 0; n < {0}; n++) {{
  console.error("Fault", {{n}}); fetch("/missing?" + n).then((answer) => answer.text());
}}</script><button>Done</button>"""
ORDER = {"order": {"type": "string"}, "total": {"type": "number"}}
ORDERS = {"type": "array", "items": {"type": "object", "properties": ORDER}}


def orders(count):
    row = "<tr><td>A-{0}<td>Customer {0}<td>${0}.50<td><a href=/{0}>Open</a>"
    head = "<caption>Orders</caption><tr><th>Order<th>Customer<th>Total<th>Link"
    return f"<p>Balance: $12.00</p><table>{head}{''.join(map(row.format, range(count)))}</table>"


class Interface:
    """`ms` adds up the time of its calls. An answer must hold the text that shows its work."""

    ms = 0

    def timed(self, wanted, call, *arguments, **options):
        started = time.perf_counter()
        answer = call(*arguments, **options)
        self.ms += (time.perf_counter() - started) * 1000
        return self.checked(wanted, answer)

    def checked(self, wanted, answer):
        if wanted not in json.dumps(answer):
            raise WorkerError(f"{wanted} is not in {answer}")
        return answer


class Python(Interface):
    def __init__(self, rig):
        self.engine = rig.engine()

    def task(self, wanted, **task):
        return self.timed(wanted, lambda: self.engine.run_task(**task).raw)

    def request(self, wanted, method, **params):
        return self.timed(wanted, self.engine.request, method, params)

    def ask(self, url, wanted, name, **params):
        session = self.request("sessionId", "session.open", url=url)["sessionId"]
        self.ms = 0
        self.request(wanted, f"session.{name}", sessionId=session, **params)
        taken = self.ms
        self.request("closed", "session.close", sessionId=session)
        self.ms = taken


class Node(Python):
    def __init__(self, rig):
        build_node()
        self.worker = rig.closing(Worker(["node", WORKERS / "binding.mjs"], rig.environment()))

    def _call(self, wanted, name, arguments):
        reply = self.worker.call(name, **arguments)
        self.ms += reply["ms"]
        return self.checked(wanted, reply["result"])

    def task(self, wanted, **task):
        return self._call(wanted, "task", task)

    def request(self, wanted, method, **params):
        return self._call(wanted, "request", {"method": method, "params": params})


class Mcp(Interface):
    def __init__(self, rig):
        self.server = rig.closing(mcp.start(rig, "jevbridge"))

    def call(self, wanted, tool, **arguments):
        call = {"name": f"browser_{tool}", "arguments": arguments}
        return self.timed(wanted, self.server.request, "tools/call", call)

    def task(self, wanted, url, **task):
        self.call("browser_open ok", "open", url=url)
        result = self.call('"status": "done"', "run", maxSteps=60, **task)["structuredContent"]
        if wanted != DONE:
            path = result.get("dataPath")
            self.checked(wanted, Path(path).read_text() if path else result["data"])

    def ask(self, url, wanted, name, **params):
        self.call("", "close")  # Or the session would also list what its earlier pages did.
        self.call("browser_open ok", "open", url=url)
        self.ms = 0
        self.call("pdf" if name == "pdf" else wanted, name.replace("requests", "network"), **params)


class Cli(Interface):
    def __init__(self, rig):
        self.home, self.environment = rig.home, rig.environment()

    def _run(self, *arguments, given=""):
        command = [program("jevbridge"), *arguments]
        options = {"env": self.environment, "cwd": self.home, "capture_output": True, "text": True}
        done = subprocess.run(command, input=given, check=False, **options)
        if done.returncode:
            raise WorkerError(done.stderr + done.stdout)
        return done.stdout

    def run(self, wanted, *arguments):
        self.timed(wanted, self._run, *arguments)

    def task(self, wanted, **task):
        self.timed(wanted, self._run, "run", "--json", "--task", "-", given=json.dumps(task))


class Driver(Interface):
    """Its tasks have only a URL, a goal and values, and it tells only how they ended."""

    def __init__(self, rig, language):
        self.home, self.language = rig.home, language

    def task(self, _wanted, url, goal, values=None):
        # The first starts the browser.
        idle = {"url": url + "/idle", "goal": 'expect "ok"', "values": {}}
        tasks = [idle, {"url": url, "goal": goal, "values": values or {}}]
        entries = [{"caller": "waits", "tasks": [task]} for task in tasks]
        ending, self.ms = play(self.language, entries, self.home)[1]
        self.checked(DONE, ending)


class Features:
    """Each method uses one feature at one size, through the interface `by`."""

    def __init__(self, rig):
        self.home, self.site = rig.home, rig.site()
        self.site.page("/save", "Saved")
        self.site.route("/missing", lambda _: Response("Not here", 404))
        self.engine = rig.engine()

    def page(self, html):
        return self.site.page("/page", html)

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.home))

    def plain(self, by, size):
        by.task(DONE, url=self.page(PROFILE + orders(size)), goal="Change the display name to Tess")

    def form(self, by, size):
        fields = "".join(f"<p><label>{word} <input name={word}></label>" for word in words(size))
        url = self.page(f"<form method=post action=/save>{fields}<button>Save</button></form>")
        goal = 'fill in the form; click "Save"; expect "Saved"'
        by.task(DONE, url=url, goal=goal, values=dict.fromkeys(words(size), "x"))

    def value(self, by, size):
        by.task("$12.00", url=self.page(orders(size)), goal='read "Balance" as {balance}')

    def table(self, by, size):
        by.task(f"A-{size - 1}", url=self.page(orders(size)), goal="read the table as {orders}")

    def csv(self, by, size):
        path, goal = self.folder() / "orders.csv", "read the table as {orders}"
        by.run(DONE, "run", "--url", self.page(orders(size)), "--goal", goal, "--csv", path)
        by.checked(f"A-{size - 1}", path.read_text())

    def extract(self, by, size):
        schema = {"type": "object", "properties": {"orders": ORDERS}}
        url = self.page(orders(size))
        by.task(f"{size - 1}.5", url=url, goal='expect "Balance"', extract=schema)

    def steps_file(self, folder, name, size):
        steps = [f"url: {self.page(COUNTER)}", *['click "More"'] * size, f'expect "{size}"']
        path = folder / f"{name}.steps"
        path.write_text("\n".join(steps))
        return str(path)

    def steps(self, by, size):
        by.task(DONE, stepsFile=self.steps_file(self.folder(), "count", size))

    def test(self, by, size):
        folder = self.folder()
        for number in range(size):
            self.steps_file(folder, number, 2)
        by.run(DONE, "test", folder, "--json")

    def batch(self, by, size):
        path = self.folder() / "names.csv"
        path.write_text("\n".join(["Display name", *words(size)]))
        url, goal = self.page(PROFILE), 'fill in the form; click "Save"; expect "Saved"'
        self.site.requests.clear()
        if isinstance(by, Cli):
            by.run(DONE, "batch", path, "--json", "--url", url, "--goal", goal)
        else:
            by.request(DONE, "batch", file=str(path), task={"url": url, "goal": goal})
        by.checked(f"[{size}]", [len(self.site.received("/save"))])

    def report(self, by, size):
        log = self.home / f"{size}.jsonl"
        if not log.exists():
            outcome = self.engine.run_task(stepsFile=self.steps_file(self.folder(), "count", size))
            log.write_text(Path(outcome.audit_log_path).read_text())
        if isinstance(by, Cli):
            path = self.folder() / "run.html"
            by.run("", "report", log, "--output", path)
            by.checked("More", path.read_text())
        else:
            by.request("More", "report", path=str(log))

    def problems(self, by, size):
        url = self.page(NOISY.format(size))
        if isinstance(by, Mcp):
            by.call("Fault", "open", url=url)
        else:
            by.task("Fault", url=url, goal='expect "Done"')

    def requests(self, by, size):
        by.ask(self.page(NOISY.format(size)), "/missing", "requests")

    def console(self, by, size):
        by.ask(self.page(NOISY.format(size)), "Fault", "console")

    def screenshot(self, by, size):
        by.ask(self.page(orders(size)), "image/", "screenshot", fullPage=True)

    def pdf(self, by, size):
        by.ask(self.page(orders(size)), "application/pdf", "pdf")


BINDINGS = ("Python", "Node")
SESSIONS = (*BINDINGS, "MCP")
TASKS = (*SESSIONS, "CLI")
ALL = (*TASKS, "C++", "Rust")
# By feature: its method, what its sizes count, those sizes, and the interfaces that have it.
ROWS = {
    "plain words": (Features.plain, "rows", (10, 1000), ALL),
    "a form": (Features.form, "fields", (5, 50), ALL),
    "read a value": (Features.value, "rows", (10, 1000), TASKS),
    "read a table": (Features.table, "rows", (10, 1000), ALL),
    "the same as CSV": (Features.csv, "rows", (10, 1000), ["CLI"]),
    "extract": (Features.extract, "rows", (10, 1000), TASKS),
    "a file of steps": (Features.steps, "clicks", (2, 100), (*BINDINGS, "CLI")),
    "test": (Features.test, "files", (2, 20), ["CLI"]),
    "a batch": (Features.batch, "rows", (2, 20), (*BINDINGS, "CLI")),
    "a report": (Features.report, "clicks", (2, 100), (*BINDINGS, "CLI")),
    "problems": (Features.problems, "faults", (2, 200), TASKS),
    "requests": (Features.requests, "faults", (2, 200), SESSIONS),
    "console": (Features.console, "faults", (2, 200), SESSIONS),
    "a whole-page screenshot": (Features.screenshot, "rows", (10, 300), SESSIONS),
    "a PDF": (Features.pdf, "rows", (10, 300), SESSIONS),
}


def time_of(use, features, by, size):
    time.sleep(0.15)  # The last interface's engine is making its next context.
    by.ms = 0
    use(features, by, size)
    return by.ms


def measure(rig, rounds):
    features = Features(rig)
    interfaces = {"Python": Python(rig), "Node": Node(rig), "MCP": Mcp(rig), "CLI": Cli(rig)}
    for by in interfaces.values():
        features.value(by, 1)
    interfaces |= {"C++": Driver(rig, "cpp"), "Rust": Driver(rig, "rust")}
    note = (
        "A task includes its page load. The CLI also starts a browser, MCP keeps its tab, and C++"
        " and Rust have no time to make a context ahead. Requests, the console, screenshots and"
        " PDFs are of an open page."
    )
    table = Table("Features, by interface", "ms", list(interfaces), note, is_charted=False)
    for feature, (use, unit, sizes, names) in ROWS.items():
        for size in sizes if rig.only in feature else ():
            row = f"{feature}, {size:,} {unit}"
            for name in interleaved(names, rounds):
                taken = attempt(f"{row}, {name}", time_of, use, features, interfaces[name], size)
                table.add(row, name, taken)
    return [table]
