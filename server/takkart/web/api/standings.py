"""The routes of a kept table's standings."""

from typing import cast, get_args

from fastapi import Request, Response

from takkart.engine.catalog import GAMES
from takkart.protocol.codec import encode
from takkart.protocol.standings import Period, TableStandings
from takkart.refusal import Refusal
from takkart.rooms.kept.standings import ALL_GAMES
from takkart.rooms.kept.standings_view import standings_view
from takkart.web.api.standings_csv import standings_csv
from takkart.web.api.tables import MEMBER_ERRORS, members_table
from takkart.web.common.bodies import json_response
from takkart.web.common.openapi import api_router, documented
from takkart.web.common.services import services_of

router = api_router()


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
    """A kept table's standings, for all games or for the one whose id is `game`.

    `period` is `all` (the default), `year` (this week and the 52 before it) or `tonight` (matches
    that ended less than six hours apart, until six hours after the last, and for a day at most).
    """
    span, room = check_query(period, game), await members_table(request, code)
    [standings] = standings_view(room, span, [game], services_of(request).hub.clock.now())
    return json_response(request, encode(standings))


@router.get(
    "/api/rooms/{code}/standings.csv",
    **documented("text/csv", errors=(*MEMBER_ERRORS, "bad_request"), needs_token=True),
)
async def get_standings_csv(
    request: Request, code: str, period: str = "", game: str = "", lang: str = ""
) -> Response:
    """The same for a spreadsheet: each member's `name`, `played` and `won`, also for each game.

    It is UTF-8 with a byte-order mark. It has the separator that spreadsheets in the language
    `lang` expect, or else commas. A name that a spreadsheet would take for a formula gets an
    apostrophe in front, and so does such a part of a name after the other separator.
    """
    span, room = check_query(period, game), await members_table(request, code)
    games = [game] if game else [ALL_GAMES, *GAMES]
    overall, *others = standings_view(room, span, games, services_of(request).hub.clock.now())
    by_game = {name: one for name, one in zip(games[1:], others, strict=True) if one.played}
    headers = {
        "cache-control": "no-store",
        "content-disposition": 'attachment; filename="standings.csv"',
        "x-content-type-options": "nosniff",
    }
    file = standings_csv(overall, by_game, lang)
    return Response(file, headers=headers, media_type="text/csv")
