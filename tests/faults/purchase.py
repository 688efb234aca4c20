"""The journey that is failed: type a name, which the shop saves, ask for gift wrap, whose write is
held, and place an order."""

import json

from tests.standin import Click, Screen, Solution, Type
from tests.support import Site

from .points import HANG

CHECKOUT = """<!doctype html><title>Checkout</title><link rel=icon href=data:,>
<form method=post action=/order><label>Full name <input name=name required
  onchange="fetch('/draft', {method: 'POST', body: value})"></label>
<p>Total: $20.00</p><button>Place order</button></form>
<button onclick="fetch('/wrap', {method: 'POST'}).then(() => textContent = 'Wrapped')"
>Gift wrap</button>"""
PAGES = {
    "/": CHECKOUT,
    "/draft": "Saved",
    "/wrap": "Wrapped",
    "/order": "<title>Thanks</title><link rel=icon href=data:,>Order 5501 is confirmed",
}
TASK = {"goal": "Place the order for Ada", "values": {"full_name": "Ada"}, "ask_approval": True}
SOLUTION = Solution(
    Screen("Gift wrap", Type("Full name", "Ada"), Click("Gift wrap")),
    Screen("Wrapped", Click("Place order", risk="purchase")),
    done="Order 5501 is confirmed",
)
# The control behind each request that changes something.
WRITES = {"/draft": "Full name", "/wrap": "Gift wrap", "/order": "Place order"}


class Shop(Site):
    """Knows which kinds the buyer has `approved`, and whether it has `confirmed` one."""

    def __init__(self, rig):
        super().__init__()
        self.approved, self.confirmed = set(), False
        self._rig = rig
        for path in PAGES:
            self.route(path, self._page)

    def ask_buyer(self, kind):
        if self._rig.tripwire.passing("approval", kind) != HANG:
            self.approved.add(kind)
        return kind in self.approved

    def _page(self, request):
        failure = self._rig.serve("shop", f"{request.method} {request.path}")
        self.confirmed |= request.path == "/order" and not failure
        return failure or PAGES[request.path]


def actions_in(log):
    """The labels of the actions that the text of an audit log says may have been made."""
    made = {}
    for record in map(json.loads, log.splitlines()):
        if record["type"] == "execution":
            made[record["step"]] = record["label"]
        elif record.get("phase") == "preflight_failed":
            del made[record["step"]]
    return list(made.values())
