"""Installed outside the checkout, it serves the page and plays."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.client import play_round, seat_table
from tests.support.needs import ROOT, need
from tests.support.servers import Server

PIP = (sys.executable, "-m", "pip", "--quiet")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wheel(source):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", source.parent, source)
    (built,) = source.parent.glob("takkart-*.whl")
    return built


def git_url(source):
    git = (need("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@a.test")
    run(*git, "init", "--quiet")
    run(*git, "add", ".")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Test")
    return f"git+{source.as_uri()}"


def files(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts and path.name[0] != "."}


@pytest.mark.parametrize("package", [wheel, git_url])
async def test_an_installed_copy_serves_the_page_and_plays(package, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("server", "static"):
        shutil.copytree(ROOT / folder, source / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, package(source))

    page_files = {
        "static" / path
        for path in files(source / "static")
        if path.parts[0] not in ("src", "art", "bundles.json")
    }
    assert files(site / "takkart") == files(source / "server/takkart") | page_files
    shutil.rmtree(source)
    # The checkout is importable too, so mark the copy that has to be served.
    with (site / "takkart/static/index.html").open("a") as page:
        page.write("<p>installed</p>")

    env = {"PYTHONPATH": str(site), "TAKKART_RATE_LIMITS": "false"}
    with Server(env=env, program=[site / "bin/takkart"]) as server:
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
            html = (await http.get("/")).text
            assert "<p>installed</p>" in html
            for name in ("built/room.js", "built/room.css", "locales/fa/room.json"):
                static = re.search(r'"(/static/\w+)/', html)[1]
                assert (await http.get(f"{static}/{name}")).status_code == 200
            script = re.search(r'src="([^"]+\.js)"', html)[1]
            assert (await http.get(script)).status_code == 200
        clients = await seat_table(server.url)
        await play_round(clients)
        assert clients[0].table["winners"]
