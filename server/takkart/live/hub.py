"""The rooms of one process. It holds only those that somebody is using right now."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import Struct

from takkart import metrics
from takkart.engine.catalog import Rules
from takkart.engine.records import Record, read_journal
from takkart.live.room import Channel
from takkart.live.timer import WallClock
from takkart.refusal import Refusal
from takkart.rooms import members, presence
from takkart.rooms.change import Change, Venue
from takkart.rooms.codes import LONGEST, SHORTEST, new_code, new_token, token_hash
from takkart.rooms.deadlines import settle
from takkart.rooms.model import Room, read_room, write_room
from takkart.store.base import Store, Write

# Codes grow when a sample finds clearly more than one in a hundred taken.
CODE_SAMPLE = 2000
CROWDED = 35
CROWDED_SECONDS = 3600


class Ticket(Struct):
    code: str
    player: str
    token: str


class Hub:
    def __init__(self, store: Store, venue: Venue, clock: WallClock) -> None:
        self.store, self.venue, self.clock = store, venue, clock
        self.channels: dict[str, Channel] = {}
        self.crowded_until: dict[int, float] = {}
        """By length of code."""

    async def create(self, rules: Rules, name: str | None) -> Ticket:
        token = new_token()
        while True:
            length = self.code_length()
            room = members.new_room(new_code(self.venue.chance, length), rules)
            change = Change(room, self.clock.now(), self.venue)
            host = members.join(change, token_hash(token), name)
            settle(change)
            if await self.store.save(Write(room.code, 0, 1, write_room(room))):
                metrics.ROOMS_MADE.inc()
                return Ticket(room.code, host.id, token)
            await self.check_crowding(length)

    def code_length(self) -> int:
        lengths = range(SHORTEST, LONGEST)
        now = self.clock.now()
        return next((n for n in lengths if self.crowded_until.get(n, 0) <= now), LONGEST)

    async def check_crowding(self, length: int) -> None:
        """No key counts the rooms, so a taken code is the cue to take a sample."""
        sample = [new_code(self.venue.chance, length) for _ in range(CODE_SAMPLE)]
        if await self.store.taken(sample) >= CROWDED:
            self.crowded_until[length] = self.clock.now() + CROWDED_SECONDS

    async def join(self, code: str, name: str | None, watch: bool, wants: str | None) -> Ticket:
        ticket = Ticket(code, "", new_token())

        def join(change: Change) -> bool:
            token = token_hash(ticket.token)
            ticket.player = members.join(change, token, name, watch, wants).id
            return True

        async with self.channel(code) as channel:
            await channel.change(join)
        return ticket

    async def look(self, code: str) -> Room:
        saved = await self.store.load(code)
        if saved is None:
            raise Refusal("room_not_found")
        return read_room(saved.room)

    async def record(self, code: str, token: str, round_number: int) -> Record:
        room = await self.look(code)
        if room.players[presence.owner_of(room, token_hash(token))].wants:
            raise Refusal("not_seated", "the host has not let you in yet")
        is_played = 0 < round_number <= room.round
        journal = await self.store.journal(code, round_number) if is_played else None
        if journal is None:
            raise Refusal("round_not_found")
        return read_journal(journal)

    @asynccontextmanager
    async def channel(self, code: str) -> AsyncIterator[Channel]:
        channel = self.channels.get(code)
        if channel is None:
            channel = self.channels[code] = Channel(code, self.store, self.venue, self.clock)
            metrics.ROOMS.inc()
        channel.users += 1
        try:
            yield channel
        finally:
            channel.users -= 1
            if not channel.users:
                del self.channels[code]
                metrics.ROOMS.dec()
                await channel.close()
