"""The official SDKs drive every tool against a real browser, and MCP Inspector lints the list."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.mcp.client import Result
from tests.mcp.fixtures import ALL_TOOLS
from tests.mcp.outside import python_with, recent_node
from tests.support import clean_environment, npm_install, program

pytestmark = pytest.mark.timeout(900)

HERE = Path(__file__).parent
ERAS = ["handshake", "stateless"]
BUY = 'click "Place order"; expect "Order placed"'
PAGE = """<title>Board</title><form action=/go><label>Word <input name=q></label></form>
<p draggable=true>Milk</p><div ondragover="event.preventDefault()" ondrop="fetch('/dropped')"
style="position: fixed; inset: 200px 0 0 0">Done</div><div style="height: 3000px"></div>"""


class Relay:
    def __init__(self, process):
        self.process = process
        self.unused = set(json.loads(process.stdout.readline()))

    def __call__(self, name, /, fails=False, **arguments):
        self.unused.discard(name)
        call = json.dumps({"name": name, "arguments": arguments})
        print(call, file=self.process.stdin, flush=True)
        self.last = json.loads(self.process.stdout.readline())
        result = Result(self.last["result"])
        assert result.is_error == fails, result.text
        return result


@pytest.fixture(params=[f"{sdk}-{era}" for sdk in ("typescript", "python") for era in ERAS])
def call(request, home):
    sdk, era = request.param.split("-")
    env = clean_environment(home)
    if sdk == "python":
        relay = [python_with("mcp==2.4.1"), HERE / "relay.py"]
    else:
        packages = "@modelcontextprotocol/sdk@1.32.3", "@modelcontextprotocol/client@2.6.0"
        env["NODE_PATH"] = npm_install(*packages) / "node_modules"
        relay = ["node", HERE / "relay.cjs"]
    command = [*relay, era, program("jevbridge-mcp"), *ALL_TOOLS]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True) as process:
        yield Relay(process)
    assert process.returncode == 0


def test_every_tool(call, site, shop):
    page = call("browser_open", url=site.page("/", PAGE))
    call("browser_drag", fromRef=page.ref("Milk"), toX=300, toY=400)
    site.wait_for("/dropped")
    call("browser_scroll", direction="down")
    assert call("browser_screenshot").raw["content"][1]["type"] == "image"
    call("browser_type", ref=call("browser_snapshot").ref("Word"), text="plums")
    call("browser_keys", keys="Enter")
    assert site.received("/go")[0].query == {"q": "plums"}
    call("browser_click", ref=call("browser_tabs", action="new", url=shop).ref("Place order"))
    assert call("browser_run", goal='expect "Order placed"')["status"] == "done"
    assert "POST" in call("browser_network").text
    call("browser_console")
    call("browser_resize", width=800, height=600)
    call("browser_pdf")
    assert call("browser_script", script="6 * 7")["returned"] == "42"
    call("browser_close")

    assert call("browser_fast_doctor", mode="steps")["status"] == "ready"
    session = {"sessionId": call("browser_fast_start", url=shop, goal=BUY)["sessionId"]}
    assert call("browser_fast_status", waitMs=60_000, **session)["state"] == "completed"
    assert call("browser_fast_verify", **session)["verified"]
    assert call("browser_fast_cancel", **session)["alreadyFinished"]
    assert call("browser_fast_list_sessions")["active"] == 0
    call("browser_fast_approve", fails=True, approvalId="apr_0", approved=True, **session)

    assert call("ajevt_browser", url=shop, goal=BUY)["status"] == "done"
    button = call("browser", action="navigate", url=shop).ref("Place order")
    assert "Order placed" in call("browser", action="click", ref=button).text
    assert (len(site.received("/order")), call.last["asked"]) == (4, 5)
    assert call.last["progress"] > 0
    assert call.unused == set()


@pytest.mark.parametrize("era", ["legacy", "modern"])
def test_inspector_finds_nothing(home, era):
    inspector = npm_install("@modelcontextprotocol/inspector@2.19.0") / "node_modules/.bin"
    server = {"command": str(program("jevbridge-mcp")), "args": ALL_TOOLS}
    config = home / "servers.json"
    config.write_text(json.dumps({"mcpServers": {"jevbridge": server}}))
    flags = f"--server jevbridge --method tools/list --strict --protocol-era {era}".split()
    command = [recent_node() / "node", inspector / "mcp-inspector", "--cli", "--config", config]
    env = clean_environment(home, MCP_INSPECTOR_SECRET_STORE="memory")
    listed = subprocess.run(
        [*command, *flags], env=env, capture_output=True, text=True, check=False
    )
    findings = [line for line in listed.stderr.splitlines() if "secret" not in line.lower()]
    assert (listed.returncode, findings) == (0, [])
    assert len(json.loads(listed.stdout)["tools"]) == 25
