"""Python's HTML documentation, as the system's package ships it."""

import re
import subprocess
import tempfile
from pathlib import Path

from tests.support import CACHE

SCRIPTS = ["libjs-jquery", "libjs-underscore", "libjs-sphinxdoc"]


def documentation():
    """Unpacked rather than installed, so that it needs no root."""
    folder = CACHE / "suites/python-docs"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        needs = subprocess.check_output(["apt-cache", "depends", "python3-doc"], text=True)
        package = re.search(r"python3\.\d+-doc", needs)[0]
        with tempfile.TemporaryDirectory(dir=folder.parent) as stage:
            subprocess.run(["apt-get", "download", package, *SCRIPTS], cwd=stage, check=True)
            for archive in Path(stage).glob("*.deb"):
                subprocess.run(["dpkg-deb", "-x", archive, Path(stage, "root")], check=True)
            Path(stage, "root").rename(folder)
    return next(folder.glob("usr/share/doc/python3.*/html/index.html")).parent
