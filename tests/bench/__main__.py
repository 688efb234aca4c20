import argparse
import importlib
import signal
import sys
from pathlib import Path

from tests.support import BUILD

from . import report
from .rig import Rig

# These run when no part is named.
USUAL = ["form", "start", "snapshot", "replay", "journeys"]

# Each is a module with ROUNDS, and measure(rig, rounds), which gives a list of Tables.
PARTS = [
    "form",
    "start",
    "snapshot",
    "replay",
    "journeys",
    "applications",
    "handover",
    "bindings",
    "guard",
    "hold",
    "batch",
    "mcp",
    "large",
    "rows",
    "causes",
    "scale",
    "features",
]


def main():
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of: {', '.join(PARTS)}; by default {', '.join(USUAL)}",
    )
    parser.add_argument("--rounds", type=int, help="for every part; each has its own default")
    parser.add_argument(
        "--only", default="", help="only the journeys or rows with this in their names"
    )
    parser.add_argument("--alone", action="store_true", help="measure no peers")
    parser.add_argument("--out", type=Path, default=BUILD / "bench", help="folder for the results")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")

    # The peers' browsers are in sessions of their own, and outlive an end that skips the closing.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))

    tables = []
    with Rig(options.only, options.alone) as rig:
        print(report.heading(rig.conditions()), flush=True)
        for name in options.parts or USUAL:
            part = importlib.import_module(f"{__package__}.{name}")
            with rig.part():
                measured = part.measure(rig, options.rounds or part.ROUNDS)
            print("\n".join(table.markdown() for table in measured), flush=True)
            tables += measured
            report.write(options.out, rig.conditions(), tables)
    print(f"results.md, results.json and chart.svg are in {options.out}", file=sys.stderr)


main()
