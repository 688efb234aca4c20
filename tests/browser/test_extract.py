"""`extract` brings back data that fits its schema and is on the page, or fails clearly."""

import random
import re

import pytest

import jevbridge
from tests.standin.chat import call, error

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
PRODUCT = """<h1>Catalogue</h1><p>The <a href="/lamps/7">Brass lamp</a> by Nørd costs 1.299,50 €.
<p>Balance: -$12.40<p>Ships on 5 March 2027<p>Ask mary.ann@x.org"""


def record(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


@pytest.fixture
def extract(chat_engine, site):
    def run(html, schema):
        url = site.page("/", html)
        return chat_engine.run_task(url=url, goal='expect "Catalogue"', extract=schema)

    return run


def test_values_may_be_written_another_way_than_the_page_does(extract, chat, site):
    data = {
        "name": "Brass lamp by Nørd",
        "price": 1299.5,
        "balance": -12.4,
        "ships": "2027-03-05",
        "link": site.url("/lamps/7"),
        "kind": "lighting",
        "stocked": True,
    }
    chat.answers("extract", {"data": data | {"colour": None}})
    schema = record(*data, name=TEXT, price=NUMBER, colour=TEXT, kind={"enum": ["lighting", "toy"]})
    outcome = extract(PRODUCT, schema)
    assert (outcome.status, outcome.data) == ("completed", data), outcome.reason


@pytest.mark.parametrize(
    ("answer", "named"),
    [
        ({"data": {"name": "Steel lamp", "price": 1299.5}}, '"Steel lamp" is not on the page'),
        ({"data": {"name": "Brass lamp", "price": 299.5}}, "299.5 is not on the page"),
        ({"data": {"name": "Brass lamp", "price": 1}}, "1 is not on the page"),
        ({"data": {"name": "2027-04-05", "price": 1299.5}}, '"2027-04-05" is not on the page'),
        ({"data": {"name": "ann@x.org", "price": 1299.5}}, '"ann@x.org" is not on the page'),
        ({"data": {"name": "", "price": 1299.5}}, "name"),
        ({"data": {"name": "Brass lamp", "price": "1.299,50"}}, "data[price]"),
        ({"data": None, "missing": "the price"}, "missing: the price"),
        ({"data": {"name": "Brass lamp", "price": 1299.5}, "zq7_index": 1299.5}, "guesses"),
        ("Sorry, I cannot.", "not a JSON object"),
    ],
)
def test_invented_missing_or_misshapen_data_fails_clearly(extract, chat, answer, named):
    chat.answers("extract", answer)
    outcome = extract(PRODUCT, record("name", "price", name=TEXT, price=NUMBER))
    assert (outcome.status, outcome.data) == ("error", None)
    assert named in outcome.error


def test_a_faulty_answer_is_corrected_once(extract, chat):
    chat.answers("extract", {"data": "Steel lamp"}, '```json\n{"data": "Brass lamp"}\n```')
    assert extract(PRODUCT, TEXT).data == "Brass lamp"
    assert '"Steel lamp" is not on the page' in chat.asked[1].messages[-1]["content"]


def test_a_long_page_is_read_whole_in_parts_that_the_model_can_take(extract, chat):
    dice = random.Random(4)
    rows = [{"sku": f"sku{n}", "price": dice.randrange(10**8) / 100} for n in range(600)]
    spellings = [(",", "."), (".", ","), ("\u202f", ","), ("'", "."), ("", ".")]

    def cell(price):
        thousands, point = dice.choice(spellings)
        return f"{price:,.2f}".translate({ord(","): thousands, ord("."): point})

    def copy_rows(asked):
        if len(asked.page) > 5000:
            return error(400, "the request exceeds the available context size")
        assert "Unit price" in asked.page
        shown = set(re.findall(r"sku\d+", asked.page))
        return {"data": {"rows": [row for row in rows if row["sku"] in shown]}}

    chat.answers("extract", copy_rows)
    table = "".join(f"<tr><td>{row['sku']}<td>{cell(row['price'])}" for row in rows)
    schema = record("rows", rows={"type": "array", "items": {"$ref": "#/$defs/row"}})
    schema["$defs"] = {"row": record("sku", "price", sku=TEXT, price=NUMBER)}
    outcome = extract(f"<h1>Catalogue</h1><table><tr><th>Code<th>Unit price{table}</table>", schema)
    assert outcome.data == {"rows": rows}, outcome.reason


@pytest.mark.parametrize(
    ("schema", "named"),
    [
        ({"name": "string"}, '"type": "object"'),
        ({"type": "text"}, "type"),
        ({"type": "object", "requried": ["a"]}, 'did you mean "required"'),
        ({"type": "array", "prefixItems": [TEXT]}, "prefixItems"),
        ({"type": "string", "pattern": "("}, "not a regular expression"),
        ({"type": "string", "pattern": "a{1," + "9" * 30 + "}"}, "too large a count"),
        ({"$ref": "#"}, "back to itself"),
        (record(a={"allOf": [{"$ref": "#/properties/a"}]}), "back to itself"),
        ({"$ref": "other.json"}, "leads nowhere"),
        ({"allOf": [{"$ref": "#/"}], "": {}}, "leads nowhere"),
        ({"$ref": "#/%61", "%61": {}, "a": {"not": {"$ref": "#/a"}}}, "leads nowhere"),
        (record(a={"multipleOf": 0}), "above 0"),
    ],
)
def test_an_unusable_schema_is_refused_before_the_run(extract, site, schema, named):
    try:
        message = extract(PRODUCT, schema).error
    except jevbridge.UsageError as refusal:
        message = str(refusal)
    assert named in message
    assert not site.requests


@pytest.mark.parametrize(
    ("items", "asked"), [(TEXT, 0), ({"type": ["array", "null"]}, 1)], ids=["a name", "a list"]
)
def test_after_prose_only_a_list_needs_the_model(chat_engine, chat, site, items, asked):
    chat.acts(call("done"))
    chat.confirms("Basket")
    chat.answers("extract", {"data": {"items": ["Two lamps"]}})
    url = site.page("/", "<h1>Basket</h1><dl><dt>Items<dd>Two lamps</dl>")
    schema = record("items", items=items)
    outcome = chat_engine.run_task(url=url, goal="Bring up my basket", mode="agent", extract=schema)
    assert outcome.data == {"items": ["Two lamps"] if asked else "Two lamps"}
    assert len(chat.requests("extract")) == asked
