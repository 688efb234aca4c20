"""`jevbridge install` and `uninstall`, in a home of the test's own with no host's command in it."""

import json
import os
import random
import re
import stat
import subprocess

import pytest

from tests.support import clean_environment, program

CONFIGS = {
    "codex": (".codex/config.toml", None),
    "claude": (".claude.json", "mcpServers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "opencode": (".config/opencode/opencode.json", "mcp"),
    "amp": (".config/amp/settings.json", "amp.mcpServers"),
    "pi": (".pi/agent/mcp.json", "mcpServers"),
}
TOML = '# mine\nmodel = "x"\n\n[mcp_servers.other] # keep\ncommand = "other"\n'


@pytest.fixture
def run(cli, tmp_path):
    return lambda *words, **env: cli(*words, env={"PATH": tmp_path, **env})


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def files(home, backups=False):
    found = (path for path in home.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in found if ("backup" in path.name) == backups}


def parsed(path):
    text = re.sub(r"/\*.*?\*/|(?<!:)//.*", "", path.read_text("utf-8-sig"))
    return json.loads(re.sub(r",(\s*[}\]])", r"\1", text))


def test_every_host_gets_an_entry_and_gives_it_back(run, home):
    for name, section in CONFIGS.values():
        other = (
            f'{{\n  // mine\n  "{section}": {{\n    "other": {{"url": "https://a.test"}}\n  }}\n}}'
        )
        save(home / name, other if section else TOML).chmod(0o640)
    before = files(home)
    assert "would write" in run("install", "--dry-run").stdout
    assert (files(home), files(home, backups=True)) == (before, {})

    secrets = {"TYPESAFE_API_KEY": "ts_sesame", "JEVBRIDGE_SECRET_PIN": "sesame"}
    assert run("install", "--allow-private", "localhost", **secrets).returncode == 0
    assert sorted(files(home, backups=True).values()) == sorted(before.values())
    for name, section in CONFIGS.values():
        text = (home / name).read_text()
        assert all(part in text for part in ("mine", "other", "jevbridge-mcp", "localhost"))
        assert not section or set(parsed(home / name)[section]) == {"other", "jevbridge"}
        assert stat.S_IMODE((home / name).stat().st_mode) == 0o640
    assert all(f'"{name}"' in (home / ".codex/config.toml").read_text() for name in secrets)
    for name in ("ALL_PROXY", "SSL_CERT_DIR", "CHROME_CONFIG_HOME"):
        assert f'"{name}"' in (home / ".codex/config.toml").read_text()
    installed = files(home)
    assert not any(b"sesame" in content for content in installed.values())
    for skills in (".agents", ".claude"):
        assert "name: jevbridge" in (home / skills / "skills/jevbridge/SKILL.md").read_text()

    assert run("install", **secrets).stdout.count("nothing to change") == len(CONFIGS)
    assert files(home) == installed
    run("install", "--no-private")
    assert not any(b'"localhost"' in content for content in files(home).values())
    run("uninstall", "pi")
    assert (home / ".agents/skills/jevbridge/SKILL.md").exists()
    assert run("uninstall").returncode == 0
    assert files(home) == before


def test_what_was_made_is_removed_whole(run, home):
    assert run("install", *CONFIGS).returncode == 0
    assert run("install", "--plugin", "pi", "amp", "opencode").returncode == 0
    run("uninstall")
    assert files(home) == {}


def test_json_comes_back_byte_for_byte(run, home):
    chance = random.Random(7)
    for _ in range(15):

        def gap():
            return chance.choice(["", " ", "\r\n", "\n\t", " /* }, */ ", ' // "mcp": {\n'])

        members = chance.sample(['"a": [1, {"mcp": "\\"}"}]', '"b": null', '"mcp": {"x": {}}'], 2)
        body = ",".join(gap() + each + gap() for each in members[: chance.randrange(3)])
        text = chance.choice(["", "\ufeff"]) + f"{gap()}{{{body or gap()}}}{gap()}"
        config = save(home / CONFIGS["opencode"][0], text)
        assert run("install", "opencode").returncode == 0, text
        assert parsed(config)["mcp"]["jevbridge"]["type"] == "local"
        run("uninstall")
        assert config.read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("host", "text", "complaint"),
    [
        ("cursor", '{"mcpServers": {"a": 1', "line 1"),
        ("cursor", '{"mcpServers": {"a": {}},\n"mcpServers": {}}', "a second time on line 2"),
        ("codex", TOML.encode("utf-16-le").decode(), "save it as UTF-8"),
        ("cursor", '{"mcpServers": {"jevbridge": {"command": "mine"}}}', "did not add"),
        ("codex", '[mcp_servers]\n"jevbridge" = { command = "mine" }\n', "did not add"),
    ],
)
def test_what_is_not_ours_is_left_alone(run, home, host, text, complaint):
    config = save(home / CONFIGS[host][0], text)
    refused = run("install", host, "--json")
    assert refused.returncode == 4
    assert complaint in json.loads(refused.stdout)["hosts"][0]["error"]
    run("uninstall", host)
    assert files(home) == {config: text.encode()}


def test_an_entry_that_now_runs_something_else_stays(run, home):
    run("install", "cursor")
    config = save(home / CONFIGS["cursor"][0], '{"mcpServers": {"jevbridge": {"command": "mine"}}}')
    assert run("install", "cursor").returncode == 4
    run("uninstall")
    assert "mine" in config.read_text()


def test_a_changed_skill_and_a_link_survive(run, home):
    target = save(home / "dotfiles/mcp.json", "{}")
    (home / ".cursor").mkdir()
    (home / ".cursor/mcp.json").symlink_to(target)
    run("install")
    assert "jevbridge" in target.read_text()
    skill = save(home / ".agents/skills/jevbridge/SKILL.md", "my own words")
    run("install")
    run("uninstall")
    assert (skill.read_text(), target.read_text()) == ("my own words", "{}")


def test_a_hosts_command_is_used_and_may_not_drop_comments(run, home, tmp_path):
    config = save(home / CONFIGS["pi"][0], "{ // mine\n}")
    script = f"""#!/bin/sh\necho "$@" > {tmp_path}/words
        echo '{{"mcpServers": {{"jevbridge": {{}}}}}}' > {config}"""
    save(tmp_path / "pi", script).chmod(0o755)
    run("install", "pi")
    assert (tmp_path / "words").read_text().startswith("mcp add jevbridge --exposure direct -- /")
    assert "// mine" in config.read_text()
    assert parsed(config)["mcpServers"]["jevbridge"]["exposure"] == "direct"


@pytest.mark.parametrize(("typed", "allowed"), [("y\n", True), ("\n", False)])
def test_a_person_is_asked_about_localhost(home, tmp_path, typed, allowed):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    command = [program("jevbridge"), "install", "cursor"]
    env = clean_environment(home, PATH=tmp_path)
    subprocess.run(command, env=env, stdin=terminal, stderr=terminal, check=True, timeout=60)
    assert b"May agents open localhost?" in os.read(keyboard, 4096)
    assert ("localhost" in (home / CONFIGS["cursor"][0]).read_text()) == allowed
    os.close(keyboard)
    os.close(terminal)
