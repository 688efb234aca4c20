"""`read`, `extract` with no model, and the checks of counts, patterns and requests."""

import pytest

from tests.browser.stepping import follow, said
from tests.support.site import Response

READ = 'read the table "Orders" as {orders}'
ACROSS = READ + ' across "Next"'


def data_of(engine, site, html, goal, **task):
    outcome = follow(engine, site, html, goal, **task)
    assert outcome.status == "completed", outcome.reason
    return outcome.data


def test_values_are_data_and_serve_later_steps(engine, site, tmp_path):
    html = """<p>Sub total: $40<p>Total: <s>$50</s> $42<p hidden>Total: $9
    <dl><dt>Code<dd>AB-7</dl><p>Token: s3cr3t-token<p>Fee: $1<p>Fee: $2
    <p><label>Voucher <input onchange="say(value)"></label>"""
    goal = """read "Total" as {total}, read "Code" as {code}, type {code} into "Voucher", press Tab
    read "Token" as {shown}, read every "Fee" as {fees}"""
    task = {"secrets": {"token": {"value": "s3cr3t-token"}}, "recipe": str(tmp_path / "r.json")}
    expected = {"total": "$42", "code": "AB-7", "shown": "[redacted]", "fees": ["$1", "$2"]}
    assert data_of(engine, site, html, goal, **task) == expected
    assert data_of(engine, site, html, goal, **task) == expected
    assert said(site) == ["AB-7", "AB-7"]
    assert follow(engine, site, html, 'read "Fee" as {fee}').status == "ambiguous"


