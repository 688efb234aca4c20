"""Programs that the outside MCP suites need, installed on first use beside the other test tools."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import CACHE


@functools.cache
def recent_node():
    """The folder of a Node that is new enough for MCP Inspector and Pi."""
    version = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True)
    if int(version.stdout[1:].split(".")[0]) >= 24:
        return Path(shutil.which("node")).parent
    folder = CACHE / "recent-node"
    if not (folder / "bin/node").exists():
        if not shutil.which("micromamba"):
            pytest.fail("this needs Node 24, or micromamba to install it with")
        create = ["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "nodejs=24"]
        subprocess.run(create, check=True)
    return folder / "bin"


def python_with(package):
    folder = CACHE / "python" / package
    if not (folder / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "-q", package], check=True)
        (folder / "installed").touch()
    return folder / "bin/python"
