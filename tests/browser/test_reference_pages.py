"""The reference pages hold the library's own tables. UPDATE_DOCS=1 rewrites them."""

import itertools
import os
import re

import pytest

from tests.support import ROOT

UNITS = {"text": " bytes", "number": ""}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def grouped(rows, header, cells):
    groups = itertools.groupby(rows, lambda row: row["group"])
    return "\n".join(f"### {name}\n\n" + table(header, map(cells, each)) for name, each in groups)


def code(*names):
    return ", ".join(f"`{name}`" for name in names if name)


def prose(text):
    return re.sub(r"(\*\S*)", r"`\1`", text)


def limit(key):
    if "most" not in key:
        return ""
    least = f"{key['least']:,} to " if key["shape"] == "number" else ""
    # A flag that takes JSON is text, but its limit counts what that lists.
    shape = "list" if key.get("flag", "").endswith("JSON") else key["shape"]
    return f"{least}{key['most']:,}{UNITS.get(shape, ' items')}"


def keys(tables):
    return grouped(
        tables["task"],
        ["Key", "Flag", "Meaning", "Limit"],
        lambda key: [code(key["key"]), code(key["flag"]), prose(key["help"]), limit(key)],
    )


def verifiers(tables):
    rows = [
        [code(kind["type"]), code(*kind["required"]), code(*kind["optional"]), kind["passes"]]
        for kind in tables["verifiers"]
    ]
    return table(["`type`", "Needs", "May have", "Passes when"], rows)


def settings(tables):
    def cells(row):
        names = code(row["name"], *row["aliases"]) + ("" if row["dotenv"] else " †")
        return [names, row["default"], prose(row["help"])]

    return grouped(tables["settings"], ["Variable", "Default", "Meaning"], cells)


@pytest.mark.parametrize(
    ("page", "render"), [("tasks.md", keys), ("tasks.md", verifiers), ("settings.md", settings)]
)
def test_page_matches_the_table(engine, page, render):
    path = ROOT / "docs" / page
    start, end = f"<!-- generated: {render.__name__} -->\n", "<!-- end -->"
    before, rest = path.read_text().split(start)
    expected = f"{before}{start}\n{render(engine.request('describe'))}\n{rest[rest.index(end) :]}"
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(expected)
    assert path.read_text() == expected, "run this test with UPDATE_DOCS=1"


def test_the_table_lists_every_key_that_a_task_has(engine):
    folder = ROOT / "include/jevbridge/core/task"
    source = (folder / "task.hpp").read_text() + (folder / "emulation.hpp").read_text()
    described = r"BOOST_DESCRIBE_STRUCT\((?:Task|Emulation), \(\w*\),\s*\((.*?)\)"
    members = " ".join(re.findall(described, source, re.S))
    listed = {key["key"] for key in engine.request("describe")["task"]}
    assert listed == set(re.findall(r"\w+", members))
