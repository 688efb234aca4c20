"""Packages from npm that tests check the product against."""

import fcntl
import os
import subprocess

from .product import ROOT

CACHE = ROOT / os.environ.get("JEVBRIDGE_DEV_CACHE", ".cache")


def npm_install(*packages):
    """Installs pinned packages ("name@1.2.3") once, and gives the folder that has node_modules."""
    folder = CACHE / "npm" / "+".join(packages).replace("/", "_")
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(["npm", "install", *flags, *packages], check=True, stdout=2)
            (folder / "installed").touch()
    return folder
