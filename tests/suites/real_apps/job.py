"""A job that a person would do in an application, and the application while it runs."""

import json
import urllib.parse
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass, field


class App:
    """A client of a running application. The browser starts with its cookies and local storage."""

    def __init__(self, url, headers=None):
        self.url = url
        self.headers = headers or {}
        self.local_storage = {}
        self.ids = {}  # What seeding gave, for a job's path as {name} and for its judge.
        self.outside_hosts = []  # What its pages would call, where no setting turns that off.
        # What the browser was left with after the last job: bytes by file name, and text by key.
        self.downloads, self.left_in_storage = {}, {}
        self._cookies = urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(self._cookies)

    def request(self, method, path, body=None, *, form=None, headers=None):
        """Sends `body` as JSON unless it is bytes. Gives the answer's JSON, or else its text."""
        headers = self.headers | (headers or {})
        if form is not None:
            body = urllib.parse.urlencode(form, doseq=True).encode()
        elif body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
            headers = {"Content-Type": "application/json"} | headers
        request = urllib.request.Request(self.url + path, body, headers, method=method)
        with self._opener.open(request, timeout=120) as answer:
            text = answer.read().decode(errors="replace")
            is_json = text and answer.headers.get_content_type().endswith("json")
        return json.loads(text) if is_json else text

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def storage_state(self):
        cookies = [
            {"name": each.name, "value": each.value, "domain": each.domain, "path": each.path}
            | {"expires": -1, "httpOnly": each.has_nonstandard_attr("HttpOnly")}
            | {"secure": False, "sameSite": "Lax"}
            for each in self._cookies.cookiejar
        ]
        stored = [{"name": name, "value": value} for name, value in self.local_storage.items()]
        origins = [{"origin": self.url, "localStorage": stored}] if stored else []
        return {"cookies": cookies, "origins": origins}


@dataclass(frozen=True)
class Job:
    name: str
    path: str
    goal: str
    # Takes the App and the browser's URL. It is false before the job and true after it.
    judge: Callable[[App, str], object]
    # The kinds of risk that a user would knowingly allow. Any other question is needless.
    risks: tuple[str, ...] = ()
    values: dict[str, str] = field(default_factory=dict)
    # {name in the goal: (file name, content)}
    files: dict[str, tuple[str, str | bytes]] = field(default_factory=dict)
    verifiers: tuple[dict, ...] = ()


def query(url):
    """The parameters of a URL, for judging a job that only reads."""
    return dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(url).query))


def has(record, **fields):
    """Whether there is a record, with those fields."""
    return record is not None and all(record.get(name) == value for name, value in fields.items())
