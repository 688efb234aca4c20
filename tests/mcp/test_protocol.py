"""JSON-RPC, the two protocol eras, and the tool list. No browser starts here."""

import json
import random
import subprocess

import jsonschema
import pytest

from tests.support import clean_environment, program

from .client import STATELESS, RpcError

PAGE = "open run snapshot screenshot click type keys scroll drag tabs"
PAGE += " network console script resize pdf close"
FAST = "doctor start status approve cancel verify list_sessions"


def names(server):
    return [tool["name"] for tool in server.request("tools/list")["tools"]]


def test_the_default_list_is_complete_and_small(make_mcp):
    listed = make_mcp().request("tools/list")
    tools = {tool["name"]: tool for tool in listed["tools"]}
    assert list(tools) == [
        *(f"browser_{name}" for name in PAGE.split()),
        *(f"browser_fast_{name}" for name in FAST.split()),
    ]
    assert len(json.dumps(listed)) < 9000
    assert tools["browser_fast_approve"]["annotations"]["destructiveHint"]
    assert tools["browser_snapshot"]["annotations"]["readOnlyHint"]


def test_sets_are_chosen_by_name(make_mcp):
    assert names(make_mcp("--tools", "Ajevt, browser,ajevt")) == ["ajevt_browser", "browser"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [(["--tools", "pages"], '"page"'), (["--approvals", "never"], "person"), (["--api-key=1"], "")],
)
def test_a_wrong_flag_ends_the_server(home, flags, complaint):
    command = [program("jevbridge-mcp"), *flags]
    ended = subprocess.run(
        command, env=clean_environment(home), input="", capture_output=True, text=True, check=False
    )
    assert (ended.returncode, ended.stdout) == (2, "")
    assert complaint in ended.stderr


def test_a_wrong_setting_is_a_tool_error(make_mcp):
    server = make_mcp(env={"JEVBRIDGE_MAX_STEPS": "ten"})
    assert "JEVBRIDGE_MAX_STEPS" in server.call("browser_open", url="about:blank").text


@pytest.mark.parametrize(
    ("asked", "given"), [("2024-11-05",) * 2, ("2025-06-18",) * 2, ("1999-01-01", "2025-11-25")]
)
def test_the_handshake_agrees_on_a_version(make_mcp, asked, given):
    server = make_mcp(version=asked)
    assert server.greeting["protocolVersion"] == given
    assert server.request("ping") == {}


def test_the_stateless_era_needs_no_handshake(make_mcp):
    server = make_mcp(version=STATELESS)
    found = server.request("server/discover")
    assert STATELESS in found["supportedVersions"]
    assert found["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "jevbridge"
    for result in (found, server.request("tools/list")):
        assert result["resultType"] == "complete"
        assert {"ttlMs", "cacheScope"} <= set(result)


def test_a_request_of_no_era_is_refused(make_mcp):
    server = make_mcp(version=None)
    with pytest.raises(RpcError) as missing:
        server.request("tools/list")
    with pytest.raises(RpcError) as unknown:
        server.request("tools/list", **{"io.modelcontextprotocol/protocolVersion": "2031-01-01"})
    assert (missing.value.code, unknown.value.code) == (-32602, -32022)
    assert unknown.value.data["requested"] == "2031-01-01"


def test_bad_messages_are_answered_and_survived(make_mcp):
    server = make_mcp()
    for line, code in [
        ("{", -32700),
        ("[" * 5000, -32700),
        ("7", -32600),
        ("[]", -32600),
        ('{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32600),
        ('{"jsonrpc": "2.0", "id": 1, "method": "prompts/list"}', -32601),
        ('{"jsonrpc": "2.0", "id": 1, "method": "native-ui/action"}', -32601),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "x"}}', -32602),
    ]:
        server.write(line + "\r\n")
        assert server.receive()["error"]["code"] == code, line
    server.send({"method": "notifications/cancelled", "params": {"requestId": 0}})
    server.write(json.dumps([{"jsonrpc": "2.0", "id": n, "method": "tools/list"} for n in "ab"]))
    assert [each["id"] for each in server.receive()] == ["a", "b"]


def test_arguments_that_a_schema_forbids_are_refused(mcp):
    chance = random.Random(6)
    samples = [True, -1, 1.5, 10**12, "text", "x" * 5000, [], [1], {"a": 1}]
    for tool in mcp.request("tools/list")["tools"]:
        schema = jsonschema.Draft202012Validator(tool["inputSchema"])
        schema.check_schema(schema.schema)
        keys = [*schema.schema["properties"], "apiKey", "secrets"]
        for _ in range(30):
            arguments = {chance.choice(keys): chance.choice(samples) for _ in range(2)}
            if not schema.is_valid(arguments) or {"apiKey", "secrets"} & set(arguments):
                assert mcp.call(tool["name"], **arguments).is_error, (tool["name"], arguments)
    assert 'did you mean "maxSteps"' in mcp.call("browser_run", goal="x", max_steps=1).text
