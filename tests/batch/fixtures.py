import json
import subprocess

import pytest

from tests.support import clean_environment, program

FORM = """<title>New</title><form method=post action=/save><label>Full name <textarea name=name>
</textarea></label><label>Zip <input name=zip></label><button>Save</button></form>"""
GOAL = 'type {full_name} into "Full name"; type {zip} into "Zip"; click "Save"; expect "Saved"'


class Batches:
    """Runs `jevbridge batch` in `folder`, on a form whose server remembers what it was sent."""

    def __init__(self, site, home, folder):
        self.site, self.home, self.folder = site, home, folder
        self.url = site.page("/", FORM)
        site.page("/save", "Saved")
        self.task = ["--url", self.url, "--goal", GOAL]
        self.processes = []

    def write(self, name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(task) + "\n" for task in content)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def start(self, *arguments, **variables):
        self.processes.append(
            subprocess.Popen(
                [program("jevbridge"), "batch", *map(str, arguments), "--json"],
                env=clean_environment(self.home, **variables),
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        return self.processes[-1]

    def finish(self, process):
        """The exit code, and the outcomes by line; an error of the whole batch is at line 0."""
        outcomes = [json.loads(line) for line in process.communicate(timeout=180)[0].splitlines()]
        by_line = {outcome.get("line", 0): outcome for outcome in outcomes}
        assert len(by_line) == len(outcomes)
        return process.returncode, dict(sorted(by_line.items()))

    def run(self, *arguments, **variables):
        return self.finish(self.start(*arguments, **variables))

    def saved(self):
        return sorted((each.form["name"], each.form["zip"]) for each in self.site.received("/save"))


@pytest.fixture
def batches(site, home, tmp_path):
    runner = Batches(site, home, tmp_path)
    yield runner
    for process in runner.processes:
        process.kill()
