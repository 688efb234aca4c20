"""Serves MiniWoB++ episodes, and plays one through the public session API."""

import subprocess
import sys

from tests.support import Site
from tests.support.npm import CACHE

PACKAGE = "miniwob==1.1.0"

# Starts the episode, hides its clock and score, and tells the server its goal and first reward.
START = """<script>
addEventListener("load", () => {
  const end = core.endEpisode;
  core.endEpisode = (...reasons) => {
    end(...reasons);
    core.endEpisode = () => {};
    core.cover_div.onclick = null;
    fetch("/reward?raw=" + WOB_RAW_REWARD_GLOBAL);
  };
  Math.seedrandom(SEED);
  core.EPISODE_MAX_TIME = 1000000;
  core.startEpisodeReal();
  core.hideDisplay();
  core.clearTimer();
  // An icon in a goal is spelled out, since the goal must be text.
  for (const icon of document.querySelectorAll("#query .ui-icon")) {
    icon.replaceWith(`"${icon.classList[1].replace("ui-icon-", "")}"`);
  }
  const goal = core.getUtterance();
  document.getElementById("query").textContent = "";
  fetch("/goal?text=" + encodeURIComponent(goal.utterance ?? goal));
});
</script>"""


def installed_pages():
    folder = CACHE / "suites" / PACKAGE
    if not (folder / "miniwob").exists():
        flags = ["-q", "--disable-pip-version-check", "--no-deps", "--target", folder]
        subprocess.run([sys.executable, "-m", "pip", "install", *flags, PACKAGE], check=True)
    return folder / "miniwob/html"


class Arcade(Site):
    def __init__(self, html):
        super().__init__()
        self.html = html
        self.directory("/", html)
        self.page("/blank.html", "<p>Blank")

    def open(self, engine, session, task, seed):
        """Starts an episode in the session, and gives its goal."""
        self.requests.clear()
        name = f"{task}-{seed}"
        script = START.replace("SEED", str(seed))
        source = (self.html / "miniwob" / f"{task}.html").read_text(encoding="utf-8")
        url = self.page(f"/miniwob/{name}.html", source + script)
        engine.request("session.open", {"sessionId": session.id, "url": url})
        return self.wait_for("/goal").query["text"]

    def start(self, engine, session, task, seed):
        return Player(session, self.open(engine, session, task, seed))

    def reward(self):
        return float(self.wait_for("/reward", timeout=5).query["raw"])


class Player:
    """All that a solver has: the goal, our snapshot, and actions on the controls it offers."""

    def __init__(self, session, goal):
        self.session = session
        self.goal = goal
        self.page = session.observe()

    def all(self, role=None, name=None, having=lambda _: True):
        """The offered controls of a role that go by `name`, in reading order."""
        return [
            control
            for control in self.page.controls
            if role in (None, control.role)
            and (name is None or name in (control.name, *control.aliases))
            and not control.covered_by
            and having(control)
        ]

    def one(self, role=None, name=None, having=lambda _: True):
        found = self.all(role, name, having)
        offered = [(control.role, control.name) for control in self.page.controls]
        assert found, f"no {role or 'control'} {name!r} for {self.goal!r} among {offered}"
        return found[0]

    def do(self, operation, control=None, **options):
        target = {"ref": control.ref} if control else {}
        # Sending and deleting are what some goals ask for.
        result = self.session.act(operation, **target, **options, on_approval=lambda _: True)
        assert result.result == "done", f"{operation} for {self.goal!r}: {result.detail}"
        self.page = self.session.observe()

    def click(self, name, role=None):
        self.do("click", self.one(role, name))

    def type(self, control, text):
        self.do("type", control, text=text)

    def submit(self):
        self.click("Submit")
