"""A booking whose second of five pages is a drawing, which only the agent can work."""

from tests.standin.chat import call
from tests.standin.solution import Click, Do, Screen, Solution, Type

GOAL = "Reserve the green seat for the evening show, with a programme, for collection at the door"
VALUES = {"guest": "Test Guest"}
# Nothing shows what a click on the seat map does.
TASK = {"goal": GOAL, "values": VALUES, "allow_risky": ["write"]}
DONE = "Reservation noted"

SEAT_MAP = """<h1>Pick a seat</h1><canvas aria-label="Seat map" width=400 height=100></canvas>
<form method=post action=/seat><input type=hidden name=seat></form>
<script>
  const map = document.querySelector("canvas"), pen = map.getContext("2d");
  ["gray", "gray", "green", "gray"].forEach((colour, at) => {
    pen.fillStyle = colour;
    pen.fillRect(at * 100 + 10, 10, 80, 80);
  });
  map.onclick = (event) => {
    document.forms[0].seat.value = Math.floor(event.offsetX / 100) + 1;
    document.forms[0].submit();
  };
</script>"""


def _choice(heading, action, *labels):
    buttons = "".join(f"<button name=choice value='{each}'>{each}</button>" for each in labels)
    return f"<h1>{heading}</h1><form method=post action={action}>{buttons}</form>"


def serve(site):
    """Mounts the journey, and gives its first URL."""
    site.page("/show", SEAT_MAP)
    site.page("/seat", _choice("Any extras", "/extras", "Programme", "No extras"))
    site.page(
        "/extras",
        "<h1>Who is coming</h1><form method=post action=/guest>"
        "<label>Guest <input name=guest></label><button>Next</button></form>",
    )
    site.page("/guest", _choice("Your tickets", "/collect", "At the door", "On paper"))
    site.page("/collect", f"<h1>{DONE}</h1>")
    return site.page("/", _choice("Which show", "/show", "Matinee", "Evening"))


def posted(site):
    return [(each.path, each.form) for each in site.requests if each.method == "POST"]


EXPECTED = [
    ("/show", {"choice": "Evening"}),
    ("/seat", {"seat": "3"}),
    ("/extras", {"choice": "Programme"}),
    ("/guest", {"guest": "Test Guest"}),
    ("/collect", {"choice": "At the door"}),
]

SOLUTION = Solution(
    Screen("Which show", Click("Evening", until="Pick a seat")),
    Screen("Pick a seat", Do("BLOCKED", until="Any extras")),
    Screen("Any extras", Click("Programme", until="Who is coming")),
    Screen("Who is coming", Type("Guest", "Test Guest"), Click("Next", until="Your tickets")),
    Screen("Your tickets", Click("At the door", until=DONE)),
    done=DONE,
)

_PICK_SEAT = call("click", "Seat map", at=(0.625, 0.5))
HANDING_BACK = [call("screenshot"), [_PICK_SEAT, call("hand_back")]]
KEEPING_CONTROL = [
    call("screenshot"),
    _PICK_SEAT,
    call("click", "Programme"),
    [call("type", "Guest", value="guest"), call("click", "Next")],
    [call("click", "At the door"), call("done")],
]
