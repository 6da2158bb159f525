"""The routes that a browser needs besides the game: the page and its files."""

import json
import zlib
from functools import cache, lru_cache
from html import escape
from string import Template
from typing import Any

from fastapi import FastAPI, Request, Response

from takkart.refusal import Refusal
from takkart.settings import Settings
from takkart.web import assets
from takkart.web.assets import Asset
from takkart.web.invites import site_url

_PAGE_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
    "vary": "accept-encoding, accept-language",
}
_FOR_EVER = {"cache-control": "max-age=31536000, immutable", "vary": "accept-encoding"}


def build() -> str:
    """A short hash of the page's files. A page that is sent another one reloads itself."""
    return assets.fingerprint()


def install(app: FastAPI, settings: Settings) -> None:
    root = settings.root_path
    static = f"{root}/static/{build()}"
    manifest = Asset(_fill("app.webmanifest", root=root, static=static), ".webmanifest")

    async def page(request: Request) -> Response:
        wanted = (tag.partition("-")[0] for tag in _preferences(request, "accept-language"))
        language = next((tag for tag in wanted if tag in _locales()), "en")
        invited = "code" in request.path_params
        html = _page(language, invited, site_url(request, settings), root)
        headers = _PAGE_HEADERS | {"etag": f'W/"{zlib.crc32(html.body):x}"'}
        if headers["etag"] in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return send(request, html, headers)

    async def file(request: Request) -> Response:
        asset = assets.files().get(request.path_params["name"])
        # An old page must not be given new scripts, nor a cache keep them under the old name.
        if asset is None or request.path_params["build"] != build():
            raise Refusal("not_found")
        return send(request, asset, _FOR_EVER)

    async def web_manifest(request: Request) -> Response:
        return send(request, manifest, {"cache-control": "no-cache", "vary": "accept-encoding"})

    app.add_route("/", page)
    app.add_route("/r/{code}", page)
    app.add_route("/static/{build}/{name:path}", file)
    app.add_route("/app.webmanifest", web_manifest)


def send(request: Request, asset: Asset, headers: dict[str, str]) -> Response:
    """Answer with a file, compressed as this browser allows."""
    body, coding = asset.encoded(set(_preferences(request, "accept-encoding")))
    headers = headers | {"content-type": asset.media_type, "x-content-type-options": "nosniff"}
    if coding:
        headers["content-encoding"] = coding
    return Response(body, headers=headers)


def _preferences(request: Request, header: str) -> list[str]:
    """What an `Accept-…` header asks for, the most wanted first."""
    weights: dict[str, float] = {}
    for item in request.headers.get(header, "").lower().replace(" ", "").split(","):
        name, _, weight = item.partition(";q=")
        try:
            weights[name] = float(weight or 1)
        except ValueError:
            continue
    return sorted((name for name in weights if weights[name] > 0), key=lambda name: -weights[name])


@cache
def _locales() -> dict[str, dict[str, Any]]:
    return {
        name.removeprefix("locales/").removesuffix(".json"): json.loads(asset.body)
        for name, asset in assets.files().items()
        if name.startswith("locales/")
    }


@lru_cache(maxsize=64)
def _page(language: str, invited: bool, site: str, root: str) -> Asset:
    words = _locales()[language]
    static = f"{root}/static/{build()}"
    facts = {
        "root": root,
        "build": build(),
        "languages": {tag: locale["language.name"] for tag, locale in _locales().items()},
        # In every language, so that a player has the same face on everybody's phone.
        "animals": {
            name: key.removeprefix("animal.")
            for locale in _locales().values()
            for key, name in locale.items()
            if key.startswith("animal.")
        },
    }
    texts = {
        "language": language,
        "direction": words["language.direction"],
        "title": words["app.name"],
        "headline": words["app.invited" if invited else "app.name"],
        "description": words["app.description"],
        "no_script": words["app.no_script"],
        "preview": f"{site}/static/{build()}/icons/preview.png",
        "root": root,
        "static": static,
        "facts": json.dumps(facts, ensure_ascii=False, separators=(",", ":")),
    }
    preloads = "".join(
        f'<link rel="modulepreload" href="{escape(static)}/{name}">'
        for name in assets.modules("js/main.js")[1:]
    )
    art = assets.files()["art.svg"].body.decode()
    escaped = {name: escape(text) for name, text in texts.items()}
    return Asset(_fill("index.html", preloads=preloads, art=art, **escaped), ".html")


def _fill(name: str, **values: str) -> bytes:
    return Template(assets.files()[name].body.decode()).substitute(values).encode()
