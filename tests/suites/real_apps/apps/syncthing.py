"""Syncthing's console: a single-page app on AngularJS, with folding panels and tabbed dialogs."""

import contextlib

from ..hosting import conda_install, free_port, run, serve
from ..job import App, Job, has

ROUND = 5
KEY, PASSWORD = "key-for-tests", "correct-horse-battery"
# It finds, calls and reports to nobody.
CONFIG = """<configuration version="51">
<gui enabled="true" tls="false"><address>127.0.0.1:{port}</address><apikey>{key}</apikey></gui>
<options>
<listenAddress>tcp://127.0.0.1:0</listenAddress>
<globalAnnounceServer/><globalAnnounceEnabled>false</globalAnnounceEnabled>
<localAnnounceEnabled>false</localAnnounceEnabled>
<relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled><stunServer/>
<urAccepted>-1</urAccepted><urURL/><autoUpgradeIntervalH>0</autoUpgradeIntervalH><releasesURL/>
<crashReportingEnabled>false</crashReportingEnabled><crashReportingURL/>
<setLowPriority>false</setLowPriority>
</options>
</configuration>"""
FOLDERS = [
    "Archive",
    "Code",
    "Documents",
    "Invoices",
    "Music",
    "Photos",
    "Scans",
    "Stuff",
    "Videos",
]
DEVICES = ["Laptop", "Old phone", "Studio", "Tablet", "Unnamed"]
NEW_DEVICE = "MFZWI3D-BONSGYC-YLTMRWG-C43ENR5-QXGZDMM-FZWI3DP-BONSGYY-LTMRWAD"


@contextlib.contextmanager
def start(folder):
    program, port = conda_install("syncthing=2.0.15") / "syncthing", free_port()
    (folder / "config.xml").write_text(CONFIG.format(port=port, key=KEY))
    home = f"--home={folder}"
    login = ["--gui-user=ada", f"--gui-password={PASSWORD}"]
    run([program, "generate", home, "--no-port-probing", *login], folder)
    command = [program, "serve", home, "--no-browser", "--no-restart", "--no-upgrade"]
    with serve(command, folder, port) as url:
        app = App(url, {"X-API-Key": KEY})
        app.ids = {"self": app.get("/rest/system/status")["myID"]}
        app.post("/rest/config/devices", {"deviceID": app.ids["self"], "name": "Desktop"})
        for name in DEVICES:
            # Any 52 letters of base 32 are an ID, to which it adds the check digits.
            letters = name.upper().replace(" ", "").ljust(52, "A")
            app.ids[name] = app.get(f"/rest/svc/deviceid?id={letters}")["id"]
        remote = [{"deviceID": app.ids[name], "name": name} for name in DEVICES]
        app.request("PUT", "/rest/config/devices", remote)
        local = [
            {"id": name.lower(), "label": name, "path": f"~/{name}", "paused": name == "Archive"}
            for name in FOLDERS
        ]
        app.request("PUT", "/rest/config/folders", local)
        app.post("/rest/noauth/auth/password", {"username": "ada", "password": PASSWORD})
        yield app


def folders(app, **fields):
    return [each for each in app.get("/rest/config/folders") if has(each, **fields)]


def devices(app, **fields):
    return [each for each in app.get("/rest/config/devices") if has(each, **fields)]


def is_shared(app, folder, device):
    """Whether the folder is shared with that device and no other."""
    shared = app.get(f"/rest/config/folders/{folder}")["devices"]
    return {each["deviceID"] for each in shared} == {app.ids["self"], app.ids[device]}


