"""join_units.py BUILD: joins the engine's groups of files into one, for clang-tidy.

It writes BUILD/lint/compile_commands.json, and prints the files to check. A name that two files of
the engine both define is then an error, as it would be in the build once they fell into one group.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

build = Path(sys.argv[1])
(build / "lint").mkdir(exist_ok=True)
targets = defaultdict(list)
for unit in json.loads((build / "compile_commands.json").read_text()):
    file = unit["file"]
    if file.endswith(".cpp") and "boost_" not in file and "subprojects" not in file:
        target = "engine" if file.startswith("src/libengine") else unit["output"].replace("/", "_")
        targets[target].append(unit)

commands = []
for name, units in sorted(targets.items(), key=lambda target: -len(target[1])):
    joined = build / "lint" / f"{name}.cpp"
    joined.write_text("".join(f'#include "{build / unit["file"]}"\n' for unit in units))
    command = units[0]["command"].removesuffix(units[0]["file"]) + str(joined)
    commands.append({"directory": str(build), "command": command, "file": str(joined)})
    print(joined)
(build / "lint/compile_commands.json").write_text(json.dumps(commands))
