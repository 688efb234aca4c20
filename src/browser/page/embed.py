"""Bundles the page scripts into C++ constants, so that building needs no Node.

Usage: embed.py OUTPUT.cpp DEPFILE NAME=ENTRY.js...

A bundle is its modules in dependency order, each in a scope of its own. Modules may use
`import { a, b } from "./x.js"` and `export` before a declaration, and may not form a cycle.
"""

import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^import\s*(\{[^}]*\})\s*from\s*"([^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)
OTHER_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
COMMENT_LINES = re.compile(r"^[ \t]*(?://[^\n]*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
INDENTATION = re.compile(r"^\s+", re.MULTILINE)


class Bundle:
    def __init__(self, entry: Path) -> None:
        self.modules: dict[Path, str] = {}
        self.parts: list[str] = []
        self.add(entry.resolve(), ())

    def add(self, path: Path, importers: tuple[Path, ...]) -> str:
        """Adds a module after those it imports, and returns the variable with its exports."""
        if path in importers:
            sys.exit(f"{path}: imported in a cycle, by {importers[-1]}")
        if path in self.modules:
            return self.modules[path]

        def link(found: re.Match[str]) -> str:
            module = self.add((path.parent / found[2]).resolve(), (*importers, path))
            return f"const {found[1].replace(' as ', ': ')} = {module};"

        source = IMPORT.sub(link, COMMENT_LINES.sub("", path.read_text(encoding="utf-8")))
        exports = ", ".join(name for _, name in EXPORT.findall(source))
        source = EXPORT.sub(r"\1", source)
        if unsupported := OTHER_MODULE_SYNTAX.search(source):
            sys.exit(f"{path}: cannot bundle `{unsupported[0]}`")
        variable = self.modules[path] = f"module{len(self.modules)}"
        self.parts.append(f"const {variable} = (() => {{\n{source}return {{ {exports} }};\n}})();")
        return variable

    def script(self) -> str:
        return INDENTATION.sub("", "\n".join(['(() => {\n"use strict";', *self.parts, "})();"]))


def main(output: str, depfile: str, *entries: str) -> None:
    lines = ['#include "browser/page/scripts.hpp"', "using namespace std::string_view_literals;"]
    sources: list[Path] = []
    for name, entry in (pair.split("=", 1) for pair in entries):
        bundle = Bundle(Path(entry))
        sources += bundle.modules
        constant = f"const std::string_view jevbridge::browser::scripts::{name}"
        lines.append(f'{constant} = R"script({bundle.script()})script"sv;')
    Path(output).write_text("\n".join(lines) + "\n", encoding="utf-8")
    escaped = (str(source).replace(" ", "\\ ") for source in sources)
    Path(depfile).write_text(f"{output}: {' '.join(escaped)}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
