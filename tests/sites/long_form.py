"""Fourteen fields over two screenfuls. Some values are named as their fields, and some are not."""

from tests.standin import Check, Click, Pick, Screen, Solution, Type

from . import kit
from .journey import Journey

# The value's name, its field's label, and its text.
TEXTS = [
    ("first_name", "First name", "Ada"),
    ("surname", "Family name", "Lovelace"),
    ("email", "Email", "ada@example.com"),
    ("mobile", "Phone number", "0205550143"),
    ("street", "Street", "12 Orchard Lane"),
    ("zip", "Postcode", "N1 9GU"),
    ("city", "City", "London"),
    ("employer", "Organisation", "Analytical Engines"),
    ("job_title", "Job title", "Programmer"),
    ("badge", "Text on your badge", "Countess"),
]


def mount(site):
    profile = kit.form(
        "/saved",
        *(kit.field(f"f{n}", label, more="required") for n, (_, label, _) in enumerate(TEXTS)),
        kit.select("country", "Country", "Choose one", "France", "Ireland", "United Kingdom"),
        kit.radios("meal", "Meal", "Meat", "Fish", "Vegetarian"),
        kit.checkbox("workshop", "Attend the workshop"),
        kit.checkbox("parking", "Needs parking"),
        button="Save profile",
    )
    kit.serve(site, "/saved", kit.document("Thank you", "Your profile is saved"))
    return kit.serve(site, "/", kit.document("Attendee profile", profile))


JOURNEY = Journey(
    "long form",
    mount,
    goal="Complete Ada's attendee profile. She lives in the United Kingdom, is vegetarian and "
    "is coming to the workshop",
    values={name: text for name, _, text in TEXTS},
    steps="".join(f'type {{{name}}} into "{label}"\n' for name, label, _ in TEXTS)
    + """select "United Kingdom" in "Country"; check "Vegetarian"; check "Attend the workshop"
        click "Save profile"
    """,
    solution=Solution(
        Screen(
            "Attendee profile",
            *(Type(label, text) for _, label, text in TEXTS),
            Pick("Country", "United Kingdom"),
            Check("Vegetarian"),
            Check("Attend the workshop"),
            Click("Save profile"),
        ),
        done="Your profile is saved",
    ),
    proof=(
        "/saved",
        {f"f{n}": text for n, (_, _, text) in enumerate(TEXTS)}
        | {"country": "United Kingdom", "meal": "Vegetarian", "workshop": "on"},
    ),
)
