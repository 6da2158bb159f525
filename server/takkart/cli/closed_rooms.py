"""Logs the rooms that `takkart close` ended with nobody in them. A live room logs its own end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI

from takkart.cli.background import in_background
from takkart.live import room_log
from takkart.store.base import Store, StoreError

POLL_SECONDS = 10


@asynccontextmanager
async def noting_closed_rooms(app: FastAPI) -> AsyncIterator[None]:
    async def poll(store: Store) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await note_closed_rooms(store)

    async with in_background(poll(app.state.services.hub.store)):
        yield


async def note_closed_rooms(store: Store) -> None:
    with suppress(StoreError):  # The rooms themselves report a store that fails.
        for code in await store.take_closed():
            room_log.note("room closed", code, why="by the server's owner")
