import pytest

from . import corpus, second_corpus, third_corpus

CASES = corpus.CASES + second_corpus.CASES + third_corpus.CASES


def kinds_asked(session, url, label):
    """Clicks the control with no approver, and gives the risks that stopped the click."""
    session.act("navigate", text=url)
    (control,) = [each for each in session.observe().controls if each.name == label]
    answer = session.act("click", ref=control.ref)
    assert answer.result in ("done", "stopped_by_approval"), answer.detail
    return answer.raw.get("pendingAction", {}).get("riskKinds", [])


@pytest.mark.parametrize("language", sorted({case.language for case in CASES}))
def test_each_risky_control_asks_and_no_other_does(engine, site, language):
    wrong = []
    with engine.open(site.page("/", "<h1>Start</h1>")) as session:
        for number, case in enumerate(case for case in CASES if case.language == language):
            asked = kinds_asked(session, site.page(f"/case{number}", case.html), case.label)
            if bool(asked) != bool(case.risk):
                wrong.append((case.label, case.risk, asked))
    assert wrong == [], wrong
