"""One run of each timed scenario, on a server that is already running."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial

from bench.speed.load import Figures, Meter, at_pace, flat_out, play_while, seated
from bench.speed.servers import Running
from bench.speed.table import Table
from bench.speed.takkart_table import TakkartTable

KIB = 1024


@dataclass(frozen=True)
class Size:
    """How far a run is cut down from the full one."""

    share: float = 1
    seconds: float | None = None

    def rooms(self, full: int) -> int:
        return max(1, round(full * self.share))

    def window(self, full: float) -> float:
        return self.seconds or full

    def warm_up(self, full: float) -> float:
        return min(full, self.window(full))


def named(prefix: str, figures: Figures) -> Figures:
    return {f"{prefix}.{name}": value for name, value in figures.items()}


async def measure_flat(running: Running, tables: Sequence[Table], seconds: float) -> Figures:
    return (await Meter(running, tables).run(flat_out(tables, seconds))).figures()


async def measure_pace(
    running: Running, tables: Sequence[Table], seconds: float, moves_a_second: float
) -> Figures:
    return (await Meter(running, tables).run(at_pace(tables, seconds, moves_a_second))).figures()


async def flat(running: Running, size: Size) -> Figures:
    async with seated(running, size.rooms(100)) as tables:
        await flat_out(tables, size.warm_up(4))  # Long enough for V8 to compile the peer.
        return await measure_flat(running, tables, size.window(10))


async def paced(running: Running, size: Size, seconds: float = 180) -> Figures:
    async with seated(running, size.rooms(1000)) as tables:
        await at_pace(tables, size.warm_up(5), len(tables))
        return await measure_pace(running, tables, size.window(seconds), len(tables))


async def warm_resident_bytes(running: Running, stack: AsyncExitStack) -> int:
    """Memory once every path has run. The rooms stay, so that no new one reuses theirs."""
    tables = await stack.enter_async_context(seated(running, 10))
    await play_while(tables, lambda table: table.moves < 20)
    return running.resident_bytes()


async def idle(running: Running, size: Size) -> Figures:
    """A socket's figure includes its quarter of a dealt room, in the server and in Redis."""
    async with AsyncExitStack() as stack:
        before = await warm_resident_bytes(running, stack)
        tables = await stack.enter_async_context(seated(running, size.rooms(1000)))
        await asyncio.sleep(size.window(2))
        sockets = sum(len(table.seats) for table in tables)
        grown = running.resident_bytes() - before
        await asyncio.gather(*(table.at_rest() for table in tables))
        return {"sockets": sockets, "socket_kib": grown / sockets / KIB}


async def scale(running: Running, size: Size, rooms: int) -> Figures:
    """Both sizes get 1,000 moves a second in all, so only the number of rooms differs.

    At one pace for each room, the larger would look cheap merely because a busier process saves in
    larger batches and sleeps less. As it is, the larger also pays to ping its quieter sockets.
    """
    async with AsyncExitStack() as stack:
        before = await warm_resident_bytes(running, stack)
        tables = await stack.enter_async_context(seated(running, size.rooms(rooms)))
        pace = size.rooms(1000)
        # Two moves in each room, so that both sizes hold as much history when they are weighed.
        await at_pace(tables, 2 * len(tables) / pace, pace)
        room_kib = (running.resident_bytes() - before) / len(tables) / KIB
        await at_pace(tables, size.warm_up(3), pace)
        return {**await measure_pace(running, tables, size.window(14), pace), "room_kib": room_kib}


async def extra(running: Running, size: Size, people: int = 4) -> Figures:
    """200 rooms at one move a second each, and then flat out."""
    async with seated(running, size.rooms(200), partial(TakkartTable, people=people)) as tables:
        await at_pace(tables, size.warm_up(1), len(tables))
        figures = await measure_pace(running, tables, size.window(8), len(tables))
        return figures | named("flat", await measure_flat(running, tables, size.window(3)))


async def bots(running: Running, size: Size) -> Figures:
    """A room with nobody connected pauses, so each table of three hard bots has one person."""
    rooms = size.rooms(200)
    async with (
        seated(running, rooms) as people,
        seated(running, rooms, partial(TakkartTable, people=1, bots=3)) as with_bots,
    ):
        tables = [table for pair in zip(people, with_bots, strict=True) for table in pair]
        await at_pace(tables, size.warm_up(3), len(tables))
        return await measure_pace(running, tables, size.window(8), len(tables))


async def history(running: Running, size: Size) -> Figures:
    """Moves 476 to 525 against 1 to 50, and the whole of a 20th round against a first."""
    rooms, endless = size.rooms(50), partial(TakkartTable, endless=True)
    async with seated(running, rooms, endless) as old:
        await play_while(old, lambda table: table.moves < 475)
        async with seated(running, rooms, endless) as new:
            figures = await alternately(
                running,
                move_1=(new, lambda table: table.moves < 50),
                move_500=(old, lambda table: table.moves < 525),
            )
    async with seated(running, rooms) as old:
        for played in range(1, 20):  # Round by round, so that none waits until its turn times out.
            await play_while(old, lambda table, played=played: table.round <= played)
        async with seated(running, rooms) as new:
            return figures | await alternately(
                running,
                round_1=(new, lambda table: table.round == 1),
                round_20=(old, lambda table: table.round == 20),
            )


async def alternately(
    running: Running, **groups: tuple[list[TakkartTable], Callable[[Table], bool]]
) -> Figures:
    """The groups play flat out in alternate short bursts, so that drift in speed affects both."""
    meters = {name: Meter(running, tables) for name, (tables, _) in groups.items()}
    for tables, _ in groups.values():
        for table in tables:
            table.cards_held = 0
    while any(goes_on(table) for tables, goes_on in groups.values() for table in tables):
        for name, (tables, goes_on) in groups.items():
            await meters[name].run(burst(tables, goes_on))
    figures = {}
    for name, meter in meters.items():
        hand = sum(table.cards_held for table in meter.tables) / len(meter.tally.latencies)
        figures |= named(name, {**meter.figures(), "hand": hand})
    return figures


async def burst(tables: list[TakkartTable], goes_on: Callable[[Table], bool]) -> None:
    last = {table: table.moves + 25 for table in tables}
    await play_while(tables, lambda table: table.moves < last[table] and goes_on(table))
