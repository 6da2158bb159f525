"""Logs the rooms that `takkart close` ended with nobody in them. A live room logs its own end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI

from takkart.live import room_log
from takkart.store.base import Store, StoreError

POLL_SECONDS = 10


@asynccontextmanager
async def noting_closed_rooms(app: FastAPI) -> AsyncIterator[None]:
    async def poll(store: Store) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await note_closed_rooms(store)

    task = asyncio.create_task(poll(app.state.services.hub.store))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def note_closed_rooms(store: Store) -> None:
    with suppress(StoreError):  # The rooms themselves report a store that fails.
        for code in await store.take_closed():
            room_log.note("room closed", code, why="by the server's owner")
