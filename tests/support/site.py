"""A loopback web server that records what it receives."""

import contextlib
import email.policy
import json
import mimetypes
import socket
import sys
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit


def _by_name(pairs):
    grouped = {}
    for name, value in pairs:
        grouped.setdefault(name, []).append(value)
    return {name: values[0] if len(values) == 1 else values for name, values in grouped.items()}


@dataclass
class Upload:
    filename: str
    content: bytes


@dataclass
class Request:
    """In `query`, `form` and `files`, a name that was sent several times has a list."""

    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        if self.headers.get_content_type() != "multipart/form-data":
            return _by_name(parse_qsl(self.body.decode(), keep_blank_values=True))
        fields = self._parts()
        return _by_name((name, data.decode()) for name, file, data in fields if file is None)

    @property
    def files(self):
        return _by_name((name, Upload(file, data)) for name, file, data in self._parts() if file)

    def _parts(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        message = email.message_from_bytes(head + self.body, policy=email.policy.HTTP)
        for part in message.iter_parts():
            name = part.get_param("name", header="Content-Disposition")
            yield name, part.get_filename(), part.get_payload(decode=True)


@dataclass
class Response:
    """`body` is HTML text, bytes, a dict or list to send as JSON, or an iterator to stream."""

    body: object = ""
    status: int = 200
    headers: dict | None = None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def log_message(self, *_):
        pass

    def serve(self):
        target = urlsplit(self.path)
        query = _by_name(parse_qsl(target.query, keep_blank_values=True))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, unquote(target.path), query, self.headers, body)
        answer = self.server.site.answer(request)
        self.send(answer if isinstance(answer, Response) else Response(answer))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = serve

    def send(self, response):
        body = "" if response.body is None else response.body
        headers = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        if isinstance(body, dict | list):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        if isinstance(body, str | bytes):
            body = [_bytes(body)]
            headers["Content-Length"] = len(body[0])
        else:
            headers["Connection"] = "close"
        headers |= {name.title(): value for name, value in (response.headers or {}).items()}
        self.send_response(response.status)
        for name, value in headers.items():
            for each in value if isinstance(value, list) else [value]:
                self.send_header(name, each)
        self.end_headers()
        if self.command != "HEAD" and response.status not in (204, 304):
            for chunk in body:
                self.wfile.write(_bytes(chunk))
                self.wfile.flush()


def _bytes(text):
    return text.encode() if isinstance(text, str) else text


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def server_bind(self):
        # The base class also looks the host's name up, which can take seconds.
        self.socket.bind(self.server_address)

    def handle_error(self, *details):
        if not isinstance(sys.exc_info()[1], OSError):  # A browser may hang up at any time.
            super().handle_error(*details)


class Site:
    """Unknown paths are recorded and answered with "ok". The browser's favicon probe is not."""

    def __init__(self, host="127.0.0.1"):
        self.host = host
        self.requests = []
        self.closed = threading.Event()
        self.seconds_paused = 0
        self._routes = {}
        self._folders = {}
        self._arrival = threading.Condition()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.port = self._server.socket.getsockname()[1]
        self.origin = f"http://{host}:{self.port}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.closed.set()
        with contextlib.suppress(OSError):
            self._server.socket.shutdown(socket.SHUT_RDWR)

    def url(self, path="/"):
        return self.origin + path

    def pause(self, seconds):
        """Holds an answer back, as a slow server would."""
        self.seconds_paused += seconds
        self.closed.wait(seconds)

    def route(self, path, handler):
        """`handler` takes a Request, and returns a Response or its body."""
        self._routes[path] = handler
        return self.url(path)

    def page(self, path, html, status=200, headers=None, delay=0):
        """Serves `html` after `delay` seconds."""

        def answer(_):
            self.closed.wait(delay)
            return Response(html, status, headers)

        return self.route(path, answer)

    def directory(self, prefix, folder):
        prefix = prefix.rstrip("/") + "/"
        self._folders[prefix] = Path(folder).resolve()
        return self.url(prefix)

    def received(self, path):
        return [request for request in self.requests if request.path == path]

    def wait_for(self, path, timeout=20, count=1):
        """The `count`th request for `path`, once it has arrived."""
        with self._arrival:
            if not self._arrival.wait_for(lambda: len(self.received(path)) >= count, timeout):
                paths = [request.path for request in self.requests]
                raise AssertionError(f"no request for {path} in {timeout} s; received {paths}")
        return self.received(path)[count - 1]

    def answer(self, request):
        if request.path == "/favicon.ico" and request.path not in self._routes:
            return Response(status=204)
        with self._arrival:
            self.requests.append(request)
            self._arrival.notify_all()
        if request.path in self._routes:
            return self._routes[request.path](request)
        for prefix in sorted(self._folders, key=len, reverse=True):
            if request.path.startswith(prefix):
                return _file(self._folders[prefix], request.path.removeprefix(prefix))
        return "ok"

    def _accept(self):
        with self._server:
            while not self.closed.is_set():
                self._server.handle_request()


def _file(folder, name):
    path = folder / name / "index.html" if (folder / name).is_dir() else folder / name
    if ".." in Path(name).parts or not path.is_relative_to(folder) or not path.is_file():
        return Response("not found", 404)
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    if kind.startswith("text/"):
        kind += "; charset=utf-8"
    return Response(path.read_bytes(), headers={"Content-Type": kind})
