"""Attaching to a browser that is already running, and renting one."""

import json
from urllib.parse import urlsplit

import pytest

import jevbridge
from tests.guard import members
from tests.guard.servers import serving, splice
from tests.support import Response, Site, clean_environment
from tests.support.processes import eventually

OK = 'expect "ok"'


@pytest.mark.parametrize("address", ["url", "socket_url"])
def test_an_attached_run_uses_the_users_sign_in_and_only_its_own_tabs(
    make_engine, running_chromium, site, address
):
    url = members.serve(site)
    running_chromium.open(site.url("/session"))
    assert eventually(lambda: url in running_chromium.tabs().values())
    before = running_chromium.tabs()
    site.page("/start", "<a href=/ target=_blank>Home</a>")
    with make_engine(JEVBRIDGE_CDP_URL=getattr(running_chromium, address)) as engine:
        outcome = engine.run_task(site.url("/start"), 'click "Home"; expect "Welcome"')
    assert outcome.status == "completed", outcome.reason
    assert eventually(lambda: running_chromium.tabs() == before)


def test_the_users_own_browser_is_found_by_its_switch(make_engine, running_chromium, site, home):
    def announce(brand, port):
        (folder := home / ".config" / brand).mkdir(parents=True)
        path = urlsplit(running_chromium.socket_url).path
        (folder / "DevToolsActivePort").write_text(f"{port}\n{path}")

    engine = make_engine(JEVBRIDGE_BROWSER="chrome")
    assert "chrome://inspect/#remote-debugging" in engine.run_task(site.url(), OK).reason
    announce("google-chrome", running_chromium.port)
    announce("chromium", site.port)  # Left by one that has exited.
    url = members.serve(site)
    running_chromium.open(site.url("/session"))
    assert eventually(lambda: url in running_chromium.tabs().values())
    assert engine.run_task(url, 'expect "Welcome"').status == "completed"


def test_a_dotenv_file_cannot_choose_the_users_own_browser(home, tmp_path):
    (tmp_path / ".env").write_text("JEVBRIDGE_BROWSER=chrome")
    with pytest.raises(jevbridge.SetupError, match="cannot choose your own browser"):
        jevbridge.Engine(environment=clean_environment(home), dotenv=tmp_path / ".env")


def test_a_browser_behind_tls_is_attached(home, running_chromium, authority, site):
    def decrypt(connection):
        splice(authority.context.wrap_socket(connection, server_side=True), running_chromium.port)

    with serving(decrypt) as front:
        variables = {
            "JEVBRIDGE_CDP_URL": f"https://{front.address}",
            "SSL_CERT_FILE": authority.file,
        }
        with jevbridge.Engine(environment=clean_environment(home, **variables)) as engine:
            outcome = engine.run_task(site.url(), OK)
    assert outcome.status == "completed", outcome.reason


def test_a_frozen_tab_of_the_users_does_not_hold_up_attaching(make_engine, running_chromium, site):
    frozen = running_chromium.open(
        site.page("/frozen", "<script>fetch('/asleep'); setTimeout(alert, 50)</script>")
    )
    site.wait_for("/asleep")
    engine = make_engine(JEVBRIDGE_CDP_URL=running_chromium.url)
    assert engine.run_task(site.url(), OK).status == "completed"
    assert frozen in running_chromium.tabs()
    running_chromium.call(f"/json/close/{frozen}")


def test_the_boundary_binds_our_tabs_and_not_the_users(
    make_engine, running_chromium, site, other_site
):
    away = other_site.url("/away")
    url = site.page("/", f"<img src={away}><a target=_blank rel=noopener href={away}>Go</a>")
    engine = make_engine(JEVBRIDGE_CDP_URL=running_chromium.url)
    with engine.open(url, prohibited_domains=["localhost"]) as session:
        assert session.run_task('click "Go"').status == "blocked"
        running_chromium.open(other_site.url("/theirs"))
        other_site.wait_for("/theirs")
    assert other_site.received("/away") == []


