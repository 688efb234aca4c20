"""The manual's pages, and the fenced examples in them."""

import re
from dataclasses import dataclass
from pathlib import Path

from tests.support import ROOT

PATTERNS = ["README.md", "docs/*.md", "bindings/*/README.md", "examples/hosts/SKILL.md"]
PAGES = [path for pattern in PATTERNS for path in sorted(ROOT.glob(pattern))]
FENCE = re.compile(r"^```(\w*).*\n((?s:.*?))^```$", re.M)


@dataclass
class Example:
    page: Path
    line: int
    language: str
    code: str

    def __str__(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"


def examples(*languages):
    """Those in these languages, or else all."""
    return [
        Example(page, found.string.count("\n", 0, found.start()) + 1, found[1], found[2])
        for page in PAGES
        for found in FENCE.finditer(page.read_text())
        if not languages or found[1] in languages
    ]


def prose(page):
    return FENCE.sub("", page.read_text())


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))
