"""The built product, kept away from the developer's keys, config and proxy."""

import os
from pathlib import Path

import jevbridge

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("JEVBRIDGE_BUILD_DIR", "build")
os.environ["JEVBRIDGE_LIBRARY"] = str(BUILD / "capi/libjevbridge.so.1")

# A sanitizer's runtime is preloaded for this interpreter, and would break Chromium.
PRELOAD = os.environ.pop("LD_PRELOAD", "")

# Python's own clients would send loopback requests through a developer's proxy.
os.environ["no_proxy"] = ",".join(filter(None, [os.getenv("no_proxy"), "127.0.0.1,localhost"]))

INHERITED = (
    "PATH",
    "LANG",
    "TMPDIR",
    "JEVBRIDGE_CHROME_EXECUTABLE",
    "JEVBRIDGE_SANDBOX",
    "JEVBRIDGE_LIBRARY",
    "ASAN_OPTIONS",
    "TSAN_OPTIONS",
    "UBSAN_OPTIONS",
)


def clean_environment(home, **variables):
    """Only what finds and starts a browser, with `home` for the user's config and state."""
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return inherited | {
        "HOME": str(home),
        "XDG_CONFIG_HOME": f"{home}/.config",
        "XDG_STATE_HOME": f"{home}/.local/state",
        **{name: str(text) for name, text in variables.items()},
    }


def python_environment(home, **variables):
    """The same, for a child Python that uses the binding."""
    sanitizer = {"LD_PRELOAD": PRELOAD, "LSAN_OPTIONS": os.getenv("LSAN_OPTIONS", "")}
    return clean_environment(home, PYTHONPATH=ROOT / "bindings/python", **sanitizer, **variables)


def new_engine(home, **settings):
    """An engine with no models but those in `settings`. The caller closes it."""
    settings = {name: str(text) for name, text in settings.items()}
    return jevbridge.Engine(settings, environment=clean_environment(home))


def program(name):
    """The path of a built example program, such as "jevbridge"."""
    for pattern in (f"examples/{name}", f"examples/*/{name}"):
        for path in BUILD.glob(pattern):
            if path.is_file():
                return path
    raise FileNotFoundError(f"{name} is not in {BUILD}; run ./dev build")