def test_cookies_from_a_file_stay_out_of_the_users_own(
    make_engine, running_chromium, site, tmp_path
):
    cookie = {"name": "guest", "value": "1", "domain": "127.0.0.1", "path": "/"}
    (path := tmp_path / "state.json").write_text(json.dumps({"cookies": [cookie]}))
    engine = make_engine(JEVBRIDGE_CDP_URL=running_chromium.url)
    engine.run_task(site.url("/ours"), OK, storage_state=path)
    running_chromium.open(site.url("/theirs"))
    assert site.wait_for("/ours").headers["Cookie"] == "guest=1"
    assert "guest" not in site.wait_for("/theirs").headers.get("Cookie", "")


def test_what_cannot_hold_in_an_attached_browser_is_refused(make_engine, site):
    engine = make_engine(JEVBRIDGE_CDP_URL=site.page("/", "no browser"))
    with pytest.raises(jevbridge.UsageError, match="did not launch"):
        engine.open(site.url(), proxy=site.origin)
    with pytest.raises(jevbridge.SetupError, match="Cannot attach"):
        engine.open(site.url())


class TestCloud:
    @pytest.fixture
    def cloud(self):
        with Site() as service:
            yield service

    @pytest.fixture
    def rent(self, make_engine, cloud, monkeypatch):
        # Naming a program would choose to launch it.
        monkeypatch.delenv("JEVBRIDGE_CHROME_EXECUTABLE", raising=False)

        def engine_answered_with(answer, delay=0, **settings):
            cloud.page("/v3/browsers", answer, 201, delay=delay)
            return make_engine(
                BROWSER_USE_API_KEY="bu-key-1234", BROWSER_USE_BASE_URL=cloud.url("/v3"), **settings
            )

        return engine_answered_with

    def test_a_browser_is_made_used_and_stopped(self, rent, cloud, running_chromium, site):
        engine = rent({"id": "b1", "cdpUrl": running_chromium.url})
        assert engine.run_task(site.url(), OK).status == "completed"
        assert [(each.method, each.path, each.json) for each in cloud.requests] == [
            ("POST", "/v3/browsers", {"timeout": 30, "enableRecording": False}),
            ("PATCH", "/v3/browsers/b1", {"action": "stop"}),
        ]
        assert {each.headers["X-Browser-Use-API-Key"] for each in cloud.requests} == {"bu-key-1234"}

    @pytest.mark.parametrize("answer", [{"id": "b1"}, {"id": "b1", "cdpUrl": "nonsense"}])
    def test_one_that_cannot_be_used_is_stopped(self, rent, cloud, site, answer):
        with rent(answer) as engine:
            assert engine.run_task(site.url(), OK).status == "error"
        assert len(cloud.received("/v3/browsers/b1")) == 1

    def test_one_that_arrives_after_a_cancellation_is_stopped(self, rent, cloud, site):
        with rent({"id": "b1", "cdpUrl": site.origin}, delay=0.5) as engine:
            run = engine.start(site.url(), OK)
            cloud.wait_for("/v3/browsers")
            run.cancel()
            run.wait()
        assert [each.method for each in cloud.requests] == ["POST", "PATCH"]

    def test_one_that_will_not_stop_is_named(self, rent, cloud, running_chromium, site):
        cloud.page("/v3/browsers/b1", "", 500)
        outcome = rent({"id": "b1", "cdpUrl": running_chromium.url}).run_task(site.url(), OK)
        assert any("b1 could not be stopped" in note for note in outcome.notes)

    @pytest.mark.parametrize(("country", "sent"), [("US", "us"), ("gb", "uk")])
    def test_a_country_is_spelt_its_way_and_its_complaint_shown(
        self, rent, cloud, site, country, sent
    ):
        engine = rent({}, BROWSER_USE_PROXY_COUNTRY=country)
        detail = [{"loc": ["body", "profileId"], "msg": "is not a UUID"}]
        cloud.page("/v3/browsers", {"detail": detail}, 422)
        assert '"profileId" is not a UUID' in engine.run_task(site.url(), OK).reason
        assert cloud.requests[0].json["proxyCountryCode"] == sent

    def test_a_refusal_is_not_retried(self, rent, cloud, site):
        engine = rent({})
        cloud.route("/v3/browsers", lambda _: Response("", 401))
        assert "BROWSER_USE_API_KEY" in engine.run_task(site.url(), OK).reason
        assert len(cloud.requests) == 1
