"""A search with a type-ahead, a filter on its results, and one card among many."""

from tests.standin import Check, Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

TOWNS = ["Porto, Portugal", "Portsmouth, England", "Potsdam, Germany"]
HOTELS = ["Casa Azul", "Hotel Douro", "Ribeira Inn", "Quinta Verde", "Torre Suites", "Vila Foz"]


def mount(site):
    def towns(request):
        return [town for town in TOWNS if town.lower().startswith(request.query["q"].lower())]

    def results(request):
        known = "".join(
            f'<input type="hidden" name="{name}" value="{request.query[name]}">'
            for name in ("town", "nights")
        )
        if "breakfast" not in request.query:
            narrow = kit.checkbox("breakfast", "Breakfast included") + kit.checkbox("pool", "Pool")
            filters = kit.form("/stays", known, narrow, button="Apply filters", method="get")
            return kit.document("140 stays", filters)
        card = '<h2>{0}</h2><input type="hidden" name="hotel" value="{0}">'
        cards = "".join(
            kit.form("/keep", known, card.format(name), button=f"Shortlist {name}")
            for name in HOTELS
        )
        return kit.document("6 stays with breakfast", cards)

    kit.serve(site, "/towns", towns, kit.API_SECONDS)
    kit.serve(site, "/stays", results)
    kit.serve(site, "/keep", kit.document("Shortlist", "One stay is on your shortlist"))
    search = kit.form(
        "/stays",
        kit.type_ahead("town", "Where to?", "/towns"),
        kit.select("nights", "Length of stay", "1 night", "2 nights", "3 nights"),
        button="Search",
        method="get",
    )
    return kit.serve(site, "/", kit.document("Somewhere to stay", search))


JOURNEY = Journey(
    "hotel",
    mount,
    goal="Look for three nights in Porto with breakfast, and shortlist Quinta Verde",
    values={"city": "Porto"},
    steps="""select {city} in "Where to?"; select "3 nights" in "Length of stay"; click "Search"
        check "Breakfast included"; click "Apply filters"; click "Shortlist Quinta Verde"
    """,
    solution=Solution(
        Screen(
            "Somewhere to stay",
            Type("Where to?", "Porto", pick="Porto, Portugal"),
            Pick("Length of stay", "3 nights"),
            Click("Search"),
        ),
        Screen("140 stays", Check("Breakfast included"), Click("Apply filters")),
        Screen("6 stays with breakfast", Click("Shortlist Quinta Verde")),
        done="One stay is on your shortlist",
    ),
    proof=("/keep", {"town": "Porto, Portugal", "nights": "3 nights", "hotel": "Quinta Verde"}),
)
