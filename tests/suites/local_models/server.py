"""llama.cpp with a small instruct model, installed on first use beside the other test tools."""

import contextlib
import json
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests.support import CACHE

HERE = Path(__file__).parent
FOLDER = CACHE / "local-models"
MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
LLAMA = "llama.cpp=9222=cpu*"
CONVERTING = ["gguf==0.19.0", "huggingface_hub"]


def _run(*command):
    subprocess.run(command, check=True, stdout=2)


def program():
    path = FOLDER / "llama/bin/llama-server"
    if not path.exists():
        assert shutil.which("micromamba"), "this suite installs llama.cpp with micromamba"
        _run("micromamba", "create", "-qy", "-p", FOLDER / "llama", "-c", "conda-forge", LLAMA)
    return path


def weights():
    path = FOLDER / f"{MODEL.rpartition('/')[2]}.gguf"
    if not path.exists():
        python, partial = FOLDER / "python/bin/python", path.with_suffix(".partial")
        _run(sys.executable, "-m", "venv", FOLDER / "python")
        _run(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *CONVERTING)
        _run(python, HERE / "gguf_conversion.py", MODEL, partial)
        partial.rename(path)
    return path


@contextlib.contextmanager
def serving():
    """Gives the base URL of a server that uses one thread, at the lowest priority."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["nice", "-n", "19", program(), "--model", weights(), "--jinja"]
    command += ["--chat-template-file", HERE / "chatml_tools.jinja"]
    command += f"--threads 1 --parallel 1 --ctx-size 8192 --host 127.0.0.1 --port {port}".split()
    # So small a model can run on without end.
    command += ["--n-predict", "200"]
    with open(FOLDER / "server.log", "w") as log:
        server = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        while not _is_ready(port):
            assert server.poll() is None, f"llama-server ended; see {log.name}"
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def post(base_url, body):
    request = urllib.request.Request(f"{base_url}/chat/completions", json.dumps(body).encode())
    with urllib.request.urlopen(request) as reply:
        return json.load(reply)


def _is_ready(port):
    try:
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
            return True
    except OSError:
        return False
