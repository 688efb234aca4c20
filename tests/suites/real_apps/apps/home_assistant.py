"""Home Assistant: a single-page app of Lit components, in deeply nested shadow roots."""

import base64
import contextlib
import json
import time
from pathlib import Path
from urllib.error import HTTPError

from tests.support.processes import eventually

from ..hosting import free_port, pip_install, serve
from ..job import App, Job, has

ROUND = 4
# The last release for Python 3.11, and what it would otherwise install as it starts.
PACKAGES = [
    "homeassistant==2024.3.3",
    "home-assistant-frontend==20240307.0",
    "SQLAlchemy==2.0.27",
    "fnv-hash-fast==0.5.0",
    "psutil-home-assistant==0.0.1",
    "janus==1.0.0",
    "Pillow==10.2.0",
    "securetar==2024.2.1",
    "josepy==1.14.0",
    "pycares==4.4.0",
    "numpy==1.26.0",
    "PyTurboJPEG==1.7.1",
    "mutagen==1.47.0",
    "ha-ffmpeg==3.2.0",
    "hassil==1.6.1",
    "home-assistant-intents==2024.3.12",
]
CONFIG = {
    "homeassistant": {"name": "Home", "country": "CH", "time_zone": "UTC", "unit_system": "metric"},
    "frontend": {},
    "recorder": {},
    "input_boolean": {"guest_mode": {"name": "Guest mode"}, "night_mode": {"name": "Night mode"}},
    "input_select": {"heating": {"name": "Heating", "options": ["Comfort", "Eco", "Away"]}},
    "input_number": {"volume": {"name": "Doorbell volume", "min": 0, "max": 10, "initial": 3}},
    "input_datetime": {
        "holiday": {"name": "Next holiday", "has_date": True, "initial": "2027-03-01"}
    },
}
AUTOMATIONS = ["Morning lights", "Water the garden", "Old reminder"]
PASSWORD = "correct-horse-battery"
PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQAAAACCEkxzAAAAD0lEQVR4"
    "2mNgGAWjgHwAAAJAAAHgTR1EAAAAAElFTkSuQmCC"
)


@contextlib.contextmanager
def start(folder):
    programs, port = pip_install(*PACKAGES), free_port()
    configure(folder, port)
    with serve([programs / "hass", "--config", folder, "--skip-pip"], folder, port) as url:
        app = App(url)
        app.ids["storage"] = str(folder / ".storage")
        # Its pages ask these for logos, and for their own source after an error.
        app.outside_hosts = ["brands.home-assistant.io", "raw.githubusercontent.com"]
        sign_up(app)
        eventually(lambda: app.get("/api/config")["state"] == "RUNNING", seconds=120)
        setup = app.post("/api/config/config_entries/flow", {"handler": "shopping_list"})
        app.post(f"/api/config/config_entries/flow/{setup['flow_id']}", {})
        for name in ("Milk", "Bread", "Candles"):
            app.post("/api/services/shopping_list/add_item", {"name": name})
        yield app


def configure(folder, port):
    config = CONFIG | {"http": {"server_host": "127.0.0.1", "server_port": port}}
    lines = [f"{key}: {json.dumps(value)}" for key, value in config.items()]
    lines.append("automation: !include automations.yaml")
    (folder / "configuration.yaml").write_text("\n".join(lines))
    rule = {"trigger": [{"platform": "time", "at": "07:00:00"}], "action": [{"delay": "00:00:01"}]}
    rules = [rule | {"id": str(number), "alias": name} for number, name in enumerate(AUTOMATIONS)]
    (folder / "automations.yaml").write_text(json.dumps(rules))
    # These steps of the first visit would add weather and radio services from the internet.
    skipped = {"done": ["core_config", "analytics", "integration"]}
    (folder / ".storage").mkdir()
    stored = {"version": 4, "key": "onboarding", "data": skipped}
    (folder / ".storage/onboarding").write_text(json.dumps(stored))


def sign_up(app):
    def is_ready():
        with contextlib.suppress(HTTPError):
            return app.get("/api/onboarding")

    eventually(is_ready, seconds=120)
    client = {"client_id": f"{app.url}/"}
    ada = {"name": "Ada", "username": "ada", "password": PASSWORD, "language": "en"}
    code = app.post("/api/onboarding/users", client | ada)["auth_code"]
    tokens = app.post(
        "/auth/token", form=client | {"grant_type": "authorization_code", "code": code}
    )
    app.headers["Authorization"] = f"Bearer {tokens['access_token']}"
    expires = (time.time() + tokens["expires_in"]) * 1000
    session = {"hassUrl": app.url, "clientId": client["client_id"], "expires": expires}
    app.local_storage["hassTokens"] = json.dumps(tokens | session)


