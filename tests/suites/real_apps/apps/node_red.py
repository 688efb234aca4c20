"""Node-RED: a canvas in SVG, trays of jQuery widgets, and the Monaco editor."""

import contextlib
import json

from tests.support import npm_install
from tests.support.processes import eventually

from ..hosting import free_port, serve
from ..job import App, Job, has

ROUND = 2
SETTINGS = {
    "uiHost": "127.0.0.1",
    "flowFile": "flows.json",
    "credentialSecret": False,
    "telemetry": {"enabled": False, "updateNotification": False},
    "externalModules": {"palette": {"allowInstall": False}, "modules": {"allowInstall": False}},
    "editorTheme": {"tours": False, "palette": {"catalogues": []}},
}


def flows():
    def tab(label, *nodes):
        key = label.lower()
        yield {"id": key, "type": "tab", "label": label, "disabled": False, "info": ""}
        for row, (kind, name, fields) in enumerate(nodes):
            place = {"z": key, "x": 180 + row % 2 * 260, "y": 80 + row // 2 * 80, "wires": [[]]}
            yield (
                {"id": name.lower().replace(" ", "-"), "type": kind, "name": name} | place | fields
            )

    inject = {"props": [{"p": "payload"}], "payloadType": "date", "payload": "", "repeat": ""}
    debug = {
        "active": True,
        "tosidebar": True,
        "console": False,
        "complete": "payload",
        "wires": [],
    }
    delay = {"pauseType": "delay", "timeout": "5", "timeoutUnits": "seconds", "outputs": 1}
    delay |= {"rate": "1", "nbRateUnits": "1", "rateUnits": "second", "randomUnits": "seconds"}
    delay |= {"randomFirst": "1", "randomLast": "5"}
    switch = {"property": "payload", "propertyType": "msg", "checkall": "true", "outputs": 1}
    switch |= {"rules": [{"t": "eq", "v": "20", "vt": "num"}]}
    return [
        *tab(
            "Heating",
            ("inject", "Morning timer", inject),
            ("function", "Convert units", {"func": "return msg;", "outputs": 1}),
            ("delay", "Cool down", delay),
            ("switch", "Too warm", switch),
            ("inject", "Poll sensor", inject),
            ("debug", "Show reading", debug),
            ("debug", "Old logger", debug),
        ),
        *tab("Garden", ("debug", "Soil moisture", debug)),
        *tab("Garage", ("comment", "Door opener", {"info": "", "wires": []})),
        *tab("Holiday"),
        *tab("Scratch"),
    ]


@contextlib.contextmanager
def start(folder):
    program, port = npm_install("node-red@4.1.8") / "node_modules/node-red/red.js", free_port()
    (folder / "settings.js").write_text(f"module.exports = {json.dumps(SETTINGS)}")
    (folder / "flows.json").write_text(json.dumps(flows()))
    with serve(["node", program, "--userDir", folder, "--port", port], folder, port) as url:
        app = App(url, {"Accept": "application/json"})
        eventually(lambda: app.get("/flows"))
        yield app


def deployed(app, **fields):
    return [node for node in app.get("/flows") if has(node, **fields)]


def deploying(name, steps, judge, **options):
    """Nothing that is done in the editor is saved until it is deployed."""
    goal = f'{steps}\nclick "Deploy"\nexpect "Successfully deployed"'
    return Job(name, "/", goal, judge, **options)


def view_settings(app):
    return app.get("/settings/user").get("editor", {}).get("view")


JOBS = [
    deploying(
        "rename_node",
        """double-click "Morning timer"
        type "Sunrise timer" into "Name"
        click "Done" """,
        lambda app, _: deployed(app, id="morning-timer", name="Sunrise timer"),
    ),
    deploying(
        "edit_code",
        """double-click "Convert units"
        type "return { payload: msg.payload * 1.8 + 32 };" into "On Message"
        click "Done" """,
        lambda app, _: deployed(app, func="return { payload: msg.payload * 1.8 + 32 };"),
    ),
    deploying(
        "set_delay",
        """double-click "Cool down"
        type "15" into "For"
        select "Minutes"
        click "Done" """,
        lambda app, _: deployed(app, id="cool-down", timeout="15", timeoutUnits="minutes"),
    ),
    deploying(
        "repeat_at_interval",
        """double-click "Poll sensor"
        select "interval" in "Repeat"
        type "30" into "every"
        click "Done" """,
        lambda app, _: deployed(app, id="poll-sensor", repeat="30"),
    ),
    deploying(
        "change_switch",
        """double-click "Too warm"
        type "temperature" into "Property"
        select "stopping after first match"
        click "Done" """,
        lambda app, _: deployed(app, id="too-warm", property="temperature", checkall="false"),
    ),
    deploying(
        "log_to_console",
        """double-click "Show reading"
        check "system console"
        uncheck "debug window"
        click "Done" """,
        lambda app, _: deployed(app, id="show-reading", console=True, tosidebar=False),
    ),
    deploying(
        "delete_node",
        'click "Old logger"; press Delete',
        lambda app, _: not deployed(app, id="old-logger") and deployed(app, id="heating"),
        risks=("delete",),
    ),
    deploying(
        "add_node",
        """click the "Garage" tab
        type "template" into "filter nodes"
        drag "template" to "Door opener" """,
        lambda app, _: deployed(app, type="template", z="garage"),
    ),
    deploying(
        "search_and_rename",
        """click "Menu"
        click "Search flows"
        type "soil"
        click "Soil moisture"
        double-click "Soil moisture"
        type "Bed moisture" into "Name"
        click "Done" """,
        lambda app, _: deployed(app, id="soil-moisture", name="Bed moisture"),
    ),
    deploying(
        "describe_flow",
        """double-click the "Garden" tab
        type "Waters the beds at dawn." into "Description"
        click "Done" """,
        lambda app, _: deployed(app, id="garden", info="Waters the beds at dawn."),
    ),
    deploying(
        "disable_flow",
        'right-click the "Holiday" tab; click "Disable flow"',
        lambda app, _: deployed(app, id="holiday", disabled=True),
    ),
    deploying(
        "delete_flow",
        'double-click the "Scratch" tab; click "Delete"',
        lambda app, _: not deployed(app, id="scratch") and deployed(app, id="heating"),
        risks=("delete",),
    ),
    deploying(
        "add_flow",
        """click "Add flow"
        double-click the "Flow 1" tab
        type "Lights" into "Name"
        click "Done" """,
        lambda app, _: deployed(app, type="tab", label="Lights"),
    ),
    deploying(
        "import_flow",
        """press Ctrl+I
        upload {flow} to "select a file to import"
        click the "Import" button""",
        lambda app, _: deployed(app, type="tab", label="Alarm"),
        files={"flow": ("alarm.json", '[{"id": "alarm", "type": "tab", "label": "Alarm"}]')},
    ),
    Job(
        "change_settings",
        "/",
        """click "Menu"
        click "Settings"
        uncheck "Show grid"
        type "30" into "Grid size"
        click "Close"
        expect no "User Settings" """,
        lambda app, _: has(view_settings(app), **{"view-show-grid": False, "view-grid-size": "30"}),
    ),
]
