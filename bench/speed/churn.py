"""What is left behind when rooms come and go."""

import asyncio
import json
import os
import signal
import sys
from time import perf_counter

import psutil

from bench.speed.census import CENSUS_FILE
from bench.speed.load import PATIENCE, Figures, play_while, seated
from bench.speed.servers import Running
from bench.speed.trials import Size, named

WITH_CENSUS = (sys.executable, "-m", "bench.speed.census")
AT_ONCE = 50
SETTLING_SECONDS = 5
HELD = ("tasks", "rooms", "files", "subscriptions", "keys")


async def churn(running: Running, size: Size) -> Figures:
    """Four people join each room, make four moves and leave. Then some rooms are abandoned."""
    # The first rooms make the server open what it keeps for good, such as its subscriber.
    await come_and_go(running, size.rooms(AT_ONCE))
    await asyncio.sleep(1)
    before = await census(running)
    resident, blocks = [], []
    for _ in range(10):
        await come_and_go(running, size.rooms(1000))
        after = await settled_census(running, before)
        resident.append(after["resident_mib"])
        blocks.append(after["blocks"])

    async with seated(running, size.rooms(100)) as abandoned:
        in_play = await census(running)
    left = await settled_census(running, before | {"keys": len(abandoned)})
    expiries = [running.redis.ttl(key) for key in passing_keys(running)]
    return {
        "rooms": 10 * size.rooms(1000),
        **named("before", before),
        **named("after", after),
        **named("in_play", in_play),
        **named("abandoned", left),
        "tasks_left": after["tasks"] - before["tasks"],
        "resident_mib": resident,
        "blocks": blocks,
        "halfway.resident_mib": resident[4],
        "keys_without_expiry": sum(seconds < 0 for seconds in expiries),
        "longest_expiry_hours": max(expiries) / 3600,
    }


async def come_and_go(running: Running, rooms: int) -> None:
    for done in range(0, rooms, AT_ONCE):
        async with seated(running, min(AT_ONCE, rooms - done)) as tables:
            await play_while(tables, lambda table: table.moves < 4)
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*(table.leave() for table in tables))


async def settled_census(running: Running, hoped: Figures) -> Figures:
    """The server tidies up just after a socket closes. What outlasts the wait is reported."""
    end = perf_counter() + SETTLING_SECONDS
    while True:
        found = await census(running)
        if all(found[name] <= hoped[name] for name in HELD) or perf_counter() > end:
            return found


async def census(running: Running) -> Figures:
    [server] = running.servers
    written = server.dir / CENSUS_FILE
    written.unlink(missing_ok=True)
    os.kill(server.pid, signal.SIGUSR1)
    async with asyncio.timeout(PATIENCE):
        while not await asyncio.sleep(0.05, written.exists()):
            pass
    process = psutil.Process(server.pid)
    return {
        **json.loads(written.read_text()),
        "files": process.num_fds(),
        "resident_mib": process.memory_info().rss / 2**20,
        "subscriptions": len(running.redis.pubsub_channels()),
        "keys": len(passing_keys(running)),
    }


def passing_keys(running: Running) -> list[bytes]:
    """All but the server's secret, which is meant to stay."""
    return [key for key in running.redis.scan_iter() if b":document:secret" not in key]
