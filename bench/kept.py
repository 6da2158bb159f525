"""What a move costs at a kept table with 50 members and 1,000 matches, against a new room.

    python -m bench.kept [--rounds 200] [--redis]

Both tables have four players, and play the same deals and moves, one round each in turn. The rooms,
their saves and their frames are real; the sockets only count bytes. Every move is counted, also the
one that ends a match and saves it in the standings. Exits with 1 if a ratio is over the limit.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path
from random import Random
from time import process_time

import msgspec

from takkart.engine.catalog import GAMES, Rules
from takkart.engine.records import Position, compose
from takkart.live.connections import Connection
from takkart.live.hub import Hub
from takkart.live.room import LiveRoom
from takkart.protocol.bodies import Arrival, NewPlayer
from takkart.protocol.commands import AnyCommand
from takkart.rooms.play import rounds
from takkart.rooms.state.change import Change, ProcessContext
from takkart.rooms.state.codes import hash_token
from takkart.rooms.state.roster import MAX_MEMBERS
from takkart.store import open_store
from takkart.store.base import Store, Write
from tests.support.client import pick
from tests.support.redis import RedisServer
from tests.support.staged import SkippingClock

MATCHES = 1000
MATCHES_AN_EVENING = len(GAMES)
SECONDS_BETWEEN_EVENINGS = 3.5 * 24 * 3600
PLAYERS = 4
LIMIT = 1.1
_ids = count()


class Phone:
    def __init__(self, live: LiveRoom, token: str) -> None:
        self.live, self.token, self.frame, self.received = live, token, b"", 0

    def send_text(self, text: bytes) -> None:
        self.frame, self.received = text, self.received + len(text)

    def close(self, code: int, reason: str = "") -> None:
        raise AssertionError(f"closed with {code}")

    async def connect(self) -> None:
        self.connection = Connection(self, hash_token(self.token), None)
        await self.live.connect(self.connection)

    async def send(self, type: str, **fields) -> float:
        """The CPU time that the command took."""
        command = msgspec.convert({"type": type, "id": str(next(_ids)), **fields}, AnyCommand)
        began = process_time()
        await self.live.run_command(self.connection, command)
        return process_time() - began


async def open_table(stack: AsyncExitStack, hub: Hub, people: int, is_kept: bool) -> list[Phone]:
    ticket = await hub.create(Rules("classic", {}), Arrival("Member 1"))
    live = await stack.enter_async_context(hub.use(ticket.code))
    phones = [Phone(live, ticket.token)]
    await phones[0].connect()
    if is_kept:
        await phones[0].send("keep", title="Friday cousins")
    key = (await hub.load(ticket.code)).roster.key if is_kept else None
    for n in range(2, people + 1):
        joined = await hub.join(ticket.code, NewPlayer(f"Member {n}", key=key))
        phones.append(Phone(live, joined.token))
    return phones


async def add_history(phones: list[Phone], clock: SkippingClock) -> None:
    """Five short matches an evening, of every game, twice a week, with other members each time."""
    owner, live, rng = phones[0], phones[0].live, Random(1)

    def deal_a_win(change: Change) -> None:
        rounds.deal(change)
        room, winner = change.room, rng.randrange(PLAYERS)
        name = next(card for card in room.rules.deck(PLAYERS) if "-3" in card.partition("/")[0])
        room.set_game(compose(room.rules, Position([name] * PLAYERS, name, name, turn=winner)))

    for _ in range(MATCHES // MATCHES_AN_EVENING):
        here = rng.sample(phones[1:], PLAYERS - 1)
        for phone in here:
            await phone.connect()
        for game in GAMES:
            await owner.send("configure", game=game)
            await live.update(deal_a_win)
            await play_out([owner, *here], rng)
        for phone in [*here, owner]:
            await live.disconnect(phone.connection)
        clock.skipped += SECONDS_BETWEEN_EVENINGS
        await owner.connect()
    await owner.send("configure", game="classic")


async def play_out(phones: list[Phone], rng: Random) -> Counter[str]:
    cost: Counter[str] = Counter()
    while phones[0].live.replica.room.match.phase == "playing":
        for phone in phones:
            state = json.loads(phone.frame)
            if move := pick(state, rng):
                cost["CPU, µs"] += 1e6 * await phone.send(
                    "move", step=state["table"]["step"], move=move
                )
                cost["moves"] += 1
                break
    return cost


async def measure_round(phones: list[Phone], seed: int, writes: list[Write]) -> Counter[str]:
    def deal(change: Change) -> None:
        change.room.match.dealer = None
        change.context.rng.seed(seed)
        rounds.deal(change)

    await phones[0].live.update(deal)
    writes.clear()
    received = sum(phone.received for phone in phones)
    cost = await play_out(phones, Random(seed))
    cost["bytes sent"] = sum(phone.received for phone in phones) - received
    for write in writes:
        parts = sum(len(name) + len(part) for name, part in (write.parts or {}).items())
        cost["bytes saved"] += len(write.room) + len(write.journal) + parts
    return cost


async def compare(store: Store, round_count: int) -> bool:
    clock, writes, save = SkippingClock(), [], store.save
    store.save = lambda write: writes.append(write) or save(write)
    hub = Hub(store, ProcessContext("0123456789ab", Random(1), rate_limits=False), clock)
    async with AsyncExitStack() as stack:
        old = await open_table(stack, hub, MAX_MEMBERS, is_kept=True)
        await add_history(old, clock)
        new = await open_table(stack, hub, PLAYERS, is_kept=False)
        tables = [(new, Counter()), (old[:PLAYERS], Counter())]
        for phones, _ in tables:
            for phone in phones[1:]:
                await phone.connect()
        for seed in range(round_count):
            for phones, total in tables[:: 1 if seed % 2 else -1]:
                total += await measure_round(phones, seed, writes)
        whole = await store.whole_room(old[0].live.code)
    (_, in_new), (_, in_old) = tables
    assert in_new["moves"] == in_old["moves"], "the tables did not play the same rounds"
    print(
        f"{in_new['moves']:,} moves at each table\n\n{'For a move':12} new room  kept table  ratio"
    )
    ratios = []
    for name in ("CPU, µs", "bytes saved", "bytes sent"):
        first, second = (total[name] / total["moves"] for total in (in_new, in_old))
        ratios.append(second / first)
        print(f"{name:12} {first:8.0f} {second:11.0f} {ratios[-1]:6.3f}")
    size = sum(map(len, (whole.room, *whole.parts.values(), *whole.rounds.values())))
    print(f"\nThe kept table takes {size / 1000:.0f} kB.")
    return max(ratios) <= LIMIT


async def run(round_count: int, on_redis: bool) -> bool:
    async with AsyncExitStack() as stack:
        url = stack.enter_context(RedisServer()).url if on_redis else None
        store = await open_store(url, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.push_async_callback(store.close)
        return await compare(store, round_count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--redis", action="store_true", help="in place of SQLite")
    args = parser.parse_args()
    return 0 if asyncio.run(run(args.rounds, args.redis)) else 1


if __name__ == "__main__":
    sys.exit(main())
