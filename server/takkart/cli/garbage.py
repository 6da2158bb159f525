"""Keeps the pauses of Python's garbage collector short. All tables wait during one.

Python collects young objects when their number has grown. A move only replaces objects, so on a
busy server that comes late, and then walks the state of every room. A timer keeps each walk small.
"""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from takkart.cli.background import in_background

YOUNG_SECONDS = 0.2
FULL_SECONDS = 3600
"""A full collection walks every socket and room. They are freed without one, so it is rare."""


@asynccontextmanager
async def collecting_garbage(app: FastAPI) -> AsyncIterator[None]:
    young_per_full = round(FULL_SECONDS / YOUNG_SECONDS)

    async def collect() -> None:
        while True:
            for _ in range(young_per_full):
                await asyncio.sleep(YOUNG_SECONDS)
                gc.collect(1)
            gc.collect()

    gc.freeze()  # What the start has made lasts as long as the process.
    gc.set_threshold(2000, 10, young_per_full)
    async with in_background(collect()):
        yield
