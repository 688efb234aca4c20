"""The journey that is failed: type a name, which the shop saves, and place an order."""

import json

from tests.standin import Click, Screen, Solution, Type
from tests.support import Site

from .points import HANG

CHECKOUT = """<!doctype html><title>Checkout</title><link rel=icon href=data:,>
<form method=post action=/order><label>Full name <input name=name required
  onchange="fetch('/draft', {method: 'POST', body: value})"></label>
<p>Total: $20.00</p><button>Place order</button></form>"""
PAGES = {
    "/": CHECKOUT,
    "/draft": "Saved",
    "/order": "<title>Thanks</title><link rel=icon href=data:,>Order 5501 is confirmed",
}
TASK = {"goal": "Place the order for Ada", "values": {"full_name": "Ada"}, "ask_approval": True}
SOLUTION = Solution(
    Screen("Checkout", Type("Full name", "Ada"), Click("Place order", risk="purchase")),
    done="Order 5501 is confirmed",
)
# The control behind each request that changes something.
WRITES = {"/draft": "Full name", "/order": "Place order"}


class Shop(Site):
    """Knows whether the buyer has `approved` the order, and whether it has `confirmed` one."""

    def __init__(self, rig):
        super().__init__()
        self.approved = self.confirmed = False
        self._rig = rig
        for path in PAGES:
            self.route(path, self._page)

    def ask_buyer(self):
        self.approved = self._rig.tripwire.passing("approval", "purchase") != HANG
        return self.approved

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
