"""Keeps tests from running a page that is older than its sources."""

import os
import subprocess
from functools import cache

from tests.support.needs import ROOT, find


@cache
def refresh_bundle() -> None:
    """Rebuilds static/built/. CI only compares, and without the tools it is used as it is."""
    node = find("node")
    if node is None or not (ROOT / "node_modules/esbuild").exists():
        return
    flags = ["--check"] if os.environ.get("CI") == "true" else []
    command = [node, str(ROOT / "scripts/page/build.js"), *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"The page's bundle does not match its sources:\n{result.stderr}")
