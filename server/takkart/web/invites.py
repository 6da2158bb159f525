"""The link to a room that another phone can reach, as text and as a QR code."""

import io
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from fastapi import Request

from takkart.settings import Settings
from takkart.web.lan import lan_address


def site_url(request: Request, settings: Settings) -> str:
    """The site's address as this visitor knows it, with no slash at the end."""
    root = settings.root_path
    if settings.public_url:
        return settings.public_url
    # The room's own page knows its scheme and port even where a proxy does not pass them on.
    candidates = [f"{request.scope['scheme']}://{request.headers.get('host', '')}"]
    origin, in_room, _ = request.headers.get("referer", "").partition(f"{root}/r/")
    if in_room:
        candidates.insert(0, origin)
    return next(filter(_is_origin, candidates), "http://localhost") + root


def invite_url(request: Request, settings: Settings, code: str) -> str:
    site = urlsplit(site_url(request, settings))
    if not settings.public_url and _is_this_machine(site.hostname) and (lan := lan_address()):
        site = site._replace(netloc=f"{lan}:{site.port}" if site.port else lan)
    return f"{site.geturl()}/r/{code}"


def qr_code(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make(url, error="m", micro=False).save(
        picture, kind="svg", border=2, dark="#14204a", light="#fff", omitsize=True, xmldecl=False
    )
    return picture.getvalue()


def qr_rows(url: str) -> list[str]:
    """For a link with a secret, which cannot be in a picture's address."""
    # Any mask can be read, and to try all eight would take most of the time.
    matrix = segno.make(url, error="m", micro=False, mask=2).matrix
    return ["".join(map(str, row)) for row in matrix]


def _is_origin(text: str) -> bool:
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        return False
    bare = text == f"{parts.scheme}://{parts.netloc}" and "@" not in text and len(text) < 300
    return bare and parts.scheme in ("http", "https") and bool(parts.hostname)


def _is_this_machine(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
