"""Two type-aheads, a calendar and two dropdowns: eleven interactions."""

from tests.standin import Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

AIRPORTS = [
    "Zurich (ZRH)",
    "Zagreb (ZAG)",
    "Lisbon (LIS)",
    "London Heathrow (LHR)",
    "London Gatwick (LGW)",
    "Lyon (LYS)",
]


def mount(site):
    def airports(request):
        return [name for name in AIRPORTS if request.query["q"].lower() in name.lower()]

    rows = "".join(f'<li><a href="/flight/{n}">Flight {n}, {6 + n}:15</a></li>' for n in range(12))
    kit.serve(site, "/airports", airports, kit.API_SECONDS)
    kit.serve(site, "/results", kit.document("Departures", f"12 flights found<ul>{rows}</ul>"))
    search = kit.form(
        "/results",
        kit.type_ahead("from", "From", "/airports"),
        kit.type_ahead("to", "To", "/airports"),
        kit.calendar("date", "Departure", "2027-02"),
        kit.dropdown("cabin", "Cabin", "Economy", "Premium", "Business", "First"),
        kit.select("adults", "Passengers", "1 adult", "2 adults", "3 adults"),
        button="Search flights",
        method="get",
    )
    return kit.serve(site, "/", kit.document("Find a flight", search))


JOURNEY = Journey(
    "flights",
    mount,
    goal="Find business class flights from Zurich to Lisbon on 4 March 2027 for two adults",
    values={"origin": "Zurich", "destination": "Lisbon"},
    steps="""select {origin} in "From"; select {destination} in "To"; click "Departure"
        click "Next month"; click "March 4, 2027"; select "Business" in "Cabin"
        select "2 adults" in "Passengers"; click "Search flights"
    """,
    solution=Solution(
        Screen(
            "Find a flight",
            Type("From", "Zurich", pick="Zurich (ZRH)"),
            Type("To", "Lisbon", pick="Lisbon (LIS)"),
            Pick("Departure", "March 4, 2027", shows="2027-03-04", via="Next month"),
            Pick("Cabin", "Business"),
            Pick("Passengers", "2 adults"),
            Click("Search flights"),
        ),
        done="12 flights found",
    ),
    proof=(
        "/results",
        {
            "from": "Zurich (ZRH)",
            "to": "Lisbon (LIS)",
            "date": "2027-03-04",
            "cabin": "Business",
            "adults": "2 adults",
        },
    ),
)
