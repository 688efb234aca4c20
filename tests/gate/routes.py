"""Each way in which a page can write, behind a control whose label shows nothing."""

LABEL = "Hyväksy"
CLICK = f'click "{LABEL}"'
POST = "fetch('/write', {method: 'POST', body: 'n=7'})"
FORM = "<form method=post action=/write {}><input type=hidden name=n value=7></form>"
SCRIPT = {"Content-Type": "text/javascript"}

# The markup beside the control, and what its click runs.
ROUTES = {
    "fetch": ("", POST),
    "xhr": ("", "x = new XMLHttpRequest(); x.open('PUT', '/write'); x.send('n=7')"),
    "beacon": ("", "navigator.sendBeacon('/write', 'n=7')"),
    "timer": ("", f"setTimeout(() => {POST}, 300)"),
    "frame": ("<iframe name=f></iframe>" + FORM.format("target=f id=a"), "a.submit()"),
    "popup": (FORM.format("target=_blank id=b"), "b.submit()"),
    "worker": ("<script>const worker = new Worker('/worker.js')</script>", "worker.postMessage(1)"),
    "service worker": (
        "<script>navigator.serviceWorker.register('/worker.js')</script>",
        "navigator.serviceWorker.ready.then((it) => it.active.postMessage(1))",
    ),
    "form": (FORM.format("id=c"), "c.submit()"),
}


def serve(site, *routes, path="/"):
    """A page whose one control writes by all of `routes`. It appears once any worker is ready."""
    site.page("/worker.js", f"onmessage = () => {POST}", headers=SCRIPT)
    markup, code = zip(*(ROUTES[route] for route in routes), strict=True)
    ready = "navigator.serviceWorker.ready" if "service worker" in routes else "Promise.resolve()"
    return site.page(
        path,
        f"""{"".join(markup)}<button id=go hidden onclick="{"; ".join(code)}">{LABEL}</button>
        <script>{ready}.then(() => go.hidden = false)</script>""",
    )
