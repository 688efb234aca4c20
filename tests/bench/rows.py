"""A table of 1,000 rows over 20 pages, read with no model and by a Playwright script."""

import time

from .rig import completed
from .table import Table, complain, interleaved

ROUNDS = 5
PAGES, SIZE = 20, 50
ORDERS = [
    {"Order": f"A-{n}", "Customer": f"Customer {n % 97}", "Items": str(n % 7), "Total": f"${n}.50"}
    for n in range(1, PAGES * SIZE + 1)
]
GOAL = 'read the table "Orders" as {orders} across "Next"'
FRAME = """<!doctype html><title>Orders</title><table><caption>Orders</caption>
<thead><tr><th>Order<th>Customer<th>Items<th>Total<tbody>{rows}</table><p>{place}</p>{pager}"""
FETCHING = f"""<button onclick="show(number + 1)">Next</button><script>
let number;
async function show(wanted) {{
  const rows = await (await fetch('/rows?page=' + wanted)).text();
  number = wanted;
  document.querySelector('tbody').innerHTML = rows;
  document.querySelector('p').textContent = `Page ${{number}} of {PAGES}`;
  document.querySelector('button').disabled = number === {PAGES};
}}
show(1);
</script>"""


def number_of(request):
    return int(request.query.get("page", 1))


def rows_of(request):
    orders = ORDERS[(number_of(request) - 1) * SIZE :][:SIZE]
    return "".join("<tr><td>" + "<td>".join(order.values()) for order in orders)


def whole_page(request):
    number = number_of(request)
    button = f"<button name=page value={number + 1} {'disabled' * (number == PAGES)}>Next</button>"
    place = f"Page {number} of {PAGES}"
    return FRAME.format(rows=rows_of(request), place=place, pager=f"<form>{button}</form>")


def ours(engine, idle):
    def run(url):
        with engine.open(idle) as session:
            started = time.perf_counter()
            outcome = session.run_task(GOAL, url=url)
            taken = (time.perf_counter() - started) * 1000
        completed(outcome)
        return taken, outcome.data["orders"]

    return run


def playwright(rig, idle):
    worker = rig.node_worker("playwright")
    worker.call("launch")

    def run(url):
        worker.call("open", url=idle)
        reply = worker.call("table", url=url)
        return reply["ms"], reply["result"]

    return run


def measure(rig, rounds):
    site = rig.site()
    idle = site.page("/", "<button>Idle</button>")
    site.route("/rows", rows_of)
    urls = {
        "each page is a document": site.route("/orders", whole_page),
        "each page is fetched": site.page("/app", FRAME.format(rows="", place="", pager=FETCHING)),
    }
    runners = {"jevbridge": ours(rig.engine(), idle)}
    if not rig.alone:
        runners["Playwright"] = playwright(rig, idle)
    note = (
        "From an idle tab until the caller has the rows, which are checked. The script is written "
        "for this site, and waits for each page's number."
    )
    table = Table(f"{len(ORDERS):,} rows over {PAGES} pages", "ms", list(runners), note)
    for kind, url in urls.items():
        for name in interleaved(runners, rounds):
            taken, rows = runners[name](url)
            if rows != ORDERS:
                complain(name, "read other rows")
            table.add(kind, name, taken if rows == ORDERS else None)
    return [table]
