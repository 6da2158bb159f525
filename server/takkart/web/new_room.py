"""The route that makes a room."""

from fastapi import Request, Response

from takkart.engine.catalog import Rules
from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.rooms.codes import hash_token, new_token
from takkart.rooms.text import read_name
from takkart.web.address import address_of
from takkart.web.openapi import api_router, documented
from takkart.web.password import check_password
from takkart.web.routes import BODY_ERRORS, STORE_ERRORS, json_response, read_body
from takkart.web.services import services_of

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
