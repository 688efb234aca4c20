"""Real coding agents from npm, each set up in a test's own home to use a stand-in model."""

import json
import platform
import sys

from tests.support import npm_install

MACHINE = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
SYSTEM = f"{sys.platform}-{MACHINE}"

# The packages of each, and its program among them.
PACKAGES = {
    "codex": (["@openai/codex@0.177.4"], ".bin/codex"),
    "claude": (["@anthropic-ai/claude-code@2.1.358"], f"@anthropic-ai/claude-code-{SYSTEM}/claude"),
    "opencode": (
        ["opencode-ai@1.19.5", "@opencode-ai/plugin@1.19.3"],
        f"opencode-{SYSTEM}/bin/opencode",
    ),
    "opencode2": ([f"@opencode/cli-{SYSTEM}@2.2.5"], f"@opencode/cli-{SYSTEM}/bin/opencode"),
    "pi": (["@earendil-works/pi-coding-agent@1.11.0"], ".bin/pi"),
    "amp": (["@ampcode/cli@0.0.1790142911-g7618fb"], f"@ampcode/cli-{SYSTEM}/amp"),
}
OFFLINE = dict.fromkeys(
    [
        "AMP_SKIP_UPDATE_CHECK",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "OPENCODE_DISABLE_AUTOUPDATE",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS",
        "OPENCODE_DISABLE_MODELS_FETCH",
        "PI_OFFLINE",
    ],
    "1",
)


def modules_of(host):
    return npm_install(*PACKAGES[host][0]) / "node_modules"


def program_of(host):
    return (modules_of(host) / PACKAGES[host][1]).resolve()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))


# Each function sets a host up, and gives its arguments and variables for one unattended prompt.


def codex(home, url):
    provider = f'name = "stand-in"\nbase_url = "{url}/v1"\nwire_api = "responses"\n'
    settings = '# mine\nmodel = "stand-in"\nmodel_provider = "local"\n\n[model_providers.local]\n'
    save(home / ".codex/config.toml", settings + provider)
    allow = 'mcp_servers.jevbridge.default_tools_approval_mode="approve"'
    return ["exec", "--skip-git-repo-check", "-c", allow], {}


def claude(_home, url):
    variables = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "stand-in"}
    # The stand-in cannot search for tools, so they are all offered at once.
    variables["ENABLE_TOOL_SEARCH"] = "false"
    return ["--allowedTools", "mcp__jevbridge", "--print"], variables


def opencode2(home, url):
    folder = home / ".config/opencode"
    local = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1"},
        "models": {"stand-in": {}},
    }
    save(folder / "opencode.json", {"model": "local/stand-in", "provider": {"local": local}})
    return ["run", "--standalone"], {}


def opencode(home, url):
    opencode2(home, url)
    folder = home / ".config/opencode"
    # OpenCode would download its plugin package into this folder.
    for name in ("node_modules", "package.json", "package-lock.json"):
        (folder / name).symlink_to(modules_of("opencode").parent / name)
    return ["run"], {}


def pi(home, url):
    local = {"baseUrl": f"{url}/v1", "api": "openai-completions", "apiKey": "stand-in"}
    local["models"] = [{"id": "stand-in"}]
    save(home / ".pi/agent/models.json", {"providers": {"local": local}})
    return ["--model", "local/stand-in", "--print"], {}
