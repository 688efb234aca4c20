"""Proxies, host mappings, home-made certificates, and connections that fail."""

import contextlib
import socket

import pytest

import jevbridge
from tests.guard.servers import Proxy, read_request, reset, serving
from tests.support import clean_environment

OK = 'expect "ok"'
FORM = "<form method=post action=/save><input name=note value=hi><button>Save</button></form>"


def named(site, path="/"):
    return site.url(path).replace("127.0.0.1", "app.invalid")


def test_a_mapped_name_is_reached_at_its_address(engine, site):
    mappings = {"*.invalid": "127.0.0.1:1", "app.invalid": f"127.0.0.1:{site.port}"}
    outcome = engine.run_task("http://app.invalid/", OK, host_mappings=mappings)
    assert outcome.status == "completed", outcome.reason
    assert site.requests[0].headers["Host"] == "app.invalid"


def test_a_mapping_is_no_way_round_a_prohibition(engine, site):
    task = {"host_mappings": {"app.invalid": "localhost"}, "prohibited_domains": ["localhost"]}
    assert engine.run_task(named(site), OK, **task).status == "blocked"
    assert site.requests == []


def test_an_http_proxy_gets_each_request_and_its_password(engine, site, other_site):
    site.page("/", f"<img src={other_site.url('/direct')}>{FORM}")
    proxy = Proxy(site, login="ada:p@ss-word")
    with serving(proxy.http) as server:
        outcome = engine.run_task(
            site.url(),
            f'click "Save"; {OK}',
            proxy=f"http://ada:p%40ss-word@{server.address}",
            proxy_bypass=["localhost"],
        )
    assert outcome.status == "completed", outcome.reason
    assert [each for each in proxy.asked if "favicon" not in each] == [
        f"GET {site.url()}",
        f"POST {site.url('/save')}",
    ]
    assert site.received("/save")[0].form == {"note": "hi"}
    assert "Proxy-Authorization" not in other_site.wait_for("/direct").headers


def test_a_socks_proxy_is_given_the_name(engine, site):
    proxy = Proxy(site)
    with serving(proxy.socks) as server:
        outcome = engine.run_task(named(site), OK, proxy=f"socks5://{server.address}")
    assert outcome.status == "completed", outcome.reason
    assert set(proxy.asked) == {f"SOCKS app.invalid:{site.port}"}


@pytest.mark.parametrize("replies", [[b"\5"], [b"\5\0", b"\5"], [b"\5\0", b"\5\0\0"]])
def test_a_socks_proxy_that_hangs_up_halfway_is_named(engine, site, replies):
    def hang_up(connection):
        for reply in replies:
            connection.recv(300)
            connection.sendall(reply)

    with serving(hang_up) as server:
        outcome = engine.run_task(named(site), OK, proxy=f"socks5://{server.address}")
    assert "it closed the connection" in outcome.reason


def test_the_environments_proxy_and_the_operators_authority_apply(
    home, site, secure_site, authority
):
    proxy = Proxy(site, secure_site)
    with serving(proxy.http) as server:
        variables = {"HTTP_PROXY": server.address, "https_proxy": f"http://{server.address}"}
        environment = clean_environment(home, JEVBRIDGE_CA_CERT=authority.file, **variables)
        with jevbridge.Engine(environment=environment) as engine:
            for url in (named(site), named(secure_site), site.url("/local")):
                outcome = engine.run_task(url, OK)
                assert outcome.status == "completed", outcome.reason
    assert f"GET {named(site)}" in proxy.asked
    assert f"CONNECT app.invalid:{secure_site.port}" in proxy.asked
    assert not any("127.0.0.1" in each for each in proxy.asked)


def test_a_certificate_is_checked_against_the_authority_given(engine, secure_site, authority):
    def outcome(url, **task):
        return engine.run_task(url, OK, **task)

    misnamed = secure_site.url().replace("127.0.0.1", "localhost")
    assert "ERR_CERT_COMMON_NAME_INVALID" in outcome(misnamed, ca_cert=authority.file).reason
    assert "ERR_CERT_AUTHORITY_INVALID" in outcome(secure_site.url()).reason
    assert secure_site.requests == []
    assert outcome(secure_site.url(), ca_cert=authority.file).status == "completed"
    assert outcome(misnamed, ignore_https_errors=True).status == "completed"


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ({"proxy": "ftp://127.0.0.1:1"}, "proxy must be"),
        ({"host_mappings": {"app.invalid": "not an address"}}, "hostMappings"),
        ({"ca_cert": __file__}, "holds no certificate"),
    ],
)
def test_a_network_key_that_cannot_be_used_is_a_usage_error(engine, site, task, cause):
    with pytest.raises(jevbridge.UsageError, match=cause):
        engine.open(site.url(), **task)


def test_a_failed_connection_is_reported_by_its_true_cause(engine):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert "ERR_CONNECTION_REFUSED" in engine.run_task(closed, OK).reason
        assert "ERR_NAME_NOT_RESOLVED" in engine.run_task("http://app.invalid", OK).reason
        reason = engine.run_task("http://app.invalid", OK, proxy=closed).reason
        assert "ERR_PROXY_CONNECTION_FAILED" in reason


def dropping(seen, victim, drop, context=None):
    """Keeps connections alive, and drops the first that carries `victim` after another request."""

    def serve(connection):
        if context:
            connection = context.wrap_socket(connection, server_side=True)
        while lines := read_request(connection)[0]:
            seen.append(lines[0].rpartition(" ")[0])
            if seen[-1] == victim and seen.count(victim) == 1:
                return drop(connection)
            body = f"<link rel=icon href=data:,>{FORM}<a href=/next>Next</a> ok".encode()
            head = (
                f"HTTP/1.1 200 \r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            connection.sendall(head.encode() + body)
        return None

    return serve


def say_farewell(connection):
    connection.setblocking(False)
    with contextlib.closing(connection):
        connection.unwrap()


@pytest.mark.parametrize(
    ("scheme", "drop"),
    [("http", reset), ("http", socket.socket.close), ("https", reset), ("https", say_farewell)],
)
def test_a_post_that_the_server_dropped_is_not_sent_again(engine, authority, scheme, drop):
    seen = []
    secure = scheme == "https"
    with serving(dropping(seen, "POST /save", drop, secure and authority.context)) as server:
        trust = {"ca_cert": authority.file} if secure else {}
        outcome = engine.run_task(f"{scheme}://{server.address}/", 'click "Save"', **trust)
    assert seen == ["GET /", "POST /save"]
    assert outcome.status != "completed"
    assert "ERR_CONNECTION_RESET" in str(outcome.raw)


def test_a_get_that_the_server_dropped_is_sent_again(engine):
    seen = []
    with serving(dropping(seen, "GET /next", reset)) as server:
        outcome = engine.run_task(f"http://{server.address}/", f'click "Next"; {OK}')
    assert outcome.status == "completed", outcome.reason
    assert seen == ["GET /", "GET /next", "GET /next"]
