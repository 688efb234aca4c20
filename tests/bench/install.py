"""The peers, installed on first use beside the other test tools."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

from .table import complain

FOLDER = Path(os.environ.get("JEVBRIDGE_DEV_CACHE", ROOT / ".cache")) / "bench"
NPM = ["agent-browser@0.41.2", "playwright-core@1.66.1"]
PYPI = ["jev-ra==0.2.8", "jev-ultrafast-mcp==0.1.5", "browser-harness==0.1.13"]


def _once(folder, packages, install):
    stamp = folder / "installed"
    if not stamp.exists() or stamp.read_text() != " ".join(packages):
        complain("installing", *packages, "into", folder)
        install()
        stamp.write_text(" ".join(packages))


def _run(*command):
    subprocess.run(command, check=True, stdout=sys.stderr)


def node_modules():
    folder = FOLDER / "node"
    flags = ["--silent", "--ignore-scripts", "--prefix", folder]
    _once(folder, NPM, lambda: _run("npm", "install", *flags, *NPM))
    return folder / "node_modules"


def agent_browser():
    """Its native program, without the Node launcher in front."""
    machine = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
    program = node_modules() / f"agent-browser/bin/agent-browser-{sys.platform}-{machine}"
    program.chmod(0o755)
    return program


def peers_python():
    """A Python with the Jev peers, one of which needs 3.12."""
    folder = FOLDER / "python"
    python = folder / "bin/python"

    def install():
        recent = next(filter(None, (shutil.which(f"python3.{n}") for n in (12, 13, 14))), None)
        if python.exists():
            pass
        elif recent:
            _run(recent, "-m", "venv", folder)
        elif shutil.which("micromamba"):
            _run(
                "micromamba",
                "create",
                "-qy",
                "-p",
                folder,
                "-c",
                "conda-forge",
                "python=3.12",
                "pip",
            )
        else:
            sys.exit("bench: the Jev peers need Python 3.12 or micromamba; --alone runs without")
        _run(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *PYPI)

    _once(folder, PYPI, install)
    return python
