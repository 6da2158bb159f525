"""Keeps the pauses of Python's garbage collector short. All tables wait during one.

Python collects young objects when their number has grown. A move only replaces objects, so on a
busy server that comes late, and then walks the state of every room. A timer keeps each walk small.
A full collection walks every socket and room. Those are freed without one, so it can wait until the
process is quiet.
"""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from takkart.cli.serve.background import in_background

YOUNG_SECONDS = 0.2
FULL_SECONDS = 3600
QUIET_TASKS = 1000
"""A socket has three, so that is some 80 tables, which a full collection stops for about 30 ms."""
_NEVER = 2**30


@asynccontextmanager
async def collecting_garbage(app: FastAPI) -> AsyncIterator[None]:
    async def collect() -> None:
        while True:
            for _ in range(round(FULL_SECONDS / YOUNG_SECONDS)):
                await asyncio.sleep(YOUNG_SECONDS)
                gc.collect(1)
            if len(asyncio.all_tasks()) <= QUIET_TASKS:
                gc.collect()

    gc.freeze()  # What the start has made lasts as long as the process.
    gc.set_threshold(2000, 10, _NEVER)
    async with in_background(collect()):
        yield
