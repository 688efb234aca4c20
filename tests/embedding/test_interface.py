"""The C interface: its behaviour under misuse, its exports, and that it has not changed."""

import re
import subprocess

import pytest

from tests.support import BUILD, ROOT, clean_environment

LIBRARY = BUILD / "capi/libjevbridge.so.1"
BASELINE = ROOT / "capi/libjevbridge.abi"
PORTABLE = [
    *["--drop-private-types", "--drop-undefined-syms", "--exported-interfaces-only"],
    *["--no-architecture", "--no-comp-dir-path", "--no-corpus-path", "--no-elf-needed"],
    *["--no-show-locs", "--header-file", "jevbridge.h", "--header-file", "json.h"],
]


@pytest.mark.threads
def test_handles_and_bad_input(site, checkout_url, home):
    environment = clean_environment(home, CHECKOUT_URL=checkout_url)
    done = subprocess.run(
        BUILD / "tests/embedding/interface", env=environment, capture_output=True, errors="replace"
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    assert len(site.received("/paid")) == 1


def test_exports_are_the_headers_functions_with_a_version():
    headers = "".join(path.read_text() for path in ROOT.glob("include/jevbridge/*.h"))
    declared = re.findall(r"^JEVBRIDGE_API .*?(\w+)\(", headers, re.MULTILINE)
    symbols = subprocess.check_output(["nm", "-Dj", "--defined-only", LIBRARY], text=True).split()
    assert set(symbols) - {"JEVBRIDGE_1"} == {f"{name}@@JEVBRIDGE_1" for name in declared}


def test_the_abi_is_the_baselines(tmp_path):
    """After adding a function, copy the file that this names over the baseline."""
    current = tmp_path / BASELINE.name
    headers = ROOT / "include/jevbridge"
    subprocess.run(["abidw", *PORTABLE, "--out-file", current, LIBRARY], cwd=headers, check=True)
    assert current.read_text().count("<function-decl name='jevbridge_") > 0, "no debug information"
    compared = subprocess.run(["abidiff", BASELINE, current], capture_output=True, text=True)
    assert compared.returncode == 0, f"{current} differs from {BASELINE}:\n{compared.stdout}"


def test_openssl_is_the_librarys_own():
    wanted = subprocess.check_output(["nm", "-Dj", "--undefined-only", LIBRARY], text=True)
    assert not re.findall(r"^(?:SSL|EVP|X509|OPENSSL)_\w+", wanted, re.MULTILINE)