SHAPES = {
    "table": """<h2>Refunds</h2><table><tr><th>Item<th>Price<tr><td>Mug<td>$1</table>
    <h2>Orders</h2><table><thead><tr><th><th>Item ▲<th>Price<tbody>
    <tr><td><input type=checkbox><td>Hat<td rowspan=2><del>$9</del> $5<tr><td><td>Cap
    <tr hidden><td><td>Old<td>$0<tr style="text-decoration: line-through"><td><td>Gone<td>$2
    <tfoot><tr><td><td>Total<td>$10</table>""",
    "pinned grid": """<div role=grid aria-label=Orders aria-rowcount=3>
    <div role=row aria-rowindex=1><b role=columnheader>Item</b> <b role=columnheader>Price</b></div>
    <div><div role=row aria-rowindex=2><i role=gridcell aria-colindex=1>Hat</i></div>
    <div role=row aria-rowindex=3><i role=gridcell aria-colindex=1>Cap</i></div></div>
    <div><div role=row aria-rowindex=2><i role=gridcell aria-colindex=2>$5</i></div>
    <div role=row aria-rowindex=3><i role=gridcell aria-colindex=2>$5</i></div></div></div>""",
    "boxes": """<style>.r {display: flex} .r * {flex: 1}</style><h1>Orders</h1><div>
    <div class="r head"><div>Item</div><div>Price</div></div>
    <div class=r><div>Hat</div><div>$5</div></div><div class=r><div>Cap</div><div>$5</div></div>""",
    "cards": """<h1>Orders</h1><div><article><p>Item: Hat<dl><dt>Price<dd>$5</dl>
    <button>Open</button></article>
    <article class=new><p>Item: Cap<dl><dt>Price<dd>$5</dl></article></div>""",
    "list items": """<p>Orders</p><ul><li><p><b>Item</b> Hat
    <p data-label=Price><s>$9</s> <i>$</i><i>5</i>
    <li><p><b>Item</b> Cap<p data-label=Price><i>$</i><i>5</i></ul>""",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_is_read_however_it_is_drawn(engine, site, shape):
    rows = [{"Item": "Hat", "Price": "$5"}, {"Item": "Cap", "Price": "$5"}]
    goal = READ + '; read every "Item" in "Orders" as {items}'
    assert data_of(engine, site, SHAPES[shape], goal) == {"orders": rows, "items": ["Hat", "Cap"]}


VIRTUAL = """<h1>Orders</h1><div id=box style="height: 400px; overflow: auto">
<div id=rows style="height: 2000px; position: relative"></div></div><script>
box.onscroll = () => {
  const first = Math.floor(box.scrollTop / 20);
  rows.innerHTML = Array.from({length: 21}, (_, at) => first + at).filter(n => n < LAST).map(n =>
    `<div style="position: absolute; top: ${n * 20}px"><span class=lot>${Math.floor(n / 30)}</span>
    <span class=state>Open</span></div>`).reverse().join('');
};
box.scrollTop = 300; box.onscroll();</script>"""


def test_a_virtual_list_gives_each_of_its_equal_rows_once(engine, site):
    rows = data_of(engine, site, VIRTUAL.replace("LAST", "100"), READ)["orders"]
    assert rows == [{"lot": str(n // 30), "state": "Open"} for n in range(100)]
    outcome = follow(engine, site, VIRTUAL.replace("LAST", "40"), READ)
    assert (outcome.status, outcome.data) == ("unverified", None)


def test_a_feed_whose_next_rows_fail_is_not_cut_short(engine, site):
    site.page("/rest", "down", status=500)
    html = "<table aria-label=Orders><tr><th>Id<th>State" + "<tr><td>1<td>Open" * 60
    html += "</table><script>onscroll = () => fetch('/rest')</script>"
    outcome = follow(engine, site, html, READ)
    assert (outcome.status, outcome.data) == ("unverified", None)
    assert "HTTP 500" in outcome.reason


PAGED = """<table><caption>Orders</caption><thead><tr><th>Id<th>State<tbody id=body></table>
<p id=place></p><ul><li id=holder><a href=# onclick="show(number + 1); return false">Next</a></ul>
<script>let number;
async function show(wanted) {
  number = wanted;
  const answer = await (await fetch('/rows?page=' + wanted)).json();
  place.textContent = answer.place;
  holder.className = answer.last ? 'disabled' : '';
  setTimeout(() => body.innerHTML = answer.ids.map(id => `<tr><td>${id}<td>Failed`).join(''), 60);
}
show(1)</script>"""


def serve_pages(site, pages, ends=True):
    """Each page is its ids and what it says of itself, or None for a failure."""

    def answer(request):
        number = int(request.query["page"])
        page = pages[(number - 1) % len(pages)]
        if page is None:
            return Response("down", 500)
        return {"ids": list(page[0]), "place": page[1], "last": ends and number == len(pages)}

    site.route("/rows", answer)


@pytest.mark.parametrize(
    "pages",
    [
        [("aab", ""), ("bcd", ""), ("e", "")],
        [("aa", "1–2 of 5"), ("aa", "3–4 of 5"), ("b", "5–5 of 5")],
    ],
)
def test_pages_are_followed_to_their_end(engine, site, pages):
    serve_pages(site, pages)
    rows = data_of(engine, site, PAGED, ACROSS, step_timeout_ms=1500)["orders"]
    assert "".join(row["Id"] for row in rows) == "".join(ids for ids, _ in pages)


@pytest.mark.parametrize(
    ("pages", "ends", "cause"),
    [
        ([("ab", ""), None], True, "HTTP 500"),
        ([("ab", ""), ("cd", "")], False, "read already"),
        ([("ab", "5 orders"), ("cd", "5 orders")], True, "5 rows, but 4"),
        ([("ab", "Page 1 of 3"), ("ef", "Page 3 of 3")], True, "another page"),
        ([("ab", "1 to 2 of 4"), ("c", "3 to 4 of 4")], True, "has 1 rows"),
    ],
)
def test_a_missing_or_repeated_page_fails_the_run(engine, site, pages, ends, cause):
    serve_pages(site, pages, ends)
    outcome = follow(engine, site, PAGED, ACROSS, step_timeout_ms=1000)
    assert (outcome.status, outcome.data) == ("unverified", None)
    assert cause in outcome.reason


STATEMENT = """<h1>Statement</h1><p>Account holder: Ada<p>Balance: -1.042,50 €<table>
<tr><th>Date<th>Amount<th>Booked<tr><td>4 March 2027<td>(1.500 €)<td>Yes
<tr><td>5 March 2027<td>7,25 €<td>No</table>"""


def object_of(**members):
    properties = {k: {"type": v} if isinstance(v, str) else v for k, v in members.items()}
    return {"type": "object", "properties": properties, "required": list(members)}


def test_a_schema_whose_keys_fit_needs_no_model(engine, site):
    row = object_of(date={"type": "string", "format": "date"}, amount="number", booked="boolean")
    lines = {"type": "array", "items": row}
    schema = object_of(accountHolder="string", balance="number", lines=lines)
    assert data_of(engine, site, STATEMENT, 'expect "Statement"', extract=schema) == {
        "accountHolder": "Ada",
        "balance": -1042.5,
        "lines": [
            {"date": "2027-03-04", "amount": -1500, "booked": True},
            {"date": "2027-03-05", "amount": 7.25, "booked": False},
        ],
    }
    schema = object_of(holder="string", balance="integer", account_holder="string")
    outcome = follow(engine, site, STATEMENT, 'expect "Statement"', extract=schema)
    assert (outcome.status, outcome.data) == ("error", None)
    assert '"holder" fits no label; "balance" has' in outcome.reason


LIST = """<p>Page 2 of 3<p>Order 7 not sent<table><tr><th>Item<th>State<th>
<tr><td>Hat<td>Paid<td><button>Edit</button><tr><td>Cap<td>Open<td><button>Edit</button>
<button hidden>Edit</button></table><a href=/all>Edit</a>
<button onclick="fetch('/api/orders/7?v=1', {method: 'PUT'})">Save</button>"""


def test_counts_patterns_and_requests_that_hold(engine, site):
    goal = """expect 2 "Edit" buttons, expect at least 1 css "td", expect 0 "Delete" buttons
    expect "Page * of 3" as a pattern, expect no "Page * of 4" as a pattern
    expect "State" to be "Open" near "Cap", expect "State" to be "P*" near "Hat" as a pattern
    click "Save", expect request "PUT /api/orders/7", expect no request "DELETE *"
    expect no failed requests"""
    outcome = follow(engine, site, LIST, goal)
    assert outcome.status == "completed", outcome.reason


@pytest.mark.parametrize(
    ("goal", "seen"),
    [
        ('expect 3 "Edit" buttons', "but saw 2"),
        ('expect "Order * sent" as a pattern', "but saw"),
        ('expect "State" to be "Paid" near "Cap"', "Open"),
        ('click "Save", expect request "PUT /api/orders"', "/api/orders/7"),
        ('click "Save", expect request "PUT /api/*", expect request "PUT /api/*"', "Step 3"),
    ],
)
def test_and_those_that_do_not(engine, site, goal, seen):
    outcome = follow(engine, site, LIST, goal, step_timeout_ms=200)
    assert outcome.status == "unverified"
    assert seen in outcome.reason


def test_an_untitled_column_of_commands_is_no_data(engine, site):
    rows = "".join(
        f"<tr><td><button>{name}</button><td>{size}<td><a href=/{size}>{size}.pdf</a>"
        f"<td><a href=/e{size}>Edit</a> | <a href=/d{size}>Delete</a>"
        f"<td><button>Book {size}</button>"
        for name, size in (("Ann", 1), ("Bob", 2))
    )
    html = f"<table><thead><tr><th><th>Size<th><th><th><tbody>{rows}</table>"
    outcome = engine.run_task(site.page("/", html), "read the table as {rows}")
    assert outcome.data["rows"][1] == {"Column 1": "Bob", "Size": "2", "Column 3": "2.pdf"}
