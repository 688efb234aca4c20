"""A Chromium that the test starts itself, as a user would have."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import urllib.request

from tests.support import clean_environment
from tests.support.processes import eventually

FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--password-store=basic",
    "--remote-debugging-port=0",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


class UsersChromium:
    def __init__(self, port, socket_path=""):
        self.port = int(port)
        self.url = f"http://127.0.0.1:{port}"
        self.socket_url = f"ws://127.0.0.1:{port}{socket_path}"

    def call(self, path, method="GET"):
        request = urllib.request.Request(self.url + path, method=method)
        with urllib.request.urlopen(request) as response:
            return response.read()

    def tabs(self):
        """Their URLs, by id."""
        targets = json.loads(self.call("/json/list"))
        return {each["id"]: each["url"] for each in targets if each["type"] == "page"}

    def open(self, url):
        return json.loads(self.call(f"/json/new?{url}", "PUT"))["id"]


@contextlib.contextmanager
def users_chromium(folder, url="about:blank"):
    """Runs it on the user data `folder`, and closes it in good order."""
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    program = os.environ.get("JEVBRIDGE_CHROME_EXECUTABLE") or next(found)
    announcement = folder / "DevToolsActivePort"
    announcement.unlink(missing_ok=True)
    process = subprocess.Popen(
        [program, *FLAGS, f"--user-data-dir={folder}", url],
        env=clean_environment(folder.parent),
        stderr=subprocess.DEVNULL,
    )
    try:
        assert eventually(lambda: announcement.exists() and "\n" in announcement.read_text())
        yield UsersChromium(*announcement.read_text().split())
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(30)
