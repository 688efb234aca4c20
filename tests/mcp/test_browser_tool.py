"""The `browser` set: snapshots with revisions, cookie consent and the private controls."""

import json
import socket
import stat
from pathlib import Path

import pytest

from tests.guard import members
from tests.guard.chromium import UsersChromium, users_chromium
from tests.support.processes import eventually

from .client import NO, YES, RpcError
from .fixtures import ALL_TOOLS

URI = "browser://app"
FORM = """<title>Order</title><h1>Lunch</h1><form action=/go>
<label>Name <input name=name value=Nobody></label><input type=checkbox name=hot aria-label=Hot>
<select name=size aria-label=Size><option>Small<option>Large</select><button>Search</button>"""


def view(server):
    return json.loads(server.request("resources/read", {"uri": URI})["contents"][0]["text"])


def use(server, action, **more):
    given = {"uri": URI, "revision": view(server)["revision"], "action": action, **more}
    return server.request("native-ui/action", given)


def controls(shown):
    return {control["id"]: control for control in shown["controls"]}


def test_a_form_by_refs(mcp, site):
    def do(action, **arguments):
        return mcp.ok("browser", action=action, **arguments)

    first = do("navigate", url=site.page("/", FORM))
    do("type", ref=first.ref("Name"), text="")
    do("hover", ref=first.ref("Search"))
    page = do("select", ref=first.ref("Size"), value="Large")
    assert "stale" in mcp.call("browser", action="click", ref=first.ref("Search")).text
    page = do("check", ref=page.ref("Hot"))
    assert '- checkbox "Hot" [checked]' in page.text
    do("click", ref=page.ref("Search"))
    assert site.received("/go")[0].query == {"name": "", "hot": "on", "size": "Large"}
    assert do("back")["title"] == "Order"
    assert len(do("tabs", tabAction="new")["tabs"]) == 2
    do("tabs", tabAction="close")
    assert "last tab" in mcp.call("browser", action="tabs", tabAction="close").text

    assert stat.S_IMODE(Path(do("screenshot")["path"]).stat().st_mode) == 0o600
    shot = do("screenshot", image=True)
    assert "path: " in shot.text
    assert shot.raw["content"][1]["mimeType"] == "image/png"


def test_a_snapshot_is_paged_until_the_next(mcp, site):
    url = site.page("/", "".join(f"<p>Row {n}</p>" for n in range(300)))
    first = mcp.ok("browser", action="navigate", url=url)
    more = {"action": "snapshot", "snapshotId": first["snapshotId"], "offset": first["nextOffset"]}
    rows = (first["page"] + mcp.ok("browser", **more)["page"]).splitlines()
    assert rows == [f'- text: "Row {n}"' for n in range(300)]
    assert len(mcp.ok("browser", action="snapshot", limit=3)["page"].splitlines()) == 3
    assert "stale" in mcp.call("browser", **more).text


def test_cookies_need_a_client_that_can_ask(mcp, site):
    for action in ("list_cookies", "request_cookies"):
        assert mcp.call("browser", action=action, origins=[site.origin])["status"] == "denied"


def test_cookies_by_consent_until_the_conversation_changes(make_mcp, home, site):
    cookie = {"Set-Cookie": f"sid={members.COOKIE}; Max-Age=9999"}
    with users_chromium(
        home / ".config/chromium", site.page("/in", "<img src=/x>", headers=cookie)
    ):
        site.wait_for("/x")
    server = make_mcp(*ALL_TOOLS, person=lambda _: NO)
    server.meta = {"native-ui/context": {"conversationId": "one"}}
    request = {"action": "request_cookies", "origins": [site.origin]}

    def page():
        return server.ok("browser", action="navigate", url=members.serve(site)).text

    assert server.call("browser", **request).is_error
    server.person = lambda _: YES
    listed = server.ok("browser", action="list_cookies")
    assert [each["name"] for each in json.loads(listed.text)["cookies"]] == ["sid"]
    server.ok("browser", **request)
    server.ok("browser", **request, cookieNames=["sid"])
    assert len(server.questions) == 3
    server.ok("browser", action="close")
    assert "Welcome" in (signed_in := page())
    assert members.COOKIE not in signed_in + listed.text

    sites = controls(use(server, "sites")["view"])["pick-site"]["options"]
    assert [each["value"] for each in sites] == ["https://127.0.0.1"]
    server.meta = {}
    assert "Welcome" not in page()


def test_the_private_controls(make_mcp, site):
    server = make_mcp(*ALL_TOOLS)
    assert "native-ui-v1" in server.greeting["capabilities"]["experimental"]
    assert server.request("resources/list")["resources"][0]["uri"] == URI
    assert server.call("browser", action="login").is_error
    before = view(server)
    assert "import" not in controls(before)
    after = use(server, "origins", value="HTTPS://Example.com:443/, http://a.test")["view"]
    assert "http://a.test, https://example.com" in controls(after)["import"]["confirm"]
    for refused in (
        {"revision": before["revision"], "action": "logout"},
        {"revision": after["revision"], "action": "finish-login"},
        {"revision": after["revision"], "action": "mode", "value": "television"},
    ):
        with pytest.raises(RpcError):
            server.request("native-ui/action", {"uri": URI, **refused})
    assert server.notifications[0]["method"] == "notifications/native-ui/changed"

    assert controls(use(server, "create-profile", value="work")["view"])["profile"]["value"]
    server.ok("browser", action="navigate", url=members.serve(site) + "session")
    use(server, "logout")
    assert "Welcome" not in server.ok("browser", action="navigate", url=site.url()).text
    use(server, "profile", value="work")
    assert "Welcome" in server.ok("browser", action="navigate", url=site.url()).text


def test_a_manual_login_pauses_the_model_and_grants_only_its_origins(
    make_mcp, home, site, other_site
):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    env = {"JEVBRIDGE_CHROME_ARGS": f"--remote-debugging-port={port}"}
    server = make_mcp(*ALL_TOOLS[:4], "--display", "xvfb", env=env)
    url = members.serve(site)
    use(server, "origins", value=site.origin)
    assert "finish-login" in controls(use(server, "login")["view"])
    assert "signing in" in server.call("browser", action="navigate", url=url).text
    UsersChromium(port).open(url + "session")
    assert eventually(lambda: any("Cookie" in each.headers for each in site.received("/")))
    use(server, "finish-login")
    assert "Welcome" in server.ok("browser", action="navigate", url=url).text
    assert server.call("browser", action="navigate", url=other_site.url()).is_error
    server.close()
    assert list(home.rglob("temporary-login-*")) == []
