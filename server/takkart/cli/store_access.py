"""How the owner's commands reach the store that the settings name."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

from takkart.cli.env_file import load_settings
from takkart.cli.progress import with_progress
from takkart.cli.terminal import stop
from takkart.rooms.codes import read_code
from takkart.settings import SettingError, Settings
from takkart.store import open_store
from takkart.store.base import Access, Store, StoreError, WholeRoom
from takkart.store.database import FILE_NAME

T = TypeVar("T")

ROOMS_AT_ONCE = 20
"""Few enough that a move which comes meanwhile hardly waits."""


def owners_settings(env_file: Path | None) -> Settings:
    try:
        return load_settings(env_file)
    except SettingError as error:
        stop(1, str(error))


def on_store(settings: Settings, access: Access, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        store = await open_store(settings.redis_url, settings.data_dir, access)
        try:
            return await work(store)
        except StoreError:
            if access == "write":
                await store.check()  # If it fails too, its error names the cause and the cure.
            raise
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except StoreError as error:
        stop(1, str(error))


def room_code(typed: str) -> str:
    """From a code or a link."""
    code = read_code(typed.rpartition("/r/")[2].partition("#")[0].partition("?")[0].strip("/ "))
    if code is None:
        stop(2, f"{typed!r} is not a room's code; `takkart rooms` lists them")
    return code


def has_no_store(settings: Settings) -> bool:
    """No server has run with these settings, so they are probably not the server's."""
    try:
        return settings.redis_url is None and not (settings.data_dir / FILE_NAME).exists()
    except OSError:  # Opening the store reports it.
        return False


async def every_room(store: Store) -> AsyncIterator[WholeRoom]:
    codes = [code for code in await store.codes() if code.isdigit()]
    for group in in_groups(with_progress(codes, "Reading rooms", len(codes))):
        for room in await asyncio.gather(*map(store.whole_room, group)):
            if room:  # Otherwise it has ended meanwhile.
                yield room


def in_groups(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while group := list(islice(rest, ROOMS_AT_ONCE)):
        yield group


def count_rooms(count: int) -> str:
    return "1 room" if count == 1 else f"{count:,} rooms"
