"""The HTTP API. Its bodies are in `protocol/bodies.py`, and the docstrings go into OpenAPI."""

import asyncio
import gzip
from functools import cache, lru_cache
from typing import TypeVar

import msgspec
from fastapi import Request, Response
from msgspec.json import Decoder

from takkart.bots import ALL_LEVELS, LADDER
from takkart.coach.review import Review
from takkart.engine.catalog import GAMES, describe
from takkart.engine.records import Record
from takkart.protocol import bodies
from takkart.protocol.codec import decode, encode
from takkart.protocol.schema import socket_schema
from takkart.protocol.values import AVATARS, REACTIONS
from takkart.refusal import Refusal
from takkart.rooms import keeping, roster
from takkart.rooms.codes import hash_token, read_code
from takkart.web import cookies
from takkart.web.address import address_of
from takkart.web.assets import Asset
from takkart.web.invites import invite_url, qr_code, qr_rows
from takkart.web.negotiation import codings, send
from takkart.web.openapi import api_router, documented
from takkart.web.pages import offered_language
from takkart.web.reviews import review_of
from takkart.web.services import bearer_of, room_code, services_of
from takkart.web.steps import steps_of

MAX_BODY_BYTES = 16 * 1024
BODY_SECONDS = 10
GZIP_ABOVE_BYTES = 500

BODY_ERRORS = ("bad_request", "too_large", "name_too_long")
STORE_ERRORS = ("rate_limited", "store_unavailable")
ROOM_ERRORS = (*STORE_ERRORS, "not_found", "room_not_found", "room_unreadable", "room_too_new")
ROUND_ERRORS = (*ROOM_ERRORS, "bad_request", "bad_token", "not_seated", "round_not_found")
JOIN_ERRORS = ("room_full", "room_locked", "player_not_found", "name_in_use", "bad_token")

router = api_router()
Body = TypeVar("Body")


async def read_body(request: Request, body_type: type[Body]) -> Body:
    """FastAPI would read a body of any size before looking at it."""
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise Refusal("too_large", f"a body has {MAX_BODY_BYTES} bytes at most")
    except TimeoutError:
        raise Refusal("bad_request", "the body did not arrive in time") from None
    return decode(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}", Decoder(body_type))


def json_response(request: Request, body: bytes, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}
    if len(body) > GZIP_ABOVE_BYTES and "gzip" in codings(request):
        body, headers["Content-Encoding"] = gzip.compress(body, 4), "gzip"
    return Response(body, status, headers, "application/json")


@cache
def catalog_json() -> bytes:
    games = [msgspec.convert(describe(game), bodies.GameSpec) for game in GAMES.values()]
    ladder = [bodies.Rung(rival.id, rival.avatar) for rival in LADDER]
    return encode(bodies.Catalog(games, list(ALL_LEVELS), list(REACTIONS), list(AVATARS), ladder))


@router.get("/api/catalog", **documented(bodies.Catalog))
async def get_catalog(request: Request) -> Response:
    """The games and their options, the bots' levels, the reactions and the avatars."""
    return json_response(request, catalog_json())


@cache
def schema_asset() -> Asset:
    return Asset(encode(socket_schema()), ".json")


@router.get("/api/schema", **documented("application/json"))
async def get_socket_schema(request: Request) -> Response:
    """A JSON Schema of the socket, with `#/$defs/ClientFrame` and `#/$defs/ServerFrame`."""
    return send(request, schema_asset(), {"cache-control": "no-cache", "vary": "accept-encoding"})


@router.post(
    "/api/rooms/{code}/players",
    **documented(
        bodies.Ticket,
        status=201,
        body=bodies.NewPlayer,
        errors=(*BODY_ERRORS, *ROOM_ERRORS, *JOIN_ERRORS),
    ),
)
async def join_room(request: Request, code: str) -> Response:
    """Join a room, ask for a place in it, or use a transfer."""
    services, address = services_of(request), address_of(request.scope)
    body = await read_body(request, bodies.NewPlayer)
    async with services.limits.guess(address):
        code = room_code(code)
        if body.transfer is None:
            await services.limits.join(address, code, asks_for_seat=body.reclaim is not None)
        async with services.hub.use(code) as live:
            ticket = await services.hub.join(code, body, services.limits.origin(address, code))
            is_kept = live.is_kept
    response = json_response(request, encode(ticket), 201)
    if is_kept and not ticket.asks:
        cookies.set_token(request, response, code, ticket.token)
    return response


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
    """A link that moves the caller's seats to another device. It works once, for ten minutes."""
    services = services_of(request)
    async with services.token_or_guess(request.scope):
        secret = await services.hub.offer_transfer(room_code(code), bearer_of(request))
    url = f"{link_to(request, code, lang)}#transfer={secret}"
    return json_response(request, encode(bodies.Transfer(url, secret, qr_rows(url))), 201)


@router.get("/api/rooms/{code}", **documented(bodies.RoomSummary, errors=ROOM_ERRORS))
async def get_room(request: Request, code: str, key: str = "") -> Response:
    """What somebody needs to know before they join. A kept table's key goes in `Takkart-Key`.

    It may also be `key` in the query, where a proxy can log it.
    """
    key = request.headers.get("takkart-key", key)
    services = services_of(request)
    room = await services.look_up(request, code)
    has_key = keeping.is_key(room, key) or roster.is_member(room, hash_token(bearer_of(request)))
    return json_response(request, encode(services.hub.summary(room, has_key)))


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
    """A link to the room that another phone can reach. A kept table's member also gets its key."""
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
    """The room's link as a QR code."""
    return send(request, qr_asset(link_to(request, code, lang)), {"cache-control": "no-store"})


async def finished_round(request: Request, code: str, number: int) -> Record:
    services = services_of(request)
    async with services.token_or_guess(request.scope):
        return await services.hub.record(room_code(code), bearer_of(request), number)


@router.get(
    "/api/rooms/{code}/rounds/{n}", **documented(Record, errors=ROUND_ERRORS, needs_token=True)
)
async def get_round_record(request: Request, code: str, n: int) -> Response:
    """The record of a finished round. Rounds count from 1, and a room keeps its last 20."""
    return json_response(request, encode(await finished_round(request, code, n)))


@router.get(
    "/api/rooms/{code}/rounds/{n}/steps",
    **documented(bodies.RoundSteps, errors=ROUND_ERRORS, needs_token=True),
)
async def get_round_steps(request: Request, code: str, n: int) -> Response:
    """A finished round, move by move, with all hands open."""
    record = await finished_round(request, code, n)
    return await steps_of(request, record)


@router.get(
    "/api/rooms/{code}/rounds/{n}/review",
    **documented(Review, errors=ROUND_ERRORS, needs_token=True),
)
async def get_round_review(request: Request, code: str, n: int, seat: int) -> Response:
    """A seat's chance of winning move by move, and its worst decisions. Seats count from 0."""
    record = await finished_round(request, code, n)
    return json_response(request, encode(await review_of(request, record, seat)))
