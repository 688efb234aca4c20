import http.client
import json
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.support import clean_environment, program

HOSTILE = "</script><img src=x onerror=document.title=1>"
SHOWN = HOSTILE.replace("<", "&lt;")
SHOP = f"""<title>{SHOWN}</title><form method=post action=/buy><label>Name <input name=name></label>
<a href=#>{SHOWN}</a> Total $12.50 <button>Pay now</button></form>"""
PAY = 'type {who} into "Name"; click "Pay now"; expect "Thanks"'


class Inspector:
    def __init__(self, home, flags, variables):
        self.process = subprocess.Popen(
            [program("jevbridge"), "inspect", *flags],
            env=clean_environment(home, **variables),
            cwd=home,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().split()[-1]
        self.address = urlsplit(self.url)

    def ask(self, path, body=None, **headers):
        """The status and the text of the answer."""
        connection = http.client.HTTPConnection(self.address.netloc, timeout=90)
        headers = {"X-Jevbridge-Token": self.address.fragment} | headers
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, content, headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()


@pytest.fixture
def pay_form(site):
    site.page("/buy", "Thanks")
    return site.page("/", SHOP)


@pytest.fixture
def start_inspector(home):
    """`start_inspector(*flags, **variables)` starts one, and stops it after the test."""
    started = []

    def start(*flags, **variables):
        started.append(Inspector(home, flags, variables))
        return started[-1]

    yield start
    for inspector in started:
        inspector.process.terminate()
        assert inspector.process.wait(60) == 0
