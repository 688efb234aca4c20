"""./dev fuzz: runs libFuzzer targets one after another, and prints what each run amounted to."""

import argparse
import os
import re
import subprocess
import sys
import time

from tests.support import BUILD, ROOT

from . import SEEDS, TARGETS


def fuzz(name, seconds):
    """Whether the run found nothing. The corpus stays in the build folder, for the next run."""
    folder = BUILD / "runs" / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    flags = [f"-max_total_time={seconds}", "-max_len=2048", "-timeout=120", "-print_final_stats=1"]
    began = time.monotonic()
    with (folder / "log").open("w") as log:
        fuzzer = subprocess.Popen(
            [BUILD / "tests/fuzz" / name, *flags, "corpus", SEEDS / name],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ},
        )
        _, status, usage = os.wait4(fuzzer.pid, 0)
    text = (folder / "log").read_text(errors="replace")
    if status != 0:
        print(re.split(r"^#\d+\t.*\n", text, flags=re.MULTILINE)[-1], file=sys.stderr)

    def last(pattern):
        return int(["0", *re.findall(pattern, text)][-1])

    inputs, edges = last(r"number_of_executed_units: (\d+)"), last(r" cov: (\d+)")
    print(
        f"{name}: {f'a finding, kept in {folder}' if status else 'no finding'}; {inputs:,} inputs "
        f"and {edges:,} edges in {time.monotonic() - began:.0f} s "
        f"({usage.ru_utime + usage.ru_stime:.0f} s of CPU)",
        flush=True,
    )
    return status == 0


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, default=600, metavar="N", help="for each (600)")
    options = parser.parse_args()
    if unknown := set(options.names) - set(TARGETS):
        parser.error(f"there is no target {', '.join(unknown)}; choose from {', '.join(TARGETS)}")
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    names = options.names or TARGETS
    programs = [f"tests/fuzz/{name}" for name in names]
    subprocess.run([ROOT / "dev", "build", *programs], check=True)
    clean = [fuzz(name, options.seconds) for name in names]
    return 0 if all(clean) else 1


sys.exit(main())
