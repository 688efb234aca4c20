"""A disk that fills under a session, played by a limit on the size of its host's files."""

import json
import subprocess
import sys

from tests.support import python_environment

HOST = """
import json, os, resource, sys
import jevbridge

def limit(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))

with jevbridge.Engine() as engine:
    with engine.open(sys.argv[1], allow_risky=True) as session:
        button = session.observe().controls[0].ref
        log = session.act("hover", ref=button).audit_log_path
        room = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
        limit(os.path.getsize(log) + 50)
        try:
            session.act("click", ref=button)
        except jevbridge.Error as error:
            refusal = str(error)
        limit(room)
        result = session.act("click", ref=button).result
    report = engine.request("audit.verify", {"path": log})
print(json.dumps([refusal, result, report["problems"]]))
"""


def test_a_session_acts_only_while_it_can_journal_and_its_log_stays_whole(home, site):
    url = site.page("/", """<button onclick="fetch('/order', {method: 'POST'})">Buy now</button>""")
    printed = subprocess.check_output(
        [sys.executable, "-c", HOST, url], env=python_environment(home)
    )
    refusal, result, problems = json.loads(printed)
    assert "Free some room" in refusal
    assert (result, problems) == ("done", [])
    assert len(site.received("/order")) == 1
