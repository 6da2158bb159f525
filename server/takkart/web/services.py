"""What the routes and the socket share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection
from starlette.types import Scope

from takkart.live.hub import Hub
from takkart.refusal import Refusal
from takkart.rooms.codes import read_code
from takkart.settings import Settings
from takkart.web.address import address_of
from takkart.web.heavy import Heavy
from takkart.web.limits import Limits


@dataclass
class Services:
    settings: Settings
    hub: Hub
    limits: Limits
    heavy: Heavy
    bound_to: str
    replaying: asyncio.Lock = field(default_factory=asyncio.Lock)

    @asynccontextmanager
    async def token_or_guess(self, scope: Scope) -> AsyncIterator[None]:
        """A valid token always gets in. Only a wrong one meets the limit on guesses."""
        try:
            yield
        except Refusal as refusal:
            if refusal.code not in ("room_not_found", "bad_token"):
                raise
            async with self.limits.guess(address_of(scope)):
                raise


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def room_code(typed: str) -> str:
    code = read_code(typed)
    if code is None:
        raise Refusal("room_not_found")
    return code
