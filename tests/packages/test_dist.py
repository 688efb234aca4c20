"""What `./dev dist` made installs and runs on an older Debian that has only a browser.

`./dev release-check dist` makes the packages and that system, and needs root to enter it.
"""

import re
import shutil
import subprocess
import time

import pytest

from tests.support import CACHE, ROOT

SYSTEM = CACHE / "dist/old-system"
HOME = SYSTEM / "home/user"
HELLO = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}'


def as_user(script):
    # Inside a chroot the kernel refuses the namespace that Chromium's sandbox needs.
    variables = "HOME=/home/user JEVBRIDGE_SANDBOX=off PATH=/opt/node/bin:/usr/bin:/bin"
    enter = (
        f"mount -t proc proc {SYSTEM}/proc && mount --rbind /dev {SYSTEM}/dev && "
        f'exec chroot --userspec 1000:1000 {SYSTEM} env -i {variables} bash -ec "cd; $0"'
    )
    done = subprocess.run(
        ["unshare", "--mount", "sh", "-c", enter, script], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def new_user():
    shutil.rmtree(HOME, ignore_errors=True)
    shutil.copytree(ROOT / "dist", HOME / "dist")
    shutil.copytree(ROOT / "examples/demo", HOME / "examples/demo")
    for binding, name in [("python", "example.py"), ("node", "example.mjs")]:
        readme = (ROOT / "bindings" / binding / "README.md").read_text()
        (HOME / name).write_text(re.search(r"```(?:python|js)\S*\n(.*?)```", readme, re.DOTALL)[1])
    subprocess.run(["chown", "-R", "1000:1000", HOME], check=True)


@pytest.mark.parametrize(
    ("prepare", "install", "programs", "example"),
    [
        ("mkdir j", "tar -C j --strip-components 1 -xf dist/*.tar.gz", "j/bin", None),
        (
            "/opt/python/bin/python -m venv venv",
            "venv/bin/pip install --no-index dist/*.whl",
            "venv/bin",
            "venv/bin/python example.py",
        ),
        (
            "echo {} >package.json",
            "npm install --offline --no-audit ./dist/*.tgz",
            "node_modules/.bin",
            "node example.mjs",
        ),
    ],
    ids=["archive", "wheel", "npm"],
)
def test_a_package_installs_in_seconds_and_runs(prepare, install, programs, example):
    as_user(prepare)
    began = time.monotonic()
    as_user(install)
    took = time.monotonic() - began
    print(f"{install}: {took:.1f} s")
    assert took < 10
    task = re.search(r"^\./dev (run .*?)```", (ROOT / "README.md").read_text(), re.M | re.S)[1]
    assert "completed" in as_user(f"{programs}/jevbridge {task}").lower()
    as_user(f"{programs}/jevbridge verify")
    assert '"result"' in as_user(f"echo '{HELLO}' | {programs}/jevbridge-mcp")
    assert not example or as_user(example) == "completed\n"
