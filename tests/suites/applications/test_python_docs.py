"""Searching Python's documentation, judged by where it leads."""

from .python_docs import documentation


def test_search_and_open_a_result(engine, site):
    site.directory("/", documentation())
    goal = """type {query} into the first "Quick search", press Enter,
    click "json.dumps", expect "Serialize obj to a JSON formatted str" """
    values = {"query": "json.dumps"}
    outcome = engine.run_task(url=site.url("/index.html"), goal=goal, values=values)
    assert outcome.status == "completed", outcome.reason
    assert outcome.final_url == site.url("/library/json.html#json.dumps")
    assert site.received("/search.html")[0].query["q"] == "json.dumps"
