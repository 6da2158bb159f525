"""The routes that make a room, and look at or pass its door."""

from fastapi import Request, Response

from takkart.engine.catalog import Rules
from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.rooms.kept import keeping
from takkart.rooms.state import roster
from takkart.rooms.state.codes import hash_token, new_token
from takkart.rooms.state.text import read_name
from takkart.web.api import cookies
from takkart.web.api.password import check_password
from takkart.web.common.bodies import (
    BODY_ERRORS,
    ROOM_ERRORS,
    STORE_ERRORS,
    json_response,
    read_body,
)
from takkart.web.common.openapi import api_router, documented
from takkart.web.common.services import bearer_of, room_code, services_of
from takkart.web.limits.address import address_of

JOIN_ERRORS = ("room_full", "room_locked", "player_not_found", "name_in_use", "bad_token")

router = api_router()


@router.post(
    "/api/rooms",
    **documented(
        bodies.Ticket,
        status=201,
        body=bodies.NewRoom,
        errors=(*BODY_ERRORS, *STORE_ERRORS, "invalid_option", "password_needed"),
    ),
)
async def create_room(request: Request) -> Response:
    """Make a room. The caller is its owner; with `watch`, only until a player connects."""
    services, address = services_of(request), address_of(request.scope)
    body = await read_body(request, bodies.NewRoom)
    password = services.settings.host_password
    await check_password(password, body.password, services.limits.budgets, address)
    rules = Rules("classic" if body.game is None else body.game, body.options or {})
    read_name(body.name)  # A name that is refused must not count against the limit.
    token = new_token()
    await services.limits.new_room(address, hash_token(token))
    ticket = await services.limits.holdings.add(
        address, lambda: services.hub.create(rules, body, token)
    )
    return json_response(request, encode(ticket), 201)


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
    """Join a room, ask for a place in it, or use a transfer.

    Whoever comes in mid-round is seated at the next deal. A kept table's new member gets its
    cookie.
    """
    services, address = services_of(request), address_of(request.scope)
    body = await read_body(request, bodies.NewPlayer)
    async with services.limits.guess(address):
        code = room_code(code)
        if body.transfer is None:
            await services.limits.join(address, code, asks_for_seat=body.asks_for_place)
        async with services.hub.use(code) as live:
            ticket = await services.hub.join(code, body, services.limits.origin(address, code))
            is_kept = live.is_kept
    response = json_response(request, encode(ticket), 201)
    if is_kept and not ticket.asks:
        cookies.set_token(request, response, code, ticket.token)
    return response


@router.get("/api/rooms/{code}", **documented(bodies.RoomSummary, errors=ROOM_ERRORS))
async def get_room(request: Request, code: str, key: str = "") -> Response:
    """What somebody needs to know before they join.

    A kept table shows people and its title only to a member, or with its key in the header
    `Takkart-Key`. The key may also be in the query, where a proxy can log it. With the caller's
    token, a room that is gone does not count as a wrong code.
    """
    key = request.headers.get("takkart-key", key)
    services = services_of(request)
    room = await services.look_up(request, code)
    has_key = keeping.is_key(room, key) or roster.is_member(room, hash_token(bearer_of(request)))
    return json_response(request, encode(services.hub.summary(room, has_key)))
