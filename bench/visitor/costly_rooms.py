"""The rooms that are the most expensive to look at. To play them would take too long."""

from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from bench import kept
from takkart.engine.catalog import Rules
from takkart.engine.moves import Move
from takkart.engine.timeouts import timeout_move
from takkart.live.hub import Hub
from takkart.live.timer import WallClock
from takkart.protocol.bodies import Arrival, NewPlayer, Ticket
from takkart.rooms.play import rounds
from takkart.rooms.state.change import Change, ProcessContext
from takkart.rooms.state.roster import MAX_MEMBERS
from takkart.store import open_store
from takkart.store.base import Store
from tests.support.staged import SkippingClock

LENGTHS = (rounds.MAX_MOVES, 500)
"""Of its rounds: the longest that there can be, and a long one that people might play."""
PLAYERS = 4


async def put_in_store(redis_url: str | None, data_dir: Path) -> tuple[Ticket, Ticket]:
    """A seat in a room with long rounds, and one at a full kept table with a long history."""
    store = await open_store(redis_url, data_dir, "write")
    try:
        return await with_long_rounds(store), await with_long_history(store)
    finally:
        await store.close()


async def with_long_rounds(store: Store) -> Ticket:
    hub = Hub(store, ProcessContext("bench", Random(1)), WallClock())
    ticket = await hub.create(Rules("classic", {"target": 0}), Arrival())
    for _ in range(PLAYERS - 1):
        await hub.join(ticket.code, NewPlayer())
    async with hub.use(ticket.code) as live:
        for length in LENGTHS:
            await live.update(lambda change, length=length: play(change, length))
    return ticket


async def with_long_history(store: Store) -> Ticket:
    clock = SkippingClock()
    clock.skipped = -kept.MATCHES / kept.MATCHES_AN_EVENING * kept.SECONDS_BETWEEN_EVENINGS
    hub = Hub(store, ProcessContext("bench", Random(2), rate_limits=False), clock)
    async with AsyncExitStack() as stack:
        phones = await kept.open_table(stack, hub, MAX_MEMBERS, is_kept=True)
        await kept.add_history(phones, clock)
        owner = phones[0]
        await owner.live.disconnect(owner.connection)
        return Ticket(owner.live.code, owner.connection.phone_id, owner.token)


def play(change: Change, length: int) -> None:
    """Nobody plays from a hand of under twenty, so hands are large and nobody goes out."""
    room = change.room
    rounds.deal(change)
    while room.match.phase == "playing" and room.play.move_count < length:
        game = room.game
        seat = game.waiting()[0]
        plays = [choice for choice in room.moves_of(seat) if choice.do == "play"]
        if plays and len(game.state.hands[seat]) >= 20:
            choice = plays[0]
            move = Move(
                "play", card=choice.card[0], color=choice.color[0] if choice.color else None
            )
        else:
            move = timeout_move(game, seat)
        rounds.make_move(change, seat, move)
    if room.match.phase == "playing":
        rounds.end_round_on_time(change)
    change.events.clear()
