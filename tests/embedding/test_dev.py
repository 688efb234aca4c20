"""./dev on a machine that lacks things. Its package tools are mocks, so nothing is installed."""

import subprocess

import pytest

from tests.support import ROOT, clean_environment

MOCKS = {
    "dpkg-query": 'for p; do [ "$p" = libfmt-dev ] || echo "installed $p"; done',
    "apt-cache": "",
    "apt-get": 'echo "apt-get $*" >&2; [ "$1" = update ]',
    "sudo": '[ "$1" = -n ] || exec "$@"',
}


@pytest.fixture
def dev(tmp_path, home):
    for name, body in MOCKS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    def run(*arguments, **variables):
        environment = clean_environment(home, JEVBRIDGE_BUILD_DIR=tmp_path / "build", **variables)
        environment["PATH"] = f"{tmp_path}:{environment['PATH']}"
        command = [ROOT / "dev", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


def test_where_it_may_not_install_it_prints_the_command(dev):
    done = dev("run", "--json", JEVBRIDGE_DEV_APT="off")
    assert (done.returncode, done.stdout) == (4, "")
    assert done.stderr.endswith("sudo apt-get update && sudo apt-get install libfmt-dev\n")


def test_it_installs_only_what_is_missing_and_removes_nothing(dev):
    done = dev("run", "--json")
    assert (done.returncode, done.stdout) == (4, "")
    [install] = [line for line in done.stderr.splitlines() if line.startswith("apt-get install")]
    assert "--no-remove" in install
    assert [word for word in install.split() if word.startswith("lib")] == ["libfmt-dev"]


def test_on_macos_it_asks_homebrew(dev, tmp_path):
    for name, body in {"uname": "echo Darwin", "brew": f"echo {tmp_path}"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    for formula in ("bash", "coreutils", "flock", "cli11"):
        (tmp_path / "opt" / formula).mkdir(parents=True)
    done = dev("build", JEVBRIDGE_DEV_APT="off")
    assert done.returncode == 4
    assert "brew install boost fmt " in done.stderr


def test_an_unknown_command_is_a_usage_error(dev):
    done = dev("tset")
    assert (done.returncode, done.stdout) == (2, "")
    assert '"tset"' in done.stderr
