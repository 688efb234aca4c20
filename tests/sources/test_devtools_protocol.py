"""What the code says to Chromium and reads from it, against the published protocol."""

import json
import re

import pytest

from tests.support import ROOT
from tests.support.npm import npm_install

NAME = re.compile(r'"([A-Z][A-Za-z]+\.[a-z][A-Za-z]+)"')
OUR_OWN_EVENT = "Connection.lost"
# Nothing else announces a navigation that a page has put off, such as a refresh, and the
# commands that replace the one for going offline are missing from older browsers.
DEPRECATED_BUT_NEEDED = {"Page.frameScheduledNavigation", "Network.emulateNetworkConditions"}


@pytest.fixture(scope="module")
def protocol():
    """Each command and event by its full name."""
    folder = npm_install("devtools-protocol@0.0.1783413") / "node_modules/devtools-protocol/json"
    domains = [
        each for file in folder.glob("*") for each in json.loads(file.read_text())["domains"]
    ]
    return {
        f"{domain['domain']}.{member['name']}": member
        for domain in domains
        for member in domain.get("commands", []) + domain.get("events", [])
    }


def uses():
    """Each protocol name in the sources, with the text that follows it."""
    for path in (ROOT / "src").rglob("*.[ch]pp"):
        text = path.read_text()
        for found in NAME.finditer(text):
            if found[1] != OUR_OWN_EVENT:
                yield found[1], text[found.end() :]


def written_keys(rest):
    """The keys of the `, {{"key", value}, ...}` that `rest` starts with; else None."""
    if not re.match(r',\s*\{\{"', rest):
        return None
    keys, depth = set(), 0
    for token in re.finditer(r'\{(?:"(\w+)",)?|\}|"(?:\\.|[^"\\])*"', rest):
        depth += {"{": 1, "}": -1}.get(token[0][0], 0)
        if depth == 0:
            break
        if depth == 2 and token[1]:
            keys.add(token[1])
    return keys


def test_every_command_and_event_exists(protocol):
    names = {name for name, _ in uses()}
    assert "Page.navigate" in names
    assert names - set(protocol) == set()
    assert {name for name in names if protocol[name].get("deprecated")} <= DEPRECATED_BUT_NEEDED


def test_commands_have_their_required_parameters_and_no_others(protocol):
    calls = [(name, keys) for name, rest in uses() if (keys := written_keys(rest))]
    assert calls
    for name, keys in calls:
        parameters = protocol[name]["parameters"]
        required = {each["name"] for each in parameters if not each.get("optional")}
        current = {each["name"] for each in parameters if not each.get("deprecated")}
        assert required <= keys <= current, name
