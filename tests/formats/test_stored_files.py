"""What each release stored, this one opens. The files under releases/ are never edited."""

import json
import shutil
import uuid
from pathlib import Path

import pytest

import jevbridge
from tests.support import clean_environment

from . import shop

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
# Stands in the samples for the folder in which they were made.
HOME = "/home/user"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, home):
    """A copy of one release's samples in `home`, with the paths in them leading there."""
    shutil.copytree(request.param, home, dirs_exist_ok=True)
    for path in filter(Path.is_file, home.rglob("*")):
        path.write_bytes(path.read_bytes().replace(HOME.encode(), bytes(home)))
    return home


def place(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return sample.rename(path)


def test_audit_logs(cli, stored):
    whole, killed = (
        json.loads(cli("verify", "--json", "--audit", stored / f"audit-{name}.jsonl").stdout)
        for name in ("completed", "killed")
    )
    assert (whole["status"], whole["runStatus"], whole["verified"]) == ("pass", "completed", True)
    assert killed["problems"] == ["there is no run_end: the run was cut off"]
    assert [action["label"] for action in killed["uncertainActions"]] == ["Save"]


def test_a_report_of_an_audit_log(cli, engine, site, stored):
    report = cli("report", stored / "audit-completed.jsonl").stdout
    with engine.open(site.page("/report", report)) as page:
        text = page.observe().text
    assert "The result is verified" in text
    assert "click “Save”" in text


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        ("prose", "Search and view the cheapest"),
        ("steps", 'type {kind} into "Kind"; click "Look for teas"; click "View" near "Bancha"'),
    ],
)
def test_recipes(engine, site, stored, name, goal):
    recipe = stored / f"recipe-{name}.json"
    before = recipe.read_text()
    outcome = engine.run_task(
        shop.URL,
        goal,
        values={"kind": "Black", "size": "Large", "budget": "low"},
        verifiers=[{"type": "url_contains", "text": "/tea/bancha"}],
        recipe=recipe,
        **shop.serve(site),
    )
    assert outcome.status == "completed", outcome.reason
    assert site.received("/results")[0].query["kind"] == "Black"
    assert recipe.read_text() == before


def test_storage_state(engine, site, stored):
    keys = {"storage_state": stored / "storage-state.json", **shop.serve(site)}
    with engine.open(shop.URL + "account", **keys) as page:
        assert page.observe().text == "Known: True\nTheme: dark"


def test_settings(stored):
    place(stored / "config.json", stored / ".config/jevbridge/config.json")
    (stored / "key").chmod(0o600)
    environment = clean_environment(stored, MODEL="jev-sample")
    with jevbridge.Engine(environment=environment, dotenv=stored / "dotenv") as engine:
        settings = {name: each["value"] for name, each in engine.request("settings").items()}
    expected = {
        "TYPESAFE_API_KEY": "[hidden]",
        "TYPESAFE_MODEL": "jev-sample",
        "JEVBRIDGE_ALLOWED_DOMAINS": '["shop.test"]',
        "JEVBRIDGE_MAX_COST_USD": "0.25",
        "JEVBRIDGE_MAX_STEPS": "12",
        "JEVBRIDGE_SECRET_PIN": "[hidden]",
    }
    assert {name: settings.get(name) for name in expected} == expected


def test_a_profile_and_a_scratch_folder(site, stored, tmp_path_factory):
    profile = place(stored / "profile", stored / ".local/share/jevbridge/profiles/work")
    temporary = tmp_path_factory.mktemp("t")
    abandoned = place(stored / "scratch", temporary / "jevbridge-a1B2c3")
    with jevbridge.Engine(environment=clean_environment(stored, TMPDIR=temporary)) as engine:
        assert engine.request("profiles.list") == {"profiles": ["work"]}
        keys = {"profile": "work", **shop.serve(site)}
        assert engine.run_task(shop.URL, 'expect "Teas"', **keys).status == "completed"
    assert not abandoned.exists()
    preferences = json.loads((profile / "Default/Preferences").read_text())
    assert preferences["session"]["restore_on_startup"] == 1, "session cookies are still kept"
    assert "ca_certificates" not in preferences.get("certificates", {}), "trust was for one run"


def test_an_interrupted_batch(batches, site, stored):
    rows = stored / "batch.csv"
    name = uuid.uuid5(uuid.NAMESPACE_OID, str(rows.resolve()))
    place(stored / "batch-ledger.jsonl", stored / f".local/state/jevbridge/batches/{name}.jsonl")
    shop.serve(site)
    mapping = f"--host-mapping=shop.test=127.0.0.1:{site.port}"
    outcomes = batches.run(rows, "--task", stored / "task.json", mapping)[1].values()
    assert [
        (each["status"], each.get("resumed"), each.get("mayHaveActed")) for each in outcomes
    ] == [
        ("completed", True, None),
        ("cancelled", True, True),
        ("completed", None, None),
    ]
    assert [request.form for request in site.received("/ordered")] == [{"name": "waiting"}]


def test_what_install_added(cli, stored, tmp_path):
    place(stored / "hosts.json", stored / ".local/state/jevbridge/hosts.json")
    config = place(stored / "cursor.json", stored / ".cursor/mcp.json")
    assert cli("uninstall", "cursor", env={"PATH": tmp_path}).returncode == 0
    assert json.loads(config.read_text()) == {"mcpServers": {"other": {"command": "other"}}}
