"""How requests reach a model: TLS, kept connections, proxies, retries and refusals."""

import base64
import time

import pytest

import jevbridge
from tests.chat.proxy import tunnelling_to
from tests.standin.chat import KEY, PATH, ChatModel, call, error
from tests.support import Response, clean_environment

GIVE_UP = call("give_up", reason="Reached")
REACHED = "The agent gave up: Reached"
PASSED_ON = {"message": "Provider failed", "metadata": {"raw": '{"message": "Unknown field"}'}}


@pytest.fixture
def ask(site):
    url = site.page("/", "<p>Hello")
    return lambda engine, **task: engine.run_task(url=url, goal="Say hello", mode="agent", **task)


@pytest.fixture
def secure(tls_model_server):
    model = ChatModel(tls_model_server)
    model.acts(call("read"), call("read"), GIVE_UP)
    return model


@pytest.fixture
def ask_securely(ask, secure, home):
    def at(host, **environment):
        base = f"https://{host}:{secure.server.port}/v1"
        settings = secure.as_agent | {"JEVBRIDGE_AGENT_BASE_URL": base}
        with jevbridge.Engine(settings, environment=clean_environment(home, **environment)) as made:
            return ask(made)

    return at


def test_one_verified_connection_carries_every_request(ask_securely, secure):
    with tunnelling_to(secure.server.port) as proxy:
        outcome = ask_securely("localhost", HTTPS_PROXY=proxy.address, **secure.server.trust)
    assert (outcome.reason, len(secure.asked), secure.server.connections) == (REACHED, 3, 1)
    assert (proxy.tunnels, outcome.raw["budget"]["used"]["costUsd"]) == ([], 0)


def test_an_unknown_authority_is_refused(ask_securely, secure):
    outcome = ask_securely("127.0.0.1")
    assert (outcome.status, outcome.error_kind, secure.asked) == ("error", "environment", [])
    assert "certificate" in outcome.error
    assert "SSL_CERT_FILE" in outcome.error


def test_a_certificate_for_another_name_is_refused(ask_securely, secure):
    with tunnelling_to(secure.server.port) as proxy:
        outcome = ask_securely("other.test", ALL_PROXY=proxy.address, **secure.server.trust)
    assert "hostname mismatch" in outcome.error
    assert not secure.asked


def test_a_proxy_gets_its_credentials_and_an_unpriced_model_is_not_free(ask_securely, secure):
    secure.usage = {"prompt_tokens": 1000, "completion_tokens": 100}
    basic = "Basic " + base64.b64encode(b"me:p@ss").decode()
    with tunnelling_to(secure.server.port, basic) as proxy:
        outcome = ask_securely(
            "model.test",
            https_proxy=f"http://me:p%40ss@{proxy.address}",
            NO_PROXY="odel.test, model.test:1",
            **secure.server.trust,
        )
    assert (outcome.reason, proxy.tunnels) == (REACHED, [f"model.test:{secure.server.port}"])
    assert outcome.raw["budget"]["used"]["costUsd"] == pytest.approx(3 * (0.003 + 0.0015))


def test_a_proxy_that_refuses_is_named_without_its_password(ask_securely, secure):
    with tunnelling_to(secure.server.port, "Basic other") as proxy:
        outcome = ask_securely("model.test", HTTPS_PROXY=f"http://me:sesame@{proxy.address}")
    assert f"through the proxy {proxy.address}: the proxy answered HTTP 407" in outcome.error
    assert "sesame" not in outcome.error


@pytest.mark.parametrize("exempt", ["*", "example.test, 0.0.0.0/8"])
def test_no_proxy_exempts_a_host(ask_securely, secure, exempt):
    # This address leads to our own server without being loopback; its certificate then refuses.
    with tunnelling_to(secure.server.port) as proxy:
        environment = {"HTTPS_PROXY": proxy.address, "NO_PROXY": exempt} | secure.server.trust
        outcome = ask_securely("0.0.0.0", **environment)
    assert "IP address mismatch" in outcome.error
    assert not proxy.tunnels


