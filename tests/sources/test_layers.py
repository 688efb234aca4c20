"""The includes point one way, as docs/architecture.md draws them."""

import graphlib
import re
from collections import defaultdict
from pathlib import PurePosixPath

from tests.support import ROOT

LAYERS = [
    {"core"},
    {"async"},
    {"os"},
    {"net"},
    {"deciders", "browser", "setup"},
    {"run"},
]
HEIGHT = {folder: height for height, folders in enumerate(LAYERS) for folder in folders}
INCLUDE = re.compile(r'^#include (?:"(\w+/[\w/.]+)"|<jevbridge/(core/[\w/.]+)>)', re.MULTILINE)


def includes(folder):
    """Each (file, what it includes of ours) under a folder, as paths from an include root."""
    for file in sorted(folder.rglob("*.[ch]pp")):
        for match in INCLUDE.finditer(file.read_text()):
            target = PurePosixPath(match[1] or match[2])
            if target.parts[0] in HEIGHT:
                yield PurePosixPath(file.relative_to(folder)), target


def library_includes():
    found = [*includes(ROOT / "src"), *includes(ROOT / "include/jevbridge")]
    assert len(found) > 100
    return found


def test_no_layer_includes_a_higher_one_or_its_neighbour():
    wrong = [
        f"{file} -> {target}"
        for file, target in library_includes()
        if file.parts[0] != target.parts[0]
        and HEIGHT.get(file.parts[0], -1) <= HEIGHT[target.parts[0]]
    ]
    assert wrong == []


def test_sibling_folders_form_no_circle():
    needs = defaultdict(set)
    for file, target in library_includes():
        if file.parent != target.parent and file.parent.parent == target.parent.parent:
            needs[file.parent].add(target.parent)
    assert list(graphlib.TopologicalSorter(needs).static_order())


def test_bindings_and_examples_use_only_the_public_interface():
    public = ROOT / "include/jevbridge"
    folders = [ROOT / "bindings", ROOT / "examples"]
    files = [file for folder in folders for file in folder.rglob("*.[ch]*") if file.is_file()]
    files += [*public.glob("*.h*"), *public.glob("typed/*")]
    sources = {
        file: file.read_text() for file in files if file.suffix in (".c", ".h", ".cpp", ".hpp")
    }
    assert len(sources) > 50
    private = [
        f"{file.relative_to(ROOT)} -> {target}"
        for file, text in sources.items()
        for target in re.findall(r'^\s*#\s*include\s*[<"](.*)[>"]', text, re.MULTILINE)
        if "jevbridge/core/" in target or "src/" in target or (ROOT / "src" / target).is_file()
    ]
    assert private == []
