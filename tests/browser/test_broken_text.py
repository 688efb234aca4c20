PAGE = r"""<button onclick="console.error('\ud83d'); confirm('a\ud83d b\ude00 c😀 \\ud83d')">Ask"""


def test_half_a_surrogate_pair_from_a_page_does_not_end_the_browser(engine, site):
    with engine.open(site.page("/", PAGE)) as session:
        result = session.act("click", ref=session.observe().controls[0].ref)
    assert result.raw["dialog"]["message"].endswith(r" c😀 \ud83d")
