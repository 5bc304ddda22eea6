"""Finding and running Node. Standard library only, since nothing is installed yet."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_NODE = 20


def has_node() -> bool:
    """Whether the PATH has npm and a recent enough Node."""
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return False
    check = f"process.exit(parseInt(process.versions.node) >= {OLDEST_NODE} ? 0 : 1)"
    return subprocess.run([node, "-e", check], capture_output=True).returncode == 0


def install_packages(web_client: Path, *, with_tools: bool) -> None:
    _npm(web_client, "ci", "--include=dev" if with_tools else "--omit=dev")


def build_page(web_client: Path) -> None:
    """Writes `race_server/static` beside `web_client`."""
    _npm(web_client, "run", "--silent", "build")


def _npm(folder: Path, *arguments: str) -> None:
    npm = shutil.which("npm") or "npm"
    # RACE_STATIC_DIR would send the page somewhere else.
    env = {name: value for name, value in os.environ.items() if name != "RACE_STATIC_DIR"}
    command = [npm, "--loglevel=error", *arguments]
    subprocess.run(command, cwd=folder, env=env, stdout=sys.stderr, check=True)
