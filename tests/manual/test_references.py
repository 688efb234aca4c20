"""What the manual points at exists: pages, headings, files, flags and variables."""

import re
import subprocess

import pytest

from tests.support import ROOT, program

from .pages import PAGES, flags_in, prose

MISSPELT_ON_PURPOSE = "JEVBRIDGE_ALLOWED_DOMAIN"
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors_of(page):
    anchors = []
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchors.append(f"{anchor}-1" if anchor in anchors else anchor)
    return anchors


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@each_page
def test_rows_fit_their_tables(page):
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.M):
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}) == 1, table


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")}


def test_paths_in_the_checkout_exist():
    text = "\n".join(map(prose, PAGES))
    paths = re.findall(r"`((?:src|include|tests|examples|bindings|capi|\.ci)/[a-z0-9_./]*)`", text)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_variables_exist(engine):
    rows = engine.request("describe")["settings"]
    known = {name for row in rows for name in [row["name"], *row["aliases"]]}
    known |= {*re.findall(r"JEVBRIDGE_\w+", (ROOT / "dev").read_text()), "JEVBRIDGE_LIBRARY"}
    text = "\n".join(map(prose, PAGES)).replace("BUJB_", "JEVBRIDGE_")
    assert set(re.findall(r"`(JEVBRIDGE_\w+)[`=]", text)) - known == {MISSPELT_ON_PURPOSE}


def test_flags_exist(cli):
    commands = re.findall(r"^  ([a-z]+)  ", cli("help").stdout, re.M)
    usage = [cli("help", command).stdout for command in commands]
    usage.append(subprocess.check_output([program("jevbridge-mcp"), "--help"], text=True))
    # The other pages are about the tools of a checkout.
    pages = [page for page in PAGES if page.stem not in ("development", "performance", "embedding")]
    named = {flag for page in pages for flag in re.findall(r"`(--[a-z-]+)", prose(page))}
    assert named - flags_in("\n".join(usage)) - {"--help"} == set()
