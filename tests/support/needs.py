"""Programs that some tests need, and what to say when one is missing."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

HOW_TO_GET = {
    "redis-server": "`apt install redis-server` or `brew install redis`",
    "redis-cli": "`apt install redis-tools` or `brew install redis`",
    "chromium": "`apt install chromium`, or install Google Chrome",
    "caddy": "`apt install caddy` or `brew install caddy`",
    "nginx": "`apt install nginx` or `brew install nginx`",
    "openssl": "`apt install openssl` or `brew install openssl`",
    "node": "`apt install nodejs` or `brew install node`",
    "git": "`apt install git` or `brew install git`",
}
ALSO_KNOWN_AS = {
    "chromium": (
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
    "nginx": ("/usr/sbin/nginx",),
}


def find(program: str) -> str | None:
    names = (program, *ALSO_KNOWN_AS.get(program, ()))
    return next(filter(None, map(shutil.which, names)), None)


def need(name: str) -> str:
    """The path of a program or of a file in `node_modules/`. Skips the test if it is missing."""
    if name.startswith("node_modules/"):
        path, how = str(ROOT / name) if (ROOT / name).exists() else None, "`npm ci`"
    else:
        path, how = find(name), HOW_TO_GET[name]
    if path is None:
        pytest.skip(f"{name} is not installed. To get it: {how}.")
    return path
