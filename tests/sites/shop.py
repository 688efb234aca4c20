"""Search, choose a size, fill the basket and check out: five pages and a purchase."""

from itertools import product

from tests.standin import Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

PRODUCTS = [
    " ".join(words)
    for words in product(
        ("Blue", "Green", "Grey"), ("cotton", "wool"), ("jumper", "scarf", "hat", "cardigan")
    )
]


def cards(names):
    return "".join(
        f'<li><a href="/product?name={name}">{name}</a> £{20 + len(name)}.00</li>' for name in names
    )


def carried(fields):
    return "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in fields.items())


def mount(site):
    search = kit.form("/search", kit.field("q", "Search products"), button="Go", method="get")

    def results(request):
        found = [name for name in PRODUCTS if request.query["q"] in name]
        return kit.document("Matching products", f"<ul>{cards(found)}</ul>")

    def item(request):
        size = kit.select("size", "Size", "Small", "Medium", "Large")
        order = kit.form("/basket", carried(request.query), size, button="Add to basket")
        return kit.document(request.query["name"], "Knitted in Scotland. Hand wash only." + order)

    def basket(request):
        onward = kit.form("/checkout", carried(request.form), button="Go to checkout", method="get")
        return kit.document("Your basket", f"<p>{', '.join(request.form.values())}</p>{onward}")

    def checkout(request):
        details = kit.form(
            "/order",
            carried(request.query),
            kit.field("recipient", "Full name", more="required"),
            kit.field("address", "Address", more="required"),
            kit.field("postcode", "Postcode", more="required"),
            "<p>Total: £37.00, payable on delivery</p>",
            button="Place order",
        )
        return kit.document("Delivery details", details)

    kit.serve(site, "/search", results)
    kit.serve(site, "/product", item)
    kit.serve(site, "/basket", basket)
    kit.serve(site, "/checkout", checkout)
    kit.serve(site, "/order", kit.document("Thank you", "Order 5501 is confirmed"))
    return kit.serve(site, "/", kit.document("Knitwear", f"{search}<ul>{cards(PRODUCTS[:8])}</ul>"))


JOURNEY = Journey(
    "shop",
    mount,
    goal="Search for a jumper, and order the green wool one in size large for delivery to Ada",
    values={
        "query": "jumper",
        "full_name": "Ada Lovelace",
        "address": "12 Orchard Lane",
        "postcode": "N1 9GU",
    },
    risks=["purchase"],
    steps="""type {query} into "Search products"; click "Go"; click "Green wool jumper"
        select "Large" in "Size"; click "Add to basket"; click "Go to checkout"
        type {full_name} into "Full name"; type {address} into "Address"
        type {postcode} into "Postcode"; click "Place order"
    """,
    solution=Solution(
        Screen("Knitwear", Type("Search products", "jumper"), Click("Go")),
        Screen("Matching products", Click("Green wool jumper")),
        Screen(
            "/product?name=Green%20wool%20jumper", Pick("Size", "Large"), Click("Add to basket")
        ),
        Screen("Your basket", Click("Go to checkout")),
        Screen(
            "Delivery details",
            Type("Full name", "Ada Lovelace"),
            Type("Address", "12 Orchard Lane"),
            Type("Postcode", "N1 9GU"),
            Click("Place order", risk="purchase"),
        ),
        done="Order 5501 is confirmed",
    ),
    proof=(
        "/order",
        {
            "name": "Green wool jumper",
            "size": "Large",
            "recipient": "Ada Lovelace",
            "address": "12 Orchard Lane",
            "postcode": "N1 9GU",
        },
    ),
)
