"""The `jevbridge` and `jevbridge-mcp` commands: each becomes the program that the wheel carries."""

import os
import signal
import sys
from pathlib import Path

BUNDLE = Path(__file__).parent / "_bundle"


def _become(name: str) -> None:
    # Python ignores these, and a program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    program = str(BUNDLE / "bin" / name)
    os.execv(program, [program, *sys.argv[1:]])


def cli() -> None:
    _become("jevbridge")


def mcp() -> None:
    _become("jevbridge-mcp")
