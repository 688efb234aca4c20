"""Browsers as systems and administrators set them up, and cookies as other tools save them."""

import json
import os
import shutil
import time

import pytest

from tests.support import Response

OK = 'expect "ok"'
WHOLE = shutil.which("chromium") or shutil.which("google-chrome")


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def with_own_mounts(path, mounts):
    """The whole browser, which sees the file system as the shell commands `mounts` leave it."""
    inner = f'{mounts} && exec {WHOLE} --no-sandbox "$@"'
    return script(path, f"exec unshare -Urm sh -c '{inner}' sh \"$@\"")


@pytest.fixture
def confined(home, tmp_path):
    """A browser that cannot see `~/.local`, where the workspace is."""
    (home / ".local").mkdir()
    return with_own_mounts(tmp_path / "snap", f"mount -t tmpfs none {home}/.local")


@pytest.fixture
def report_url(site):
    site.route("/r.csv", lambda _: Response("a,b", headers={"Content-Disposition": "attachment"}))
    return site.page("/", "<a href=/r.csv>Report</a> ok")


def test_files_pass_to_and_from_a_snap(make_engine, confined, home, site, report_url):
    (launcher := confined.with_name("chromium")).symlink_to(confined)
    (home / ".local/cv.txt").write_text("my life")
    (home / ".local/send.js").write_text(
        f"cv.onchange = () => fetch('{site.url('/cv')}?name=' + cv.files[0].name,"
        "{method: 'POST', mode: 'no-cors', body: cv.files[0]})"
    )
    (page := home / ".local/page.html").write_text(
        "<label>Résumé <input id=cv type=file></label><script src=send.js></script>"
    )
    with make_engine(JEVBRIDGE_CHROME_EXECUTABLE=launcher) as engine:
        outcome = engine.run_task(report_url, f'click "Report"; {OK}')
        assert outcome.status == "completed", outcome.reason
        [download] = outcome.downloads
        assert download.path == str(home / ".local/state/jevbridge/downloads/r.csv")
        assert (home / download.path).read_text() == "a,b"
        files = {"cv": home / ".local/cv.txt"}
        outcome = engine.run_task(
            str(page), 'upload {cv} to "Résumé"', files=files, allow_risky=True
        )
        assert site.received("/cv"), outcome.reason
    assert [(sent.query["name"], sent.body) for sent in site.received("/cv")] == [
        ("cv.txt", b"my life")
    ]
    assert list((home / "snap/chromium/common").iterdir()) == []


def test_a_download_that_is_lost_fails_the_run(make_engine, confined, report_url):
    engine = make_engine(JEVBRIDGE_CHROME_EXECUTABLE=confined.rename(confined.with_name("boxed")))
    outcome = engine.run_task(report_url, f'click "Report"; {OK}')
    assert outcome.status == "error"
    assert "r.csv could not be saved" in outcome.reason


@pytest.mark.parametrize(
    ("policy", "value"), [("RemoteDebuggingAllowed", False), ("DeveloperToolsAvailability", 2)]
)
def test_a_policy_that_forbids_driving_is_named(make_engine, site, tmp_path, policy, value):
    for brand in ("chromium", "opt/chrome"):
        (folder := tmp_path / "etc" / brand / "policies/managed").mkdir(parents=True)
        (folder / "policy.json").write_text(json.dumps({policy: value}))
    mounts = f"mount -t overlay none -o lowerdir={tmp_path}/etc:/etc /etc"
    engine = make_engine(JEVBRIDGE_CHROME_EXECUTABLE=with_own_mounts(tmp_path / "managed", mounts))
    assert policy in engine.run_task(site.url(), OK).reason


def test_chromes_refusal_of_its_default_profile_comes_at_once(make_engine, site, tmp_path):
    said = "DevTools remote debugging requires a non-default data directory."
    chrome = script(tmp_path / "chrome", f"echo '{said}' >&2; exec sleep 60")
    engine = make_engine(JEVBRIDGE_CHROME_EXECUTABLE=chrome, JEVBRIDGE_CHROME_PROFILE_DIR=tmp_path)
    began = time.monotonic()
    assert "--cdp-url auto" in engine.run_task(site.url(), OK).reason
    assert time.monotonic() - began < 10


def test_the_whole_browser_stands_in_for_a_shell_with_no_sandbox(
    make_engine, site, tmp_path, monkeypatch
):
    tried = tmp_path / "tried"
    refusal = f"echo >>{tried}; echo 'No usable sandbox!' >&2; exit 1"
    shell = script(tmp_path / "bin/chromium-headless-shell", refusal)
    monkeypatch.delenv("JEVBRIDGE_CHROME_EXECUTABLE", raising=False)
    monkeypatch.setenv("PATH", f"{shell.parent}:{os.environ['PATH']}")
    engine = make_engine()
    assert [engine.run_task(site.url(), OK).status for _ in range(2)] == ["completed"] * 2
    assert tried.read_text() == "\n"


def test_the_hosts_descriptors_do_not_reach_the_browser(make_engine, site, tmp_path):
    lister = script(tmp_path / "lister", f"ls -l /proc/$$/fd >{tmp_path}/open")
    with open(tmp_path / "of-the-host", "w") as file:
        os.set_inheritable(file.fileno(), True)
        make_engine(JEVBRIDGE_CHROME_EXECUTABLE=lister).run_task(site.url(), OK)
    listed = (tmp_path / "open").read_text()
    assert "socket:" in listed
    assert "of-the-host" not in listed


def exported(name, **keys):
    return {"name": name, "value": "1", "domain": "127.0.0.1", "path": "/", "hostOnly": True} | keys


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            [
                exported("a", sameSite="unspecified", session=True, storeId=None),
                exported("b", sameSite="lax", httpOnly=True, expirationDate=4e9),
                exported("old", sameSite=None, expirationDate=1e9),
            ]
        ),
        "# Netscape HTTP Cookie File\r\n\r\n127.0.0.1\tFALSE\t/\tFALSE\t0\ta\t1\r\n"
        "#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t4000000000\tb\t1\r\n"
        "127.0.0.1\tFALSE\t/\tFALSE\t1000000000\told\t1\r\n",
    ],
    ids=["array", "cookies.txt"],
)
def test_cookies_load_as_extensions_export_them(engine, site, tmp_path, text):
    (file := tmp_path / "cookies").write_text(text)
    url = site.page("/", "<script>document.write('Seen: ' + document.cookie + ' only')</script>")
    outcome = engine.run_task(url, 'expect "Seen: a=1 only"', storage_state=file)
    assert outcome.status == "completed", outcome.reason
    assert set(site.wait_for("/").headers["Cookie"].split("; ")) == {"a=1", "b=1"}
