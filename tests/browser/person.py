"""A person at a window that is being recorded: raw input over a DevTools connection of its own."""

import contextlib
import json
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from tests.guard.chromium import UsersChromium
from tests.support.processes import eventually

KEY_CODES = {"Enter": 13, "Tab": 9, "Escape": 27, "ArrowDown": 40, "Backspace": 8, "Home": 36}
PASTE = {"key": "v", "windowsVirtualKeyCode": 86, "modifiers": 2}


class Person:
    def __init__(self, port):
        self.browser = UsersChromium(port)
        self.calls = 0

    @contextlib.contextmanager
    def recorded(self, engine, url, **options):
        """Gives the future of the recording, which ends as the person closes the window."""
        with ThreadPoolExecutor() as pool:
            recording = pool.submit(engine.request, "record", {"url": url} | options)
            try:
                eventually(lambda: recording.done() or self.has_a_page(), seconds=60)
                self.turn_to(None)
                yield recording
            finally:
                eventually(lambda: recording.done() or self.close_tabs(), seconds=60)

    def close_tabs(self):
        """One may be closing already, and then the rest wait for the next try."""
        with contextlib.suppress(OSError):
            for tab in self.browser.tabs():
                self.browser.call(f"/json/close/{tab}")

    def has_a_page(self):
        with contextlib.suppress(OSError):
            return any(url.startswith("http") for url in self.browser.tabs().values())

    def turn_to(self, path):
        """Goes on in the tab that shows `path`, or any page, once it has loaded."""

        def find():
            pages = {tab: url for tab, url in self.browser.tabs().items() if url.startswith("http")}
            return [tab for tab, url in pages.items() if path in (None, urlsplit(url).path)]

        self.tab = eventually(find)[0]
        self.close()
        connection = socket.create_connection(("127.0.0.1", self.browser.port), timeout=30)
        self.wire = connection.makefile("rwb")
        connection.close()
        self.wire.write(
            f"GET /devtools/page/{self.tab} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        self.wire.flush()
        while self.wire.readline().strip():
            pass
        self.send("Page.enable")
        self.send("Page.bringToFront")
        self.wait_for(
            f"location.pathname.startsWith('{path or '/'}') && document.readyState == 'complete'"
        )

    def send(self, method, until=None, **params):
        """Gives the answer, or with `until` returns at the event of that name."""
        self.calls += 1
        body = json.dumps({"id": self.calls, "method": method, "params": params}).encode()
        size = bytes([128 + len(body)]) if len(body) < 126 else struct.pack(">BH", 254, len(body))
        self.wire.write(b"\x81" + size + bytes(4) + body)
        self.wire.flush()
        while True:
            size = self.wire.read(2)[1]
            if size > 125:
                size = int.from_bytes(self.wire.read(2 if size == 126 else 8))
            message = json.loads(self.wire.read(size))
            if message.get("method") == until if until else message.get("id") == self.calls:
                return message.get("result", {})

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer.get("result", {}).get("value")

    def wait_for(self, expression):
        assert eventually(lambda: self.value(expression)), expression

    def point_at(self, selector, across=0.5):
        self.wait_for(f"document.querySelector('{selector}').checkVisibility()")
        box = self.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        self.at = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **self.at)

    def button(self, action, count=1, until=None):
        press = {"type": action, "button": "left", "clickCount": count}
        self.send("Input.dispatchMouseEvent", until, **press, **self.at)

    def click(self, selector, times=1, until=None, across=0.5):
        self.point_at(selector, across)
        for count in range(1, times + 1):
            self.button("mousePressed", count)
            self.button("mouseReleased", count, until)

    def sweep(self, selector):
        self.point_at(selector, 0)
        self.button("mousePressed")
        self.at["x"] += self.value(f"document.querySelector('{selector}').offsetWidth")
        self.send("Input.dispatchMouseEvent", type="mouseMoved", button="left", **self.at)
        self.button("mouseReleased")

    def keys(self, *keys):
        for key in keys:
            text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            stroke = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.send("Input.dispatchKeyEvent", type="keyDown", text=text, **stroke)
            self.send("Input.dispatchKeyEvent", type="keyUp", **stroke)

    def paste(self, text):
        copy = f"(it) => (it.clipboardData.setData('text/plain', '{text}'), it.preventDefault())"
        copying = f"addEventListener('copy', {copy}, {{once: true}}); document.execCommand('copy')"
        self.send("Runtime.evaluate", expression=copying, userGesture=True)
        self.send("Input.dispatchKeyEvent", type="rawKeyDown", **PASTE)
        self.send("Input.dispatchKeyEvent", type="keyUp", **PASTE)
        self.send("Runtime.evaluate", expression="new Promise(setTimeout)", awaitPromise=True)

    def autofill(self, selector, text):
        """As an extension does, from a world of its own."""
        world = self.send("Page.createIsolatedWorld", frameId=self.tab)["executionContextId"]
        filling = f"""{{ const field = document.querySelector('{selector}'); field.value = '{text}';
            field.dispatchEvent(new Event('input', {{bubbles: true}})) }}"""
        self.send("Runtime.evaluate", expression=filling, contextId=world)

    def pick_file(self, selector, path):
        field = self.send("Runtime.evaluate", expression=f"document.querySelector('{selector}')")
        self.send("DOM.setFileInputFiles", files=[str(path)], objectId=field["result"]["objectId"])

    def close(self):
        with contextlib.suppress(AttributeError, OSError):
            self.wire.close()


def watched_browser():
    """The settings for a window that a `Person` can reach, and that person."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = f"--remote-debugging-port={port}"
    return {"JEVBRIDGE_DISPLAY": "xvfb", "JEVBRIDGE_CHROME_ARGS": arguments}, Person(port)