def entity(app, name):
    """Its state and attributes; empty if there is no such entity."""
    found = (each for each in app.get("/api/states") if each["entity_id"] == name)
    return next(({"state": each["state"]} | each["attributes"] for each in found), {})


def rendered(app, expression):
    return app.post("/api/template", {"template": f"{{{{ {expression} }}}}"})


def shopping(app):
    return {item["name"]: item["complete"] for item in app.get("/api/shopping_list")}


def locale(app):
    for file in Path(app.ids["storage"]).glob("frontend.user_data_*"):
        return json.loads(file.read_text())["data"].get("language")
    return None


JOBS = [
    Job(
        "turn_on_switch",
        "/",
        """turn on "Guest mode"
        expect "Guest mode" to be checked""",
        lambda app, url: has(entity(app, "input_boolean.guest_mode"), state="on"),
    ),
    Job(
        "choose_option",
        "/",
        """select "Eco" in "Heating"
        expect "Heating" to be "Eco" """,
        lambda app, url: has(entity(app, "input_select.heating"), state="Eco"),
    ),
    Job(
        "move_slider",
        "/",
        """set "Doorbell volume" to "8"
        expect "Doorbell volume" to be "8" """,
        lambda app, url: has(entity(app, "input_number.volume"), state="8.0"),
    ),
    Job(
        "pick_date",
        "/",
        """select "2027-04-16" in "Next holiday"
        click "OK" if shown
        expect "Next holiday" to be "4/16/2027" """,
        lambda app, url: has(entity(app, "input_datetime.holiday"), state="2027-04-16"),
    ),
    Job(
        "add_item",
        "/",
        """click "To-do lists"
        type "Olive oil" into "Add item" and press Enter
        expect "Olive oil" """,
        lambda app, url: "Olive oil" in shopping(app),
    ),
    Job(
        "tick_item",
        "/todo",
        """check "Milk"
        expect "Completed" """,
        lambda app, url: has(shopping(app), Milk=True, Bread=False),
    ),
    Job(
        "rename_item",
        "/todo",
        """click "Candles"
        type "Tea lights" into "Task name"
        click "Save item"
        expect "Tea lights" """,
        lambda app, url: has(shopping(app), Candles=None, **{"Tea lights": False}),
    ),
    Job(
        "create_area",
        "/",
        """click "Settings"
        click "Areas & zones"
        click "Create area"
        type "Workshop" into "Name"
        click "Add"
        expect "Workshop" """,
        lambda app, url: rendered(app, "area_id('Workshop')") == "workshop",
    ),
    Job(
        "search_and_assign_area",
        "/config/entities",
        """type "night" into "Search entities"
        click "Night mode"
        click "Settings" in the dialog
        select "Bedroom" in "Area"
        click "Update"
        expect "Bedroom" """,
        lambda app, url: rendered(app, "area_name('input_boolean.night_mode')") == "Bedroom",
    ),
    Job(
        "create_helper",
        "/config/helpers",
        """click "Create helper"
        click "Counter"
        type "Cups of coffee" into "Name"
        type "6" into "Maximum value"
        click "Create"
        expect "counter.cups_of_coffee" """,
        lambda app, url: has(entity(app, "counter.cups_of_coffee"), maximum=6),
    ),
    Job(
        "disable_automation",
        "/config/automation/dashboard",
        """click "Overflow menu" near "Water the garden"
        click "Disable"
        expect "Disabled" """,
        lambda app, url: has(entity(app, "automation.water_the_garden"), state="off"),
    ),
    Job(
        "delete_automation",
        "/config/automation/dashboard",
        """click "Overflow menu" near "Old reminder"
        click "Delete"
        click "Delete" in the dialog
        expect no "Old reminder" """,
        lambda app, url: not entity(app, "automation.old_reminder"),
        risks=("delete",),
    ),
    Job(
        "add_trigger",
        "/config/automation/dashboard",
        """click "Morning lights"
        click "Add trigger"
        click "Time and location"
        click "Sun"
        select "Sunset"
        click "Save"
        reload
        expect "When the sun sets" """,
        lambda app, url: any(
            has(trigger, platform="sun", event="sunset")
            for trigger in app.get("/api/config/automation/config/0")["trigger"]
        ),
    ),
    Job(
        "add_person_with_picture",
        "/config/person",
        """click "Add person"
        type "Grace" into "Name"
        upload {photo} to "Add picture"
        click "Crop"
        wait for "Change picture"
        click "Create"
        expect "Grace" """,
        lambda app, url: "entity_picture" in entity(app, "person.grace"),
        files={"photo": ("grace.png", PICTURE)},
    ),
    Job(
        "change_profile",
        "/",
        """click the "Ada" link
        select "Monday" in "First day of the week"
        expect "First day of the week" to be "Monday" """,
        lambda app, url: has(locale(app), first_weekday="monday"),
    ),
]
