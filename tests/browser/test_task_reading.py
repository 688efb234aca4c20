import json

import pytest


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"maxStep": 3}, 'did you mean "maxSteps"'),
        ({"max_steps": 3}, 'did you mean "maxSteps"'),
        ({"maxSteps": 0}, "maxSteps must be from 1"),
        ({"maxSteps": 2.5}, "whole number"),
        ({"maxSteps": "3"}, "must be a number"),
        ({"maxCostUsd": -1}, "maxCostUsd must be from 0"),
        ({"goal": "x" * 65537}, "the limit is 65536"),
        ({"values": {"a": "x" * (8 << 20)}}, "larger than 8 MiB"),
        ({"values": {"a": ["x"]}}, "values.a must be a string"),
        ({"values": {"a": "x"}, "secrets": {"a": {"value": "y"}}}, "more than one"),
        ({"files": {"cv": "/no/such/cv.pdf"}}, "does not exist"),
        ({"mode": "hybird"}, 'did you mean "hybrid"'),
        ({"allowRisky": "purchase,delte"}, 'did you mean "delete"'),
        ({"viewport": "wide"}, "WIDTHxHEIGHT"),
        ({"viewport": {"width": 5}}, "from 100 to 8192"),
        ({"profile": "../other"}, "letters, digits"),
        ({"verifiers": ["Saved"]}, "must be like"),
        ({"verifiers": [{"type": "text_contains", "text": " "}]}, 'needs "text"'),
        ({"verifiers": [{"type": "url_matches", "text": "/a"}]}, 'unknown key "text"'),
        ({"verifiers": [{"type": "element_gone"}]}, 'needs "role" or "name"'),
        ({"verifiers": [{"type": "downloaded", "min": 0}]}, "at least 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_task_is_refused_with_its_cause(cli, keys, complaint):
    task = {"url": "about:blank", "goal": 'expect no "x"'} | keys
    done = cli("run", "--task", "-", stdin=json.dumps(task))
    assert done.returncode == 2
    assert complaint in done.stderr


def test_other_spellings_mean_the_same(engine, site):
    url = site.page(
        "/",
        """<form action=/save><label>Count <input name=count></label>
        <input type=hidden name=width><button>Look</button></form>
        <script>document.forms[0].width.value = innerWidth</script>""",
    )
    outcome = engine.run_task(
        url=url,
        goal='type {count} into "Count"; click "Look"; expect url "/save"',
        values={"count": 42},
        viewport="900x600",
        mode="Steps",
    )
    assert outcome.status == "completed", outcome.reason
    assert site.received("/save")[0].query == {"count": "42", "width": "900"}
