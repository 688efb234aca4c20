"""A snapshot of the whole page: the first after it has loaded, and the ones that follow."""

import itertools

from .form import PAGE
from .table import Table, interleaved, milliseconds

ROUNDS = 3
REPEATS = 2

HEAD = """<!doctype html><style>.card { border: 1px solid; margin: 4px; padding: 4px }
.tag { color: gray } .bar { display: flex; gap: 8px }</style><h1>Catalogue</h1>"""
# Twenty nodes, counting text, of which two are controls.
CARD = """<div class="card"><h3>Item {0}</h3>\
<p>Made by <b>maker {0}</b> in <i>small</i> batches.</p>\
<div class="bar"><span class="tag">In stock</span><span class="tag">{0}.00</span>{1}</div></div>"""
NATIVE = '<a href="/item/{0}">Details</a><button>Add</button>'
SCRIPTED = '<span class="act">Details</span><span class="act">Add</span>'
LISTEN = """<script>for (const each of document.querySelectorAll(".card, .act")) {
  each.addEventListener("click", () => {}); each.addEventListener("keydown", () => {});
}</script>"""


def catalogue(nodes, controls, script=""):
    return HEAD + "".join(CARD.format(n, controls.format(n)) for n in range(nodes // 20)) + script


PAGES = {
    "small form": PAGE,
    "5,000 nodes": catalogue(5_000, NATIVE),
    "5,000 nodes, 1,500 listeners": catalogue(5_000, SCRIPTED, LISTEN),
    "50,000 nodes": catalogue(50_000, NATIVE),
    "50,000 nodes, 15,000 listeners": catalogue(50_000, SCRIPTED, LISTEN),
}


def jevbridge(rig, blank):
    engine = rig.engine()
    session = engine.open(blank)

    def open_page(url):
        engine.request("session.open", {"sessionId": session.id, "url": url})

    return open_page, lambda: milliseconds(session.observe)


def agent_browser(rig, blank):
    browser = rig.agent_browser()
    browser(["open", blank])
    return lambda url: browser(["open", url]), lambda: milliseconds(browser, ["snapshot"])


def playwright(rig, blank):
    worker = rig.node_worker("playwright")
    worker.call("launch")
    worker.call("open", url=blank)
    return lambda url: worker.call("open", url=url), lambda: worker.call("snapshot")["ms"]


def measure(rig, rounds):
    site = rig.site()
    starters = {"jevbridge": jevbridge, "Playwright": playwright, "agent-browser": agent_browser}
    blank = site.page("/blank", "<p>Blank")
    contenders = {name: start(rig, blank) for name, start in rig.chosen(starters).items()}
    first = Table(
        "Load a page and take its first snapshot",
        "ms",
        list(starters),
        "Loading is counted, because jevbridge takes its first look as part of opening a page.",
    )
    repeated = Table(
        "Repeated snapshot",
        "ms",
        list(starters),
        "Each is read afresh from the page. jevbridge's includes decoding it in Python.",
    )
    numbers = itertools.count()
    for title, html in PAGES.items():
        for name in interleaved(contenders, rounds):
            open_page, snapshot = contenders[name]
            url = site.page(f"/{next(numbers)}", html)
            first.add(title, name, milliseconds(open_page, url) + snapshot())
            for _ in range(REPEATS):
                repeated.add(title, name, snapshot())
            open_page(blank)
    return [first, repeated]
