"""The routes that give a link to a room."""

from functools import lru_cache

from fastapi import Request, Response

from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.refusal import Refusal
from takkart.rooms.state.codes import read_code
from takkart.web.common.assets import Asset
from takkart.web.common.bodies import ROOM_ERRORS, json_response
from takkart.web.common.negotiation import send
from takkart.web.common.openapi import api_router, documented
from takkart.web.common.services import bearer_of, room_code, services_of
from takkart.web.site.invites import invite_url, qr_code, qr_rows
from takkart.web.site.pages import offered_language

router = api_router()


def link_to(request: Request, typed: str, language: str) -> str:
    """Its preview is in `language`. The store is not asked, so this tells of no room."""
    code = read_code(typed)
    if code is None:
        raise Refusal("not_found")
    url = invite_url(request, services_of(request).settings, code)
    tag = offered_language(language)
    return f"{url}?lang={tag}" if tag else url


async def key_for(request: Request, code: str) -> str | None:
    """None for all but a member of a kept table, whether or not the room exists."""
    try:
        room = await services_of(request).hub.load_for(room_code(code), bearer_of(request))
    except Refusal:
        return None
    return room.roster.key if room.kept else None


@router.get(
    "/api/rooms/{code}/invite",
    **documented(bodies.Invitation, errors=["not_found", "store_unavailable"]),
)
async def get_invitation(request: Request, code: str, lang: str = "") -> Response:
    """A link to the room that another phone can reach. A kept table's member also gets its key.

    If the server has the language `lang`, the link has it too, and its preview is in that language.
    """
    invitation = bodies.Invitation(link_to(request, code, lang))
    if bearer_of(request) and (key := await key_for(request, code)):
        url = f"{invitation.url}#key={key}"
        invitation = bodies.Invitation(url, key, qr_rows(url))
    return json_response(request, encode(invitation))


@lru_cache(maxsize=256)
def qr_asset(url: str) -> Asset:
    return Asset(qr_code(url), ".svg")


@router.get("/api/rooms/{code}/qr.svg", **documented("image/svg+xml", errors=["not_found"]))
async def get_qr_code(request: Request, code: str, lang: str = "") -> Response:
    """The room's link, without a key, as a QR code. `lang` is as for an invitation."""
    return send(request, qr_asset(link_to(request, code, lang)), {"cache-control": "no-store"})


@router.post(
    "/api/rooms/{code}/transfers",
    **documented(
        bodies.Transfer,
        status=201,
        errors=(*ROOM_ERRORS, "bad_token", "not_seated"),
        needs_token=True,
    ),
)
async def create_transfer(request: Request, code: str, lang: str = "") -> Response:
    """A link that moves the caller's seats to another device.

    It works once, for ten minutes, and ends the phone's earlier one. `lang` is as for an
    invitation.
    """
    services = services_of(request)
    async with services.token_or_guess(request.scope):
        secret = await services.hub.offer_transfer(room_code(code), bearer_of(request))
    url = f"{link_to(request, code, lang)}#transfer={secret}"
    return json_response(request, encode(bodies.Transfer(url, secret, qr_rows(url))), 201)
