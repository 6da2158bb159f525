"""Finds out whether a store works, by using it as a game does. It leaves nothing behind."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from takkart.store.base import Store, Write

_PREFIX = "trial-"
_SECONDS = 10
"""The life of a trial's room, in case its process dies before deleting it."""


def unused_codes() -> Iterator[str]:
    """They have letters, so no player can name one."""
    while True:
        yield _PREFIX + secrets.token_hex(8)


def is_trial(code: str) -> bool:
    return code.startswith(_PREFIX)


async def try_a_save(store: Store, code: str) -> None:
    async with _listening(store, code):
        await asyncio.gather(
            store.save(Write(code, 0, 1, b"", seconds=_SECONDS)),
            store.save(Write(code, 1, 2, b"", notice=b"trial", deletes=True)),
        )


async def try_a_game(store: Store, code: str) -> None:
    await store.save(Write(code, 0, 1, b"", "move", finished_round=1, seconds=_SECONDS))
    await store.load(code)
    await store.journal(code, 1)
    for amount in (1, 0):
        await store.hold(code, code, amount, 1, _SECONDS)
    async with _listening(store, code):
        await store.save(Write(code, 1, 2, b"", notice=b"trial", deletes=True))


class _SilentListener:
    def on_notice(self, notice: bytes) -> None:
        pass

    def on_gap(self) -> None:
        pass


@asynccontextmanager
async def _listening(store: Store, code: str) -> AsyncIterator[None]:
    listener = _SilentListener()
    await store.listen(code, listener)
    try:
        yield
    finally:
        await store.unlisten(code, listener)
