"""Seating rooms and playing in them, flat out or at a pace, with the meters running."""

import asyncio
import gc
import itertools
import math
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from time import perf_counter, process_time

import psutil

from bench.speed.servers import Running
from bench.speed.table import Table, Tally

SEATED_AT_ONCE = 25
PATIENCE = 60
"""Seconds for anything that should take a moment, after which the run fails."""

Figures = dict[str, float | list[float]]

_numbers = itertools.count()


@asynccontextmanager
async def seated(
    running: Running, rooms: int, new_table: Callable[[int], Table] | None = None
) -> AsyncIterator[list[Table]]:
    """Dealt rooms. At the end their sockets close without a `leave`."""
    tables = [(new_table or running.new_table)(next(_numbers)) for _ in range(rooms)]

    async def deal(table: Table) -> None:
        table.begin()
        await table.at_rest()

    try:
        # Nothing is dealt until all are seated, or on a slow machine the first turns time out.
        await a_few_at_once(tables, lambda table: table.sit_down(running.ports))
        await a_few_at_once(tables, deal)
        yield tables
    finally:
        for table in tables:
            table.disconnect()


async def a_few_at_once(tables: list[Table], job: Callable[[Table], Awaitable[None]]) -> None:
    waiting = iter(tables)

    async def work() -> None:
        for table in waiting:
            async with asyncio.timeout(PATIENCE):
                await job(table)

    await asyncio.gather(*(work() for _ in range(SEATED_AT_ONCE)))


async def play_while(
    tables: Iterable[Table], goes_on: Callable[[Table], bool], seconds: float = 5 * PATIENCE
) -> None:
    async with asyncio.timeout(seconds):
        await asyncio.gather(*(table.play_while(goes_on) for table in tables))


async def flat_out(tables: Sequence[Table], seconds: float) -> None:
    end = perf_counter() + seconds
    await play_while(tables, lambda _: perf_counter() < end, seconds + PATIENCE)


async def at_pace(tables: Sequence[Table], seconds: float, moves_a_second: float) -> None:
    """The rooms take the beats in turn, so the moves are spread evenly."""
    began = perf_counter()
    for beat, table in zip(range(round(seconds * moves_a_second)), itertools.cycle(tables)):
        due = began + beat / moves_a_second
        while (early := due - perf_counter()) > 0:  # noqa: ASYNC110 (it waits for a time)
            # The loop rounds to whole milliseconds, and would spin on less than one.
            await asyncio.sleep(max(early, 0.001))
        table.tally.lags.append(-early)
        if table.fault:
            break
        if table.busy:
            table.tally.missed_beats += 1
        else:
            table.move()
    async with asyncio.timeout(PATIENCE):
        for table in tables:
            await table.at_rest()


class Meter:
    """Adds up stretches of play. Each begins and ends with no move in flight."""

    def __init__(self, running: Running, tables: Sequence[Table]) -> None:
        self.running, self.tables = running, tables
        self.tally = Tally()
        self.used = dict.fromkeys(self.read(), 0.0)

    def read(self) -> dict[str, float]:
        server, redis = self.running.cpu_seconds()
        machine = psutil.cpu_times()
        busy = machine.user + machine.nice + machine.system + getattr(machine, "steal", 0)
        return {
            "server": server,
            "redis": redis,
            "saved": self.running.bytes_saved(),
            "machine": busy,
            "load": process_time(),
            "clock": perf_counter(),
        }

    async def run(self, play: Awaitable[None]) -> "Meter":
        for table in self.tables:
            table.tally = self.tally
        # A collection in this process would count as the server's latency.
        gc.disable()
        try:
            before = self.read()
            await play
            for name, reading in self.read().items():
                self.used[name] += reading - before[name]
        finally:
            gc.enable()
        aside = Tally()
        for table in self.tables:
            table.tally = aside
        return self

    def figures(self) -> Figures:
        """A new round is one command on either server. Its CPU counts, but it is no move."""
        tally, used = self.tally, self.used
        latencies, lags = sorted(tally.latencies), sorted(tally.lags)
        moves = len(latencies) + tally.bot_moves
        ours = used["server"] + used["redis"]
        figures = {
            "rooms": len(self.tables),
            "seconds": used["clock"],
            "moves": moves,
            "bot_moves": tally.bot_moves,
            "deals": tally.deals,
            "moves_a_second": moves / used["clock"],
            "cpu_us": 1e6 * ours / moves,
            "p50_ms": 1e3 * percentile(latencies, 50),
            "p99_ms": 1e3 * percentile(latencies, 99),
            "max_ms": 1e3 * latencies[-1],
            "frames": tally.frame_sizes.total(),
            "frame_bytes": statistics.median_low(tally.frame_sizes.elements()),
            "load_cpu_percent": 100 * used["load"] / used["clock"],
            "other_cpu_percent": max(0, 100 * (used["machine"] - ours - used["load"]))
            / used["clock"],
        }
        if self.running.store:
            figures["redis_cpu_us"] = 1e6 * used["redis"] / moves
            figures["saved_bytes"] = used["saved"] / moves
        if lags:
            figures["missed_beats"] = tally.missed_beats
            figures["lag_p99_ms"] = 1e3 * percentile(lags, 99)
            figures["lag_max_ms"] = 1e3 * lags[-1]
        return figures


def percentile(ordered: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is a value that was seen."""
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]
