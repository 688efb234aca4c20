"""A cookie banner over the page, then checkboxes that the goal alone describes."""

from tests.standin import Check, Click, Pick, Screen, Solution

from . import kit
from .journey import Journey

BANNER = """<dialog aria-label="Cookies"><p>We use cookies to count visits.</p>
<form method="dialog"><button>Accept cookies</button> <button>Manage cookies</button></form>
</dialog><script>document.querySelector("dialog").showModal()</script>"""


def mount(site):
    choices = kit.form(
        "/preferences",
        kit.checkbox("digest", "Weekly digest"),
        kit.checkbox("mentions", "Mentions", "checked"),
        kit.checkbox("offers", "Product news", "checked"),
        kit.select("quiet", "Quiet hours", "Never", "Evenings", "Weekends"),
        button="Save preferences",
    )
    pages = ("Appearance", "Language", "Notifications", "Storage")
    menu = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in pages)
    kit.serve(site, "/notifications", kit.document("What we tell you about", choices))
    kit.serve(site, "/preferences", kit.document("Saved", "Your preferences are saved"))
    return kit.serve(site, "/", kit.document("Your settings", f"<ul>{menu}</ul>{BANNER}"))


JOURNEY = Journey(
    "preferences",
    mount,
    goal="In the notification settings turn the weekly digest on and product news off, and keep "
    "weekends quiet",
    steps="""click "Accept cookies"; click "Notifications"; check "Weekly digest"
        uncheck "Product news"; select "Weekends" in "Quiet hours"; click "Save preferences"
    """,
    solution=Solution(
        Screen("Your settings", Click("Notifications")),
        Screen("We use cookies", Click("Accept cookies")),
        Screen(
            "What we tell you about",
            Check("Weekly digest"),
            Check("Product news", state=False),
            Pick("Quiet hours", "Weekends"),
            Click("Save preferences"),
        ),
        done="Your preferences are saved",
    ),
    proof=("/preferences", {"digest": "on", "mentions": "on", "quiet": "Weekends"}),
)
