"""Hatchling's hook: bundles the browser client into the wheel, which then needs no Node."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parents[1]
STATIC = "race_server/static"

# Hatchling loads this file by its path, with the project nowhere on sys.path.
sys.path.insert(0, str(ROOT))

from scripts import node  # noqa: E402


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if node.has_node() else (ROOT / "scripts/pins/node.txt").read_text().split()

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Built in a copy, so that the checkout's node_modules and page stay as they are.
        self._scratch = tempfile.TemporaryDirectory(prefix="race-page-")
        if version != "editable":
            build_data["force_include"][str(self._build())] = STATIC
        elif not (ROOT / STATIC).exists():
            shutil.copytree(self._build(), ROOT / STATIC)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _build(self) -> Path:
        copy = Path(self._scratch.name, "web_client")
        shutil.copytree(ROOT / "web_client", copy, ignore=shutil.ignore_patterns("node_modules"))
        node.install_packages(copy, with_tools=False)
        node.build_page(copy)
        return copy.parent / STATIC
