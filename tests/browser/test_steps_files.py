"""Files of steps, and `use`, `if` and `until`."""

import pytest

import jevbridge
from tests.browser.stepping import follow, page, said

SHOP = """<h1>Shop</h1><p id=who>Sign in first</p><label>Name <input id=field></label>
<button onclick="say('in ' + field.value); who.textContent = 'Welcome'">Continue</button>
<button onclick="say('look')">Show details</button>"""
MAIN = """# Opens the shop
url: /shop   # on any site
Step timeout ms: 200
value: name=Zoë

if "Sign in first" is shown: use "parts/_sign-in.steps"
if "Welcome" is not shown:
\tclick "Continue"
\tclick "Continue"
CLICK “Show details”  # it's harmless
expect "Welcome"
"""


def run_file(engine, site, folder, files, encoding="utf-8", **task):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode(encoding))
    page(site, SHOP, "/shop")
    return engine.run_task(steps_file=str(folder / "a.steps"), base_url=site.origin, **task)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\n"), ("utf-16", "\r\n")])
def test_a_file_runs_with_its_keys_and_the_files_that_it_uses(
    engine, site, tmp_path, encoding, ending
):
    files = {
        "a.steps": MAIN.replace("\n", ending),
        "parts/_sign-in.steps": '    use "_name.steps"\n    click "Continue"',
        "parts/_name.steps": 'type {name} into "Name"',
    }
    outcome = run_file(engine, site, tmp_path, files, encoding)
    assert (outcome.status, said(site)) == ("completed", ["in Zoë", "look"]), outcome.reason
    assert "file" not in outcome.raw


def test_a_failed_step_has_its_own_file_and_line(engine, site, tmp_path):
    files = {"a.steps": 'url: /shop\nuse "_b.steps"', "_b.steps": '\nexpect "Shop"\nexpect "Sale"'}
    raw = run_file(engine, site, tmp_path, files, step_timeout_ms=50).raw
    assert (raw["status"], raw["file"], raw["line"]) == ("unverified", f"{tmp_path}/_b.steps", 3)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('url: /shop\n\nclick "Continue"\nclik "Go"', "a.steps:4", "not a step"),
        ('ulr: /shop\nclick "Continue"', "a.steps:1", '"url"'),
        ('url: /shop\nmaxSteps: many\nclick "Continue"', "a.steps:2", "must be a number"),
        ('click "Continue"\nurl: /shop', "a.steps:2", "before the first step"),
        ('click "Continue"\nuse "_none.steps"', "a.steps:2", "cannot read"),
        ('click "Continue"\nuse "_back.steps"', "_back.steps:2", "using itself"),
        ('click "Continue"\nif "A" is shown:\nclick "B"', "a.steps:2", "no step after"),
        ('click "Continue\ntype "hunter2" into "Password"', "a.steps:1", "not closed"),
    ],
)
def test_a_fault_is_found_before_any_action(engine, site, tmp_path, text, place, cause):
    files = {"a.steps": text, "_back.steps": 'reload\nuse "a.steps"'}
    raw = run_file(engine, site, tmp_path, files).raw
    assert (raw["errorKind"], f"{raw['file']}:{raw['line']}") == ("usage", f"{tmp_path}/{place}")
    assert cause in raw["reason"]
    assert "hunter2" not in str(raw)
    assert site.requests == []


def test_only_a_trusted_file_uses_another(engine, site, tmp_path):
    with pytest.raises(jevbridge.Error, match="may not name"):
        run_file(engine, site, tmp_path, {"a.steps": "reload"}, untrusted_caller=True)
    outcome = follow(engine, site, SHOP, f'use "{tmp_path}/a.steps"')
    assert (outcome.raw["errorKind"], site.requests) == ("usage", [])


def test_a_check_that_was_skipped_proves_nothing(engine, site):
    goal = 'click "Show details"; if "Sale" is shown: expect "Shop"'
    assert follow(engine, site, SHOP, goal).status == "unverified"


FEED = """<ul id=list></ul><button id=more onclick="fetch('/more', {method: 'POST'}).then(add)">
Load more</button><script>function add() { setTimeout(() => {
  list.innerHTML += '<li>Story'; if (list.children.length === 3) list.after('No more');
}, 100) }</script>"""


def test_until_repeats_no_more_than_it_must_and_replays(engine, site, tmp_path):
    goal = 'click "Load more" until "No more" is shown; expect 3 "Story"'
    for runs in (1, 2):
        outcome = follow(engine, site, FEED, goal, recipe=str(tmp_path / "recipe.json"))
        assert outcome.status == "completed", outcome.reason
        assert len(site.received("/more")) == 3 * runs


@pytest.mark.parametrize(
    ("script", "writes", "cause"),
    [
        ("fetch('/save', {method: 'POST', body: 'a=1'}); this.after('Queued')", 1, "not repeated"),
        ("", 0, "changes nothing"),
    ],
)
def test_until_stops_where_another_time_could_harm_or_is_futile(
    engine, site, script, writes, cause
):
    html = f'<button onclick="{script}">Save</button>'
    goal = 'click "Save" until "Saved" is shown'
    outcome = follow(engine, site, html, goal, step_timeout_ms=300, allow_risky=True)
    assert (outcome.status, len(site.received("/save"))) == ("blocked", writes)
    assert cause in outcome.reason
