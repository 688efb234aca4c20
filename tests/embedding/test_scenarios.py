import json
from pathlib import Path

import pytest

from .languages import LANGUAGES, play

SCENARIOS = json.loads(Path(__file__).with_name("scenarios.json").read_text())
AWKWARD = 'Zoë "7" \\ 🚆'
MARKS = {
    "c": pytest.mark.threads,
    "cpp": pytest.mark.threads,
    "node": pytest.mark.foreign_build,
    "rust": pytest.mark.foreign_build,
}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("language", [pytest.param(x, marks=MARKS.get(x, ())) for x in LANGUAGES])
def test_scenarios_end_alike(language, site, checkout_url, home):
    entries, endings, posts = [], [], []
    for scenario in SCENARIOS:
        names = [f"{scenario['name']} {n} {AWKWARD}" for n in range(scenario.get("copies", 1))]
        task = {"url": checkout_url, "stepTimeoutMs": 100_000, **scenario["task"]}
        tasks = [task | {"values": {"name": name}} for name in names]
        entries.append({"caller": scenario.get("caller", "waits"), "tasks": tasks})
        endings += [scenario["ends"]] * len(names)
        posts += [(path, name) for path in scenario.get("posts", []) for name in names]

    assert [ending for ending, _ in play(language, entries, home)] == endings
    received = [(each.path, each.form["name"]) for each in site.requests if each.method == "POST"]
    assert sorted(received) == sorted(posts)
