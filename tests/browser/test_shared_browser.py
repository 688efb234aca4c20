"""Tabs in a browser that someone else runs."""

import json
import os
import shutil
import subprocess
import urllib.request
from pathlib import Path

import pytest

from tests.browser.hands import Hands
from tests.support.processes import eventually


@pytest.fixture
def their_browser(tmp_path, site):
    """The address of a running Chromium that shows one page of its owner's."""
    executable = os.getenv("JEVBRIDGE_CHROME_EXECUTABLE") or shutil.which("chromium")
    flags = "--headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking"
    command = [executable or "google-chrome", *flags.split(), "--remote-debugging-port=0"]
    command += [f"--user-data-dir={tmp_path}/profile", site.url("/theirs")]
    port_file = tmp_path / "profile/DevToolsActivePort"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            site.wait_for("/theirs")
            assert eventually(lambda: port_file.exists() and port_file.read_text())
            yield f"http://127.0.0.1:{port_file.read_text().split()[0]}"
        finally:
            browser.terminate()


def open_urls(address):
    with urllib.request.urlopen(f"{address}/json/list") as answer:
        return sorted(target["url"] for target in json.load(answer) if target["type"] == "page")


def test_sessions_keep_to_their_own_tabs(their_browser, make_engine, site, tmp_path):
    site.page("/popup", "<a href=/file>Get</a>")
    site.page("/file", "data", headers={"Content-Disposition": "attachment; filename=a.txt"})
    url = site.page("/", "<a href=/popup target=_blank>Open</a>")
    engine = make_engine(JEVBRIDGE_CDP_URL=their_browser)
    with engine.open(url, download_dir=str(tmp_path / "ours")) as first, engine.open(url) as second:
        page = Hands(first)
        assert [tab.url for tab in page.do("click", "Open").tabs] == [url, site.url("/popup")]
        assert [Path(file.path).read_text() for file in page.do("click", "Get").downloads] == [
            "data"
        ]

        request = urllib.request.Request(
            f"{their_browser}/json/new?{site.url('/later')}", method="PUT"
        )
        urllib.request.urlopen(request).close()
        site.wait_for("/later")
        assert [tab.url for tab in second.observe().tabs] == [url]
    theirs = [site.url("/later"), site.url("/theirs")]
    assert eventually(lambda: open_urls(their_browser) == theirs)
