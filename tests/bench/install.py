"""The peers, installed on first use beside the other test tools."""

import platform
import shutil
import subprocess
import sys

from tests.support import CACHE, npm_install

from .table import complain

NPM = ["agent-browser@0.41.2", "playwright-core@1.66.1"]
PYPI = ["jev-ra==0.2.8", "jev-ultrafast-mcp==0.1.5", "browser-harness==0.1.13", "fastbrowse==0.7.3"]


def _run(*command):
    subprocess.run(command, check=True, stdout=sys.stderr)


def node_modules():
    return npm_install(*NPM) / "node_modules"


def agent_browser():
    """Its native program, without the Node launcher in front."""
    machine = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
    program = node_modules() / f"agent-browser/bin/agent-browser-{sys.platform}-{machine}"
    program.chmod(0o755)
    return program


def _starts(program):
    """A version manager leaves stand-ins on PATH that do not."""
    return shutil.which(program) and not subprocess.getstatusoutput(f"{program} -V")[0]


def _create_python(folder):
    if recent := next(filter(_starts, (f"python3.{n}" for n in (13, 14))), None):
        _run(recent, "-m", "venv", folder)
    elif shutil.which("micromamba"):
        _run("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "python=3.13", "pip")
    else:
        sys.exit("bench: the Jev peers need Python 3.13 or micromamba; --alone runs without them")


def peers_python():
    """A Python with the Jev peers, one of which needs 3.13."""
    folder = CACHE / "bench/python3.13"
    python, stamp = folder / "bin/python", folder / "installed"
    if not stamp.exists() or stamp.read_text().split() != PYPI:
        complain("installing", *PYPI, "into", folder)
        if not python.exists():
            _create_python(folder)
        _run(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *PYPI)
        stamp.write_text(" ".join(PYPI))
    return python
