import os
from pathlib import Path

# Chromium and Python's own clients would send loopback requests through a developer's proxy.
for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[name]

# The fixtures of any tests/FOLDER/fixtures.py are there for every test.
pytest_plugins = [
    f"tests.{module.parent.name}.fixtures"
    for module in sorted(Path(__file__).parent.glob("*/fixtures.py"))
]
