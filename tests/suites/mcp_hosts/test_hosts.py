"""Real hosts complete a task after `jevbridge install`, and the plugins fit their types."""

import json
import os
import shutil
import subprocess

import pytest

from tests.mcp.outside import recent_node
from tests.support import ROOT, Site, clean_environment, npm_install, program

from . import hosts
from .model import HostModel

pytestmark = pytest.mark.timeout(1200)

FORM = "<form method=post action=/in><label>Code <input name=code></label><button>Next</button>"
GOAL = 'type {DOOR} into "Code"; click "Next"; expect "Come in"'
# The secret reaches the page only if the host hands its environment to the server.
SECRET = {"JEVBRIDGE_SECRET_DOOR": "sesame-4711", "JEVBRIDGE_SECRET_DOMAINS_DOOR": "127.0.0.1"}
TYPES = {
    "pi": """import type { ExtensionFactory } from "@earendil-works/pi-coding-agent";
        import { Text } from "@earendil-works/pi-tui";
        export default plugin([], Text) satisfies ExtensionFactory;""",
    "opencode": """import type { PluginModule } from "@opencode-ai/plugin";
        export default plugin([], () => import("@opencode-ai/plugin")) satisfies PluginModule;""",
    "amp": """import type { PluginAPI } from "@ampcode/plugin";
        export default plugin([]) satisfies (amp: PluginAPI) => Promise<void>;""",
}


@pytest.fixture
def run(home, tmp_path):
    """Runs a host or the CLI. What a host sends beyond loopback goes to a dead end."""
    with Site() as dead_end:
        variables = dict.fromkeys(["HTTPS_PROXY", "HTTP_PROXY", "AMP_URL"], dead_end.origin)
        variables |= hosts.OFFLINE | SECRET | {"NO_PROXY": "127.0.0.1,localhost"}
        folder = home / "bin"
        folder.mkdir()
        variables["PATH"] = f"{folder}:{recent_node()}:{os.environ['PATH']}"

        def finished(name, *arguments, **more):
            if not (folder / name).exists():
                known = name in hosts.PACKAGES
                (folder / name).symlink_to(hosts.program_of(name) if known else program(name))
            ended = subprocess.run(
                [folder / name, *arguments],
                env=clean_environment(home, **variables, **more),
                cwd=tmp_path,
                input="",
                capture_output=True,
                text=True,
                timeout=400,
                check=False,
            )
            assert ended.returncode == 0, ended.stdout + ended.stderr
            return ended.stdout

        yield finished


@pytest.mark.parametrize(
    ("host", "way"),
    [(host, "mcp") for host in ("codex", "claude", "opencode", "pi")]
    + [("opencode", "plugin"), ("opencode2", "plugin"), ("pi", "plugin")],
)
def test_a_host_completes_a_task(run, home, site, model_server, host, way):
    site.page("/in", "<h1>Come in</h1>")
    url = site.page("/", FORM)
    calls = [("browser_open", {"url": url}), ("browser_run", {"goal": GOAL})]
    if host == "codex":
        calls.insert(1, ("browser_screenshot", {}))
    if way == "plugin":
        calls = [("ajevt_browser", {"url": url, "goal": GOAL})]
    model = HostModel(model_server, *calls)
    arguments, variables = getattr(hosts, host)(home, model.url)
    run(host, "--version")
    flags = ["--allow-private", "localhost", *["--plugin"] * (way == "plugin")]
    report = json.loads(run("jevbridge", "install", host.rstrip("2"), "--json", *flags))
    actions = [change["action"] for change in report["hosts"][0]["changes"]]
    assert ("run" in actions) == (way == "mcp" and host != "opencode")

    run(host, *arguments, "Open the door.", **variables)
    assert [each.form for each in site.received("/in")] == [{"code": "sesame-4711"}], model.results
    assert host != "codex" or "data:image/png" in model.results[1]
    assert "done" in model.results[-1]
    assert "Drive a real browser" in model.prompt or "jevbridge/SKILL.md" in model.prompt
    assert "sesame" not in model.prompt
    run("jevbridge", "uninstall")
    assert host.startswith("opencode") or "jevbridge" not in run(host, "mcp", "list")


def test_amp_lists_the_server(run):
    """Amp runs no prompt without an account."""
    run("amp", "--version")
    run("jevbridge", "install", "amp", "--no-private")
    assert "jevbridge-mcp" in run("amp", "mcp", "list")
    run("jevbridge", "uninstall")
    assert "jevbridge-mcp" not in run("amp", "mcp", "list")


@pytest.mark.parametrize("host", TYPES)
def test_a_plugin_fits_its_hosts_types(run, tmp_path, host):
    shutil.copytree(ROOT / "examples/hosts/plugins", tmp_path, dirs_exist_ok=True)
    (tmp_path / "node_modules").symlink_to(hosts.modules_of(host))
    (tmp_path / "use.mts").write_text(f'import {{ plugin }} from "./{host}.mjs";\n{TYPES[host]}')
    if host == "amp":
        manual = run("amp", "plugins", "show-docs")
        declared = manual[manual.index("declare module") :].partition("\n}\n")[0]
        (tmp_path / "amp.d.ts").write_text(declared + "\n}\n")
    tools = npm_install("typescript@5.8.3", "@types/node@20.19.0") / "node_modules"
    flags = "--noEmit --allowJs --checkJs --strict --skipLibCheck --module nodenext --target esnext"
    command = [tools / ".bin/tsc", *flags.split(), "--typeRoots", tools / "@types"]
    checked = subprocess.run(
        [*command, *tmp_path.glob("*ts")], capture_output=True, text=True, check=False
    )
    assert (checked.returncode, checked.stdout) == (0, "")
