"""Code editors and segmented dates, judged by the value that each library reports."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.suites.widgets.test_widgets import FRAME
from tests.support import npm_install

FIELDS = Path(__file__).parent / "fields"
EDITORS = (
    *("monaco-editor@0.54.0", "ace-builds@1.43.3", "codemirror@5.65.20", "esbuild@0.25.10"),
    *("@codemirror/view@6.38.6", "@codemirror/commands@6.9.0", "@codemirror/autocomplete@6.19.0"),
)
DATES = (
    *("react@18.3.1", "react-dom@18.3.1", "react-aria-components@1.13.0", "esbuild@0.25.10"),
    *("@mui/x-date-pickers@8.14.0", "@mui/material@5.18.0", "dayjs@1.11.18"),
    *("@emotion/react@11.14.0", "@emotion/styled@11.14.1"),
)
OLD = "".join(f"stale({line});\n" for line in range(400))
CODE = 'if (fresh) {\n    list = [1, (2)];\n\n\tsay("é");\n}\n' * 30 + "  open({"


def serve(site, name, packages):
    modules = npm_install(*packages) / "node_modules"
    site.directory("/lib", modules)
    source = FIELDS / name
    if source.suffix == ".html":
        html = source.read_text(encoding="utf-8")
    else:
        bundle = modules / f"{source.stem}.bundle.js"
        command = [modules / ".bin/esbuild", source, "--bundle", f"--outfile={bundle}"]
        subprocess.run(command, check=True, env=os.environ | {"NODE_PATH": str(modules)})
        html = f"<div id=host></div><script src=/lib/{bundle.name}></script>"
    return site.page("/", FRAME.format(f"<script>OLD = {json.dumps(OLD)}</script>{html}"))


def reported(engine, site, url, steps, **task):
    outcome = engine.run_task(
        allow_risky=["write"], url=url, goal=steps + '\nclick "Report", expect "Reported"', **task
    )
    assert outcome.status == "completed", outcome.reason
    return site.received("/value")[-1].json


@pytest.mark.parametrize(
    "page", ["monaco.html", "monaco.html?context", "codemirror5.html", "codemirror6.js", "ace.html"]
)
def test_an_editor_holds_exactly_what_was_typed(engine, site, page):
    name, mark, query = page.partition("?")
    url = serve(site, name, EDITORS) + mark + query
    steps = 'type {code} into "Script", expect "Script" to be {code}, expect no "fresh"'
    assert reported(engine, site, url, steps, values={"code": CODE}) == CODE
    assert reported(engine, site, url, 'clear "Script", click "Script", type "f(1)"') == "f(1)"


@pytest.mark.parametrize("library", ["react_aria.js", "mui_x.js"])
def test_segments_take_a_whole_date_or_time(engine, site, library):
    steps = 'set "Due" to "31 March 2027", type "00:05" into "Alarm", type "14:30" into "Alarm"'
    values = {"Due": "2027-03-31", "Alarm": "14:30:00"}
    if library == "react_aria.js":
        steps += """, type "2027-01-02" into "Beginn", set "Start Date" to "2027-05-01",
            set "End Date" to "2027-05-09" """
        values |= {"Beginn": "2027-01-02", "Trip": "2027-05-01 2027-05-09"}
    assert reported(engine, site, serve(site, library, DATES), steps) == values
