"""A cookie for each kept table, with its token. Safari deletes what scripts have stored after a
week without a visit, but not a cookie that the server has set.
"""

from urllib.parse import urlsplit

from fastapi import Request, Response

from takkart.rooms.state.codes import looks_like_token, read_code
from takkart.web.common.origins import is_own_origin
from takkart.web.common.services import services_of
from takkart.web.site.invites import site_url

PREFIX = "takkart_"
LIFE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit to the table begins it again."""
MAX_COOKIES_READ = 30


def is_from_own_page(request: Request) -> bool:
    """SameSite takes another port, or another name in the same domain, for the same site."""
    if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return False
    return is_own_origin(request, services_of(request).settings.public_url)


def tokens_in(request: Request) -> dict[str, str]:
    """By the room's code."""
    if not is_from_own_page(request):
        return {}
    tokens = [
        (code, token)
        for name, token in request.cookies.items()
        if (code := read_code(name.removeprefix(PREFIX))) and name == PREFIX + code
        if looks_like_token(token)
    ]
    return dict(tokens[-MAX_COOKIES_READ:])  # A browser sends the oldest first.


def set_token(request: Request, response: Response, code: str, token: str) -> None:
    settings = services_of(request).settings
    if is_from_own_page(request):
        site = request.headers.get("origin") or site_url(request, settings)
        response.set_cookie(
            PREFIX + code,
            token,
            max_age=LIFE_SECONDS,
            path=f"{settings.root_path}/api/tables",  # No other request carries it.
            secure=urlsplit(site).scheme == "https",
            httponly=True,
            samesite="strict",
        )