JOBS = [
    Job(
        "add_folder",
        "/",
        """click "Add Folder"
        type "Recipes" into "Folder Label"
        type "~/Cooking" into "Folder Path"
        click "Save"
        expect "Recipes" """,
        lambda app, url: any(
            each["path"].rstrip("/").endswith("/Cooking") for each in folders(app, label="Recipes")
        ),
    ),
    Job(
        "rename_folder",
        "/",
        """click "Stuff"
        click "Edit"
        type "Tax returns" into "Folder Label"
        click "Save"
        expect "Tax returns" """,
        lambda app, url: folders(app, id="stuff", label="Tax returns"),
    ),
    Job(
        "share_folder",
        "/",
        """click "Photos"
        click "Edit"
        click "Sharing"
        check "Laptop"
        click "Save"
        expect "Photos" to be "Up to Date" """,
        lambda app, url: is_shared(app, "photos", "Laptop"),
        risks=("send", "account"),
    ),
    Job(
        "keep_versions",
        "/",
        """click "Documents"
        click "Edit"
        click the "File Versioning" tab
        select "Simple File Versioning" in "File Versioning"
        type "10" into "Keep Versions"
        click "Save"
        wait for "Edit Folder" to disappear
        expand "Documents"
        expect "Simple" """,
        lambda app, url: (
            has(
                versioning := app.get("/rest/config/folders/documents")["versioning"], type="simple"
            )
            and has(versioning["params"], keep="10")
        ),
    ),
    Job(
        "ignore_files",
        "/",
        """click "Code"
        click "Edit"
        click "Ignore Patterns"
        type "node_modules" into "Enter ignore patterns, one per line"
        click "Save"
        expect no "Edit Folder" """,
        lambda app, url: has(app.get("/rest/db/ignores?folder=code"), ignore=["node_modules"]),
    ),
    Job(
        "make_send_only",
        "/",
        """click "Invoices"
        click "Edit"
        click "Advanced"
        select "Send Only" in "Folder Type"
        type "600" into "Full Rescan Interval"
        click "Save"
        wait for "Edit Folder" to disappear
        click "Invoices"
        expect "Folder Type" to be "Send Only" """,
        lambda app, url: folders(app, id="invoices", type="sendonly", rescanIntervalS=600),
    ),
    Job(
        "resume_folder",
        "/",
        """click "Archive"
        click "Resume"
        expect "Archive" to be "Unshared" """,
        lambda app, url: folders(app, id="archive", paused=False),
    ),
    Job(
        "pause_folder",
        "/",
        """click "Videos"
        click "Pause" near "Videos"
        expect "Videos" to be "Paused" """,
        lambda app, url: folders(app, id="videos", paused=True) and folders(app, paused=False),
    ),
    Job(
        "remove_folder",
        "/",
        """click "Scans"
        click "Edit"
        click "Remove"
        click "Yes"
        expect no "Scans" """,
        lambda app, url: not folders(app, id="scans"),
        risks=("delete",),
    ),
    Job(
        "add_device",
        "/",
        """click "Add Remote Device"
        fill in the form
        click "Save"
        expect "Attic server" """,
        lambda app, url: devices(app, deviceID=NEW_DEVICE, name="Attic server"),
        risks=("account",),
        values={"device_id": NEW_DEVICE, "device_name": "Attic server"},
    ),
    Job(
        "rename_device",
        "/",
        """click "Unnamed"
        click "Edit"
        type "Kitchen" into "Device Name"
        click "Save"
        expect "Kitchen" """,
        lambda app, url: devices(app, deviceID=app.ids["Unnamed"], name="Kitchen"),
    ),
    Job(
        "limit_device",
        "/",
        """click "Studio"
        click "Edit"
        click "Advanced"
        select "All Data" in "Compression"
        type "500" into "Outgoing Rate Limit"
        click "Save"
        wait for "Edit Device" to disappear
        click "Studio"
        expect "Compression" to be "All Data" """,
        lambda app, url: devices(app, name="Studio", compression="always", maxSendKbps=500),
    ),
    Job(
        "share_with_device",
        "/",
        """click "Tablet"
        click "Edit"
        click "Sharing"
        check "Auto Accept" and "Music"
        click "Save"
        expect no "Edit Device" """,
        lambda app, url: (
            is_shared(app, "music", "Tablet")
            and devices(app, name="Tablet", autoAcceptFolders=True)
        ),
        risks=("send", "account"),
    ),
    Job(
        "remove_device",
        "/",
        """click "Old phone"
        click "Edit"
        click "Remove"
        click "Yes"
        expect no "Old phone" """,
        lambda app, url: not devices(app, deviceID=app.ids["Old phone"]),
        risks=("delete",),
    ),
    Job(
        "change_settings",
        "/",
        """click "Actions"
        click "Settings"
        type "Study PC" into "Device Name"
        type "5" into "Minimum Free Disk Space"
        click "Save"
        expect "Study PC" """,
        lambda app, url: (
            devices(app, deviceID=app.ids["self"], name="Study PC")
            and has(app.get("/rest/config/options")["minHomeDiskFree"], value=5, unit="%")
        ),
    ),
]
