"""`python -m bench.visitor.expiry`: tables play on SQLite while thousands of rooms expire."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

import uvloop

from bench.speed.load import at_pace, percentile, seated
from bench.speed.servers import Running
from bench.speed.table import Table, Tally
from bench.speed.takkart_table import TakkartTable
from takkart.store import open_store
from takkart.store.base import WholeRoom
from takkart.store.sqlite.database import FILE_NAME
from takkart.store.sqlite.store import SWEEP_SECONDS
from tests.support.servers import Server

ROOMS = 5000
TABLES = 20
BEAT_SECONDS = 0.2
PHASE_SECONDS = 40
MAX_MS = 100


async def fill(folder: Path) -> None:
    """Rooms of 26 kB that have just expired. A server first sweeps a minute after its start."""
    store = await open_store(None, folder, "write")
    rounds = dict.fromkeys(range(1, 10), b"r" * 2000)
    parts = {f"events{n}": b"p" * 200 for n in range(25)}
    for first in range(0, ROOMS, 100):
        codes = (f"9{n:07}" for n in range(first, first + 100))
        rooms = (WholeRoom(code, 1, time.time(), bytes(3000), b"", rounds, parts) for code in codes)
        await asyncio.gather(*(store.replace(room.code, room, 0) for room in rooms))
    await store.close()


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 1e6


async def phase(name: str, tables: list[Table], end: float, folder: Path) -> float:
    tally = Tally()
    for table in tables:
        table.tally = tally
    while time.monotonic() < end:
        await at_pace(tables, BEAT_SECONDS, len(tables) / BEAT_SECONDS)
    ms = sorted(1e3 * latency for latency in tally.latencies)
    p99, size = percentile(ms, 99), megabytes(folder)
    print(f"{name:<18}{len(ms):>6}{p99:>9.1f}{ms[-1]:>9.1f}{size:>12.1f}")
    return ms[-1]


async def measure(folder: Path) -> bool:
    await fill(folder)
    began = time.monotonic()
    with Server(env={"TAKKART_DATA_DIR": str(folder), "TAKKART_RATE_LIMITS": "false"}) as server:
        sweep = time.monotonic() + SWEEP_SECONDS - 2
        print(f"The server started in {time.monotonic() - began:.1f} s.")
        print(f"{'':<18} moves   p99 ms   max ms  MB at end")
        async with seated(Running([server], TakkartTable), TABLES) as tables:
            await phase("warming up", tables, sweep - PHASE_SECONDS, folder)
            await phase("before the sweep", tables, sweep, folder)
            return await phase("during it", tables, sweep + PHASE_SECONDS, folder) < MAX_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, help="begin with a copy of this SQLite file")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if asked.file:
            shutil.copyfile(asked.file, Path(folder, FILE_NAME))
        is_met = uvloop.run(measure(Path(folder)))
    print(f"The target (no move waits {MAX_MS} ms) is {'met' if is_met else 'missed'}.")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