def test_passing_faults_are_retried_after_the_pause_asked_for(ask, chat_engine, chat):
    arrivals = []

    def noting(answer):
        return lambda _: arrivals.append(time.monotonic()) or answer

    # The header in milliseconds wins; otherwise the run would time out.
    busy = error(429, "Slow down", {"retry-after-ms": "700", "retry-after": "50"})
    hidden = Response({"error": {"code": 502, "message": "Upstream"}}, 200, {"retry-after": "0"})
    chat.acts(noting(busy), noting(hidden), GIVE_UP)
    assert ask(chat_engine, timeout_ms=40_000).reason == REACHED
    assert arrivals[1] - arrivals[0] >= 0.7


def test_a_model_that_takes_tools_only_without_reasoning_is_asked_that_way(ask, chat_engine, chat):
    refusal = error(400, "Function tools with reasoning_effort are not supported for this model")
    chat.acts(lambda asked: GIVE_UP if asked.body.get("reasoning_effort") == "none" else refusal)
    assert (ask(chat_engine).reason, len(chat.asked)) == (REACHED, 2)


def test_the_deadline_cuts_a_pause_short(ask, chat_engine, chat):
    chat.acts(error(503, "Later", {"retry-after": "59"}))
    outcome = ask(chat_engine, timeout_ms=1500)
    assert outcome.status == "timeout"
    assert outcome.duration_ms < 30_000


def test_a_connection_that_the_server_closes_is_replaced(ask, chat_engine, chat):
    until_closed = '{"choices": [{"message": {"tool_calls": [{"function": {"name": "read"}}]}}]}'
    chunked = f"a\r\n{until_closed[:10]}\r\n{len(until_closed) - 10:x}\r\n{until_closed[10:]}\r\n"
    chat.acts(
        Response(iter([until_closed])),
        Response(iter([chunked, "0\r\n\r\n"]), headers={"Transfer-Encoding": "chunked"}),
        GIVE_UP,
    )
    assert (ask(chat_engine).reason, len(chat.asked)) == (REACHED, 3)


@pytest.mark.parametrize(
    ("answer", "kind", "named", "attempts"),
    [
        (error(401, f"Wrong key {KEY}"), "environment", "JEVBRIDGE_AGENT_API_KEY", 1),
        (error(402, "Out of credit"), "environment", "no credit", 1),
        (Response({"error": {"code": "insufficient_quota"}}, 429), "environment", "no credit", 1),
        (error(400, "Your credit balance is too low"), "environment", "no credit", 1),
        (Response([{"error": {"message": "Bad API key"}}], 400), "environment", "_API_KEY", 1),
        (error(400, "The supported API model names are x"), "environment", "AGENT_MODEL", 1),
        (Response({"error": PASSED_ON}, 400), "runtime", "HTTP 400: Unknown field)", 1),
        (Response({"choices": [{"message": {"refusal": "Not that"}}]}), "runtime", "Not that", 1),
        (Response("<html>Blocked", 403), "environment", "firewall", 1),
        (error(404, "The model x does not exist"), "environment", "JEVBRIDGE_AGENT_MODEL", 1),
        (Response("", 307, {"Location": "/moved"}), "environment", "JEVBRIDGE_AGENT_BASE_URL", 1),
        (error(500, "Out of memory", {"retry-after": "0"}), "runtime", "Out of memory", 3),
        (Response(b"\xff not JSON"), "runtime", "JSON", 1),
        (Response({"choices": []}), "runtime", "choices", 1),
        (Response("", headers={"Content-Length": 2**30}), "environment", "16 MiB", 1),
    ],
)
def test_a_refusal_names_its_cause(ask, chat_engine, chat, answer, kind, named, attempts):
    chat.acts(answer)
    outcome = ask(chat_engine)
    assert (outcome.status, outcome.error_kind, len(chat.asked)) == ("error", kind, attempts)
    assert named in outcome.error
    assert KEY not in outcome.error
    assert {each.path for each in chat.server.requests} == {PATH}
