"""Puts the library and its programs into the wheel."""

import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._prefix = tempfile.TemporaryDirectory()
        in_place = Path(self.root, "bindings/python/jevbridge/_bundle")
        prefix = in_place if version == "editable" else Path(self._prefix.name)
        # pip's own search paths would hide the system's meson from its interpreter.
        environment = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
        subprocess.run(
            ["bash", Path(self.root, "dev"), "bundle", prefix],
            env=environment | {"JEVBRIDGE_DEV_APT": "off"},
            check=True,
        )
        if version == "editable":
            return
        for pattern in ("bin/*", "lib*/**/*.so.*", "lib/*.1.dylib", "share/jevbridge"):
            for path in prefix.glob(pattern):
                place = f"jevbridge/_bundle/{path.relative_to(prefix)}"
                build_data["force_include"][str(path.resolve())] = place
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._prefix.cleanup()
