"""The routes that only kept tables have."""

from typing import cast, get_args

from fastapi import APIRouter, Request, Response

from takkart.engine.catalog import GAMES
from takkart.protocol.codec import encode
from takkart.protocol.standings import KeptTicket, KeptTickets, Period, TableStandings
from takkart.refusal import Refusal
from takkart.rooms import presence
from takkart.rooms.codes import hash_token
from takkart.rooms.keeping import kept_of
from takkart.rooms.kept_views import standings_view
from takkart.rooms.model import PART_KINDS, Room
from takkart.rooms.standings import ALL_GAMES
from takkart.web import cookies
from takkart.web.limits import WRONG
from takkart.web.openapi import documented
from takkart.web.routes import ROOM_ERRORS, json_response
from takkart.web.services import bearer_of, room_code, services_of
from takkart.web.standings_csv import standings_csv

MEMBER_ERRORS = (*ROOM_ERRORS, "bad_token", "not_seated", "not_kept")

router = APIRouter(
    default_response_class=Response, generate_unique_id_function=lambda route: route.name
)


async def members_table(request: Request, code: str) -> Room:
    services = services_of(request)
    async with services.token_or_guess(request.scope):
        room = await services.hub.load_for(room_code(code), bearer_of(request), PART_KINDS)
    kept_of(room)
    return room


def check_query(period: str, game: str) -> Period:
    if period not in ("", *get_args(Period)):
        raise Refusal("bad_request", f"period must be one of {', '.join(get_args(Period))}")
    if game not in (ALL_GAMES, *GAMES):
        raise Refusal("bad_request", f"game must be one of {', '.join(GAMES)}")
    return cast(Period, period or "all")


@router.get(
    "/api/rooms/{code}/standings",
    **documented(TableStandings, errors=(*MEMBER_ERRORS, "bad_request"), needs_token=True),
)
async def get_standings(request: Request, code: str, period: str = "", game: str = "") -> Response:
    """A kept table's standings. `period` is `tonight`, `year` or `all`, and `game` a game's id."""
    span, room = check_query(period, game), await members_table(request, code)
    [standings] = standings_view(room, span, [game], services_of(request).hub.clock.now())
    return json_response(request, encode(standings))


@router.get(
    "/api/rooms/{code}/standings.csv",
    **documented("text/csv", errors=(*MEMBER_ERRORS, "bad_request"), needs_token=True),
)
async def get_standings_csv(
    request: Request, code: str, period: str = "", game: str = ""
) -> Response:
    """The same for a spreadsheet: a row for each member, and columns for each game."""
    span, room = check_query(period, game), await members_table(request, code)
    games = [game] if game else [ALL_GAMES, *GAMES]
    overall, *others = standings_view(room, span, games, services_of(request).hub.clock.now())
    by_game = {name: one for name, one in zip(games[1:], others, strict=True) if one.played}
    headers = {
        "cache-control": "no-store",
        "content-disposition": f'attachment; filename="standings-{room.code}.csv"',
        "x-content-type-options": "nosniff",
    }
    return Response(standings_csv(overall, by_game), headers=headers, media_type="text/csv")


def ticket_for(room: Room, token: str) -> KeptTicket:
    person = presence.holder_of(room, hash_token(token))
    is_spectator = person.watch and not (person.absent or person.wants)
    return KeptTicket(room.code, person.id, token, kept_of(room).title, is_spectator)


@router.post("/api/tables/{code}", **documented(KeptTicket, errors=MEMBER_ERRORS, needs_token=True))
async def remember_table(request: Request, code: str) -> Response:
    """Puts the caller's token for a kept table in an HttpOnly cookie."""
    ticket = ticket_for(await members_table(request, code), bearer_of(request))
    response = json_response(request, encode(ticket))
    cookies.set_token(request, response, ticket.code, ticket.token)
    return response


@router.get("/api/tables", **documented(KeptTickets, errors=["store_unavailable"]))
async def get_tables(request: Request) -> Response:
    """The seats that the caller's cookies remember. A cookie that no longer works is removed."""
    hub, tickets, outdated = services_of(request).hub, [], []
    for code, token in cookies.tokens_in(request).items():
        try:
            tickets.append(ticket_for(await hub.load(code), token))
        except Refusal as refusal:
            # The answer is the same whether or not the room exists, so this is no way to guess.
            if refusal.code in (*WRONG, "not_kept"):
                outdated.append(code)
    response = json_response(request, encode(KeptTickets(tickets)))
    for code in outdated:
        cookies.set_token(request, response, code, None)
    return response
