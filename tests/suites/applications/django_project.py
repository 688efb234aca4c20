"""A fresh Django project with its admin."""

import json
import os
import socket
import subprocess
import sys
import time

from tests.support import CACHE

DJANGO = "django==4.2.16"
PASSWORD = "correct-horse-battery"


class Project:
    def __init__(self, folder):
        self.folder = folder
        packages = CACHE / "suites" / DJANGO
        if not packages.exists():
            install = [sys.executable, "-m", "pip", "install", "-q", "--target", packages, DJANGO]
            subprocess.run(install, check=True)
        self.environment = os.environ | {
            "PYTHONPATH": str(packages),
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
        }
        self.python("-m", "django", "startproject", "shop", ".")
        self.python("manage.py", "migrate")
        self.python(
            "manage.py",
            "createsuperuser",
            "--noinput",
            "--username=root",
            "--email=root@example.org",
        )
        group = "from django.contrib.auth.models import Group; Group(name='Editors').save()"
        self.python("manage.py", "shell", "-c", group)

    def python(self, *arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment)

    def serve(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/admin/"
        command = [sys.executable, "manage.py", "runserver", "--noreload", f"127.0.0.1:{port}"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = subprocess.Popen(command, cwd=self.folder, env=self.environment, **quiet)
        while server.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    return server
            time.sleep(0.1)
        raise RuntimeError("Django's server did not start")

    def users(self, name):
        records = json.loads(self.python("manage.py", "dumpdata", "auth.user"))
        return [record["fields"] for record in records if record["fields"]["username"] == name]
