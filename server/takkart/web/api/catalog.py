"""The routes that describe the server to a program."""

from functools import cache

import msgspec
from fastapi import Request, Response

from takkart.bots import ALL_LEVELS, LADDER
from takkart.engine.catalog import GAMES, describe
from takkart.protocol import bodies
from takkart.protocol.codec import encode
from takkart.protocol.schema import socket_schema
from takkart.protocol.values import AVATARS, REACTIONS
from takkart.web.common.assets import Asset
from takkart.web.common.bodies import json_response
from takkart.web.common.negotiation import send
from takkart.web.common.openapi import api_router, documented

router = api_router()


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
    """A JSON Schema of the socket.

    `#/$defs/ClientFrame` fits all that a client may send, and `#/$defs/ServerFrame` all that the
    server sends. Its other names may change.
    """
    return send(request, schema_asset(), {"cache-control": "no-cache", "vary": "accept-encoding"})
