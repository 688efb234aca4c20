"""Profiles, storage-state files and imported cookies."""

import hashlib
import json
import socket
import stat

import pytest

import jevbridge
from tests.guard import members
from tests.guard.chromium import UsersChromium, users_chromium
from tests.support import Site, new_engine

SIGNED_IN = 'expect "Welcome"; expect "Theme: dark"'


def completed(outcome):
    assert outcome.status == "completed", outcome.reason
    return outcome


@pytest.fixture
def only_site(other_site):
    """Leads every name to `other_site`, which so gets whatever the browser asks for by itself."""
    return {"host_mappings": {"127.0.0.1": "127.0.0.1", "*": f"127.0.0.1:{other_site.port}"}}


def test_a_profile_keeps_its_sign_in_and_serves_one_process(
    make_engine, site, other_site, only_site
):
    url = members.serve(site)
    first, second = make_engine(), make_engine()
    with first.open(url, profile="work", **only_site) as session:
        completed(session.run_task(members.SIGN_IN))
        with pytest.raises(jevbridge.SetupError, match="in use by another process"):
            second.open(url, profile="work")
    site.requests.clear()
    completed(second.run_task(url, SIGNED_IN, profile="work", **only_site))
    assert [each.path for each in site.requests] == ["/"]
    assert other_site.requests == []
    assert second.request("profiles.list") == {"profiles": ["work"]}


def test_login_keeps_what_was_done_in_its_window(make_engine, site, only_site):
    url = members.serve(site)
    engine = make_engine(JEVBRIDGE_DISPLAY="xvfb")
    person = (
        """<script>localStorage.theme = 'dark'; fetch('/session').then(() => close())</script>"""
    )
    login = {"profile": "work", "url": site.page("/person", person), **only_site}
    assert engine.request("login", login)["profile"] == "work"
    site.requests.clear()
    completed(engine.run_task(url, SIGNED_IN, profile="work", **only_site))
    assert [each.path for each in site.requests] == ["/"]


def test_closing_a_visible_window_cancels_the_run(make_engine, site):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    person = UsersChromium(port)
    arguments = f"--remote-debugging-port={port}"
    engine = make_engine(JEVBRIDGE_DISPLAY="xvfb", JEVBRIDGE_CHROME_ARGS=arguments)
    run = engine.start(site.url(), 'expect "Never"', step_timeout_ms=60_000)
    next(event for event in run.events() if event.type == "observed")
    for tab in person.tabs():
        person.call(f"/json/close/{tab}")
    assert run.wait().status == "cancelled"


def test_storage_state_is_saved_and_loaded(engine, site, tmp_path):
    url, path = members.serve(site), tmp_path / "auth" / "state.json"
    completed(engine.run_task(url, members.SIGN_IN, save_storage_state=path))
    cookie = {"name": "sid", "value": members.COOKIE, "domain": "127.0.0.1", "path": "/"}
    flags = {"expires": -1, "httpOnly": True, "secure": False, "sameSite": "Lax"}
    assert json.loads(path.read_text()) == {
        "cookies": [cookie | flags],
        "origins": [{"origin": site.origin, "localStorage": [{"name": "theme", "value": "dark"}]}],
    }
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

    site.requests.clear()
    path.write_text("\ufeff" + json.dumps(json.loads(path.read_text()), indent=2), newline="\r\n")
    with engine.open(url, storage_state=path) as session:
        assert session.observe().text == "Welcome\nsid=[redacted]\nTheme: dark"
    assert [each.path for each in site.requests] == ["/"]


def test_a_failed_run_leaves_the_saved_state_alone_and_an_unchecked_one_does_not(
    engine, site, tmp_path
):
    (path := tmp_path / "state.json").write_text("kept")
    engine.run_task(site.url(), 'expect "Welcome"', save_storage_state=path, step_timeout_ms=1)
    assert path.read_text() == "kept"
    assert engine.run_task(site.url(), "reload", save_storage_state=path).status == "unverified"
    assert json.loads(path.read_text()) == {"cookies": [], "origins": []}


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (5, "must be an object"),
        ({"cookies": {}}, "list of objects"),
        ({"cookies": [{"name": "a"}]}, "without a name, a value or a domain"),
        ({"origins": [{"origin": "https://a.invalid", "indexedDB": [{}]}]}, "IndexedDB"),
    ],
)
def test_a_state_file_that_cannot_be_used_says_why(engine, site, tmp_path, state, cause):
    (path := tmp_path / "state.json").write_text(json.dumps(state))
    with pytest.raises(jevbridge.UsageError, match=cause):
        engine.open(site.url(), storage_state=path)


class TestCookieImport:
    @pytest.fixture(scope="class")
    def user(self, tmp_path_factory):
        """An engine in a home whose own Chromium holds cookies of 127.0.0.1 and localhost."""
        home = tmp_path_factory.mktemp("home")
        with Site() as site, Site("localhost") as other:
            values = [f"sid={members.COOKIE}; HttpOnly; Max-Age=9999", "theme=dark; Max-Age=9999"]
            other.page(
                "/", "<img src=/done>", headers={"Set-Cookie": "bank=b-123456; Max-Age=9999"}
            )
            site.page("/", "", 302, {"Set-Cookie": values, "Location": other.url()})
            with users_chromium(home / ".config/chromium", site.url()):
                other.wait_for("/done")
        with new_engine(home) as engine:
            yield engine, home

    def test_the_inventory_has_no_values(self, user):
        engine, _ = user
        first = engine.request("cookies.list", {"limit": 2})
        rest = engine.request("cookies.list", {"offset": first["nextOffset"]})
        assert [each["name"] for each in first["cookies"]] == ["sid", "theme"]
        assert [each["domain"] for each in rest["cookies"]] == ["localhost"]
        assert "nextOffset" not in rest
        keys = {"name", "domain", "path", "expires", "secure", "httpOnly", "sameSite"}
        assert set(first["cookies"][0]) == keys

    def test_only_granted_cookies_reach_only_their_origin_until_revoked(
        self, user, site, other_site
    ):
        engine, home = user

        def source():
            files = [path for path in (home / ".config/chromium").rglob("*") if path.is_file()]
            return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}

        before, url = source(), members.serve(site)
        grant = engine.request("cookies.import", {"origins": [site.origin], "cookieNames": ["sid"]})
        assert source() == before
        with Site() as same_host, engine.open(url, cookie_grant=grant["grantId"]) as session:
            assert "sid=[redacted]" in session.observe().text
            for stranger in (same_host, other_site):
                session.act("navigate", text=stranger.url(), allow_risky=["offsite"])
                assert "Cookie" not in stranger.wait_for("/").headers
            assert site.received("/")[0].headers["Cookie"] == f"sid={members.COOKIE}"

            assert engine.request("cookies.revoke") == {"revoked": 1}
            assert session.run_task('expect "Welcome"', url=url).status != "completed"
        with pytest.raises(jevbridge.UsageError, match="revoked"):
            engine.open(url, cookie_grant=grant["grantId"])

    def test_failures_are_named(self, user, engine):
        with pytest.raises(jevbridge.SetupError, match="profile_missing"):
            engine.request("cookies.list")
        with pytest.raises(jevbridge.RunError, match="no_matching_cookies"):
            user[0].request("cookies.import", {"origins": ["https://shop.invalid"]})
        with pytest.raises(jevbridge.UsageError, match="exact origin"):
            user[0].request("cookies.import", {"origins": ["https://*.shop.invalid"]})
