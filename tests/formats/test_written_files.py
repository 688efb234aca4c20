"""Files that people write read as the clean one does, or the error says what is wrong and where."""

import json
import re
from pathlib import Path

import pytest

import jevbridge
from tests.support import clean_environment

CONFIG = """{
  "JEVBRIDGE_MAX_STEPS": 12,
  "JEV_MODEL": "grün // /* a */",
  "JEVBRIDGE_MAX_STALE": 3
}"""
SETTINGS = {"JEVBRIDGE_MAX_STEPS": "12", "JEV_MODEL": "grün // /* a */", "JEVBRIDGE_MAX_STALE": "3"}
LOG = Path(__file__).parent / "releases/0.1/audit-completed.jsonl"


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    path.chmod(0o600)
    return path


def settings_from(home, config):
    save(home / ".config/jevbridge/config.json", config)
    with jevbridge.Engine(environment=clean_environment(home)) as engine:
        return [each["value"] for each in engine.request("settings").values()]


SAME = {
    "Windows": "\ufeff" + CONFIG.replace("\n", "\r\n"),
    "old Mac, with comments": CONFIG.replace(",\n", ", // why\r"),
    "boxed comments": CONFIG.replace("{", "{ /** limits **/").replace("12,", "12, /* model */"),
    "last comma and comment": CONFIG.replace("3", "3,") + " // end",
    "whole numbers with a point": CONFIG.replace("12", "12.0"),
}


@pytest.mark.parametrize("form", SAME)
def test_json_reads_the_same_however_it_was_saved(home, form):
    assert set(settings_from(home, SAME[form])) >= set(SETTINGS.values())


REFUSED = {
    "a code fence on line 1": f"```json\n{CONFIG}\n```",
    "a curly quote on line 3": CONFIG.replace('"JEV_MODEL"', "“JEV_MODEL”"),
    "a single quote on line 2": CONFIG.replace("12", "'12'"),
    "a no-break space on line 2": CONFIG.replace("  ", "\xa0 "),
    "syntax error on line 4": CONFIG.replace("\n", "\r").replace("3", "NaN"),
    "syntax error on line 5": CONFIG.replace("\n}", "\n/* never closed }"),
    'gives "JEVBRIDGE_MAX_STEPS" a second time on line 4': CONFIG.replace("STALE", "STEPS"),
    "save it as UTF-8": CONFIG.encode("utf-16"),
    "is not UTF-8 text": CONFIG.encode("cp1252"),
    "put it in quotes": '{"JEVBRIDGE_SECRET_CARD": 4111111111111111111111}',
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_json_that_cannot_be_read_says_what_and_where(home, complaint):
    with pytest.raises(jevbridge.SetupError, match=f"config.json.*{re.escape(complaint)}"):
        settings_from(home, REFUSED[complaint])


def test_a_secret_file_is_trimmed_and_must_be_utf8(home):
    config = json.dumps({"decision": {"model": {"file": str(home / "key")}}})
    save(home / "key", "\ufeffjev-7 \r\n\r\n")
    assert "jev-7" in settings_from(home, config)
    save(home / "key", "jev-7".encode("utf-16-le"))
    with pytest.raises(jevbridge.SetupError, match="key, which is not UTF-8"):
        settings_from(home, config)


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ('"verifiers": [], "\\u0076erifiers": []', "a second time on line 1"),
        ('"values": {"card": 4111111111111111111111}', "values.card is a number that cannot"),
        ('"values": {"dose": 0.00001}', "values.dose is a number that cannot"),
        ('"verifiers": [{"type": "text_contains", "text": 1e30}]', "[0].text is a number that"),
    ],
)
def test_a_task_file_is_not_read_as_something_else(cli, members, complaint):
    done = cli("run", "--task", "-", stdin=f'{{"url": "about:blank", "goal": "reload", {members}}}')
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_storage_state_may_be_edited_and_a_bad_cookie_is_named(engine, site, tmp_path):
    cookie = '{{"name": "{}", "value": "{}", "domain": "127.0.0.1", "path": "/"}},'
    state = '// signed in\n{{"cookies": [{}]}}'
    good, bad = cookie.format("sid", "1"), cookie.format("theme", "a;b")
    engine.open(site.url(), storage_state=save(tmp_path / "a", state.format(good))).close()
    assert site.requests[0].headers["Cookie"] == "sid=1"
    with pytest.raises(jevbridge.UsageError, match='refused the cookie "theme"'):
        engine.open(site.url(), storage_state=save(tmp_path / "b", state.format(good + bad)))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda log: "\ufeff" + log.replace("\n", "\r\n") + "\r\n", None),
        (lambda log: log.replace('"step":1,', '"step":1e99,'), None),
        (lambda log: log.encode("utf-16"), "line 1 is not UTF-8 text"),
        (lambda log: log.replace('"version":1', '"version":2'), "line 1 is from a later release"),
        (
            lambda log: log.replace('"phase":"observed"', '"phase":"dispatched"'),
            "completed, but an action's effect is not known",
        ),
    ],
    ids=["Windows", "huge step", "UTF-16", "later release", "uncertain"],
)
def test_a_copied_audit_log_passes_or_says_why_not(engine, tmp_path, change, problem):
    log = save(tmp_path / "log", change(LOG.read_text()))
    problems = engine.request("audit.verify", {"path": str(log)})["problems"]
    assert next(iter(problems), None) == problem
