"""The routes that only kept tables have."""

from contextlib import suppress

from fastapi import Request, Response

from takkart.protocol.codec import encode
from takkart.protocol.standings import KeptTicket, KeptTickets
from takkart.refusal import Refusal
from takkart.rooms.kept.keeping import kept_of
from takkart.rooms.phones import presence
from takkart.rooms.state.codes import hash_token
from takkart.rooms.state.model import PART_KINDS, Room
from takkart.web.api import cookies
from takkart.web.common.bodies import ROOM_ERRORS, json_response
from takkart.web.common.openapi import api_router, documented
from takkart.web.common.services import bearer_of, room_code, services_of

MEMBER_ERRORS = (*ROOM_ERRORS, "bad_token", "not_seated", "not_kept")

router = api_router()


async def members_table(request: Request, code: str) -> Room:
    services = services_of(request)
    async with services.token_or_guess(request.scope):
        room = await services.hub.load_for(room_code(code), bearer_of(request), PART_KINDS)
    kept_of(room)
    return room


def ticket_for(room: Room, token: str) -> KeptTicket:
    person = presence.holder_of(room, hash_token(token))
    is_spectator = person.watch and not person.absent
    return KeptTicket(room.code, person.id, token, kept_of(room).title, is_spectator)


@router.post("/api/tables/{code}", **documented(KeptTicket, errors=MEMBER_ERRORS, needs_token=True))
async def remember_table(request: Request, code: str) -> Response:
    """Puts the caller's token for a kept table in a cookie, which lasts 400 days.

    It is `HttpOnly` and `SameSite=Strict`, and `Secure` on HTTPS. Only `/api/tables` gets it, and
    answers no other origin.
    """
    ticket = ticket_for(await members_table(request, code), bearer_of(request))
    response = json_response(request, encode(ticket))
    cookies.set_token(request, response, ticket.code, ticket.token)
    return response


@router.get("/api/tables", **documented(KeptTickets, errors=["store_unavailable"]))
async def get_tables(request: Request) -> Response:
    """The seats that the caller's cookies remember, 30 at most.

    No cookie is removed, since a table that is missing now may be restored.
    """
    hub, tickets = services_of(request).hub, []
    for code, token in cookies.tokens_in(request).items():
        # The answer is the same whether or not the room exists, so this is no way to guess.
        with suppress(Refusal):
            tickets.append(ticket_for(await hub.load_for(code, token), token))
    return json_response(request, encode(KeptTickets(tickets)))
