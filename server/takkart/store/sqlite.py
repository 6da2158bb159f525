"""The embedded store, for one process with nothing installed."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from takkart.store.base import REPLACED, Access, Listener, Saved, StoreError, WholeRoom, Write
from takkart.store.batches import Batches
from takkart.store.database import Database
from takkart.store.threads import run_in
from takkart.store.trial import try_a_game, try_a_save, unused_codes

SWEEP_SECONDS = 60.0
WATCH_SECONDS = 0.5
"""How often a server looks for rooms that a command has closed or restored."""
COMMAND_SPACING = 0.01
"""Between a command's transactions, so that the server gets the lock too."""

T = TypeVar("T")
Job = Callable[[], object]


class Share(NamedTuple):
    amount: int
    starts: float
    ends: float


class SqliteStore:
    """Rooms are on the disk. Listeners and quotas are in memory, since nobody shares them."""

    shared = False

    def __init__(
        self,
        database: Database,
        thread: ThreadPoolExecutor,
        clock: Callable[[], float],
        access: Access,
    ) -> None:
        self._database = database
        self._thread = thread
        self._clock = clock
        self._in_thread = partial(run_in, thread)
        self._serves = access == "serve"
        self._batches = Batches("SQLite", self._commit, 0 if self._serves else COMMAND_SPACING)
        self._listeners: dict[str, Listener] = {}
        self._quotas: dict[str, dict[str, Share]] = {}
        self._closed_codes: list[str] = []
        self._swept_at = clock()
        self._watcher = asyncio.create_task(self._keep_watching())

    @classmethod
    async def open(
        cls, folder: Path, clock: Callable[[], float] = time.time, access: Access = "serve"
    ) -> Self:
        thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        try:
            database = await asyncio.wrap_future(thread.submit(Database, folder, clock, access))
        except StoreError:
            thread.shutdown()
            raise
        return cls(database, thread, clock, access)

    async def load(self, code: str) -> Saved | None:
        return await self._ask(partial(self._database.load, code))

    async def save(self, write: Write) -> bool:
        saved = await self._ask(partial(self._database.save, write))
        if saved and write.notice is not None and write.code in self._listeners:
            self._listeners[write.code].on_notice(write.notice)
        return saved

    async def journal(self, code: str, round_number: int) -> str | None:
        return await self._ask(partial(self._database.journal, code, round_number))

    async def open_journal(self, code: str) -> str:
        return (await self._ask(partial(self._database.open_journal, code))).decode()

    async def read_parts(self, code: str, names: Sequence[str]) -> list[bytes | None]:
        return await self._ask(partial(self._database.read_parts, code, names)) if names else []

    async def taken(self, codes: Sequence[str]) -> int:
        return await self._ask(partial(self._database.taken, codes))

    async def listen(self, code: str, listener: Listener) -> None:
        self._listeners[code] = listener

    async def unlisten(self, code: str, listener: Listener) -> None:
        if self._listeners.get(code) is listener:
            del self._listeners[code]

    async def hold(self, quota: str, holder: str, amount: int, limit: int, seconds: float) -> int:
        shares = self._pop_shares(quota)
        shares.pop(holder, None)
        others = sum(share.amount for share in shares.values())
        if (share := min(amount, limit - others)) > 0:
            now = self._clock()
            shares[holder] = Share(share, now, now + seconds)
        if shares:
            self._quotas[quota] = shares
        return others

    async def ping(self) -> None:
        await try_a_save(self, next(unused_codes()))

    async def check(self) -> list[str]:
        try:
            await try_a_game(self, next(unused_codes()))
        except StoreError as error:
            cure = "make room on the disk, or set TAKKART_DATA_DIR to a writable folder"
            raise StoreError(f"{error}; {cure}") from None
        return []

    async def codes(self) -> list[str]:
        return await self._ask(self._database.codes)

    async def whole_room(self, code: str) -> WholeRoom | None:
        return await self._ask(partial(self._database.whole_room, code))

    async def replace(self, code: str, room: WholeRoom | None, expected: int | None) -> bool:
        return await self._ask(partial(self._database.replace, code, room, expected))

    async def take_closed(self) -> list[str]:
        codes, self._closed_codes = self._closed_codes, []
        return codes

    async def sweep(self) -> None:
        """Free the space of the rooms and shares that have expired."""
        await self._ask(self._begin_sweep())

    async def close(self) -> None:
        if not self._watcher.cancel():
            return
        await asyncio.wait([self._watcher])
        await self._batches.close()
        await self._in_thread(self._database.close)
        self._thread.shutdown()

    def _ask(self, job: Callable[[], T]) -> asyncio.Future[T]:
        return self._batches.submit(job)

    async def _commit(self, jobs: list[Job]) -> list[object]:
        if not self._serves or abs(self._clock() - self._swept_at) < SWEEP_SECONDS:
            return await self._in_thread(self._database.commit, jobs)
        # The sweep goes first: if the clock has jumped ahead, it renews the rooms that are in use.
        try:
            return (await self._in_thread(self._database.commit, [self._begin_sweep(), *jobs]))[1:]
        except sqlite3.Error:  # On a full disk, the jobs that only read can still be done.
            return await self._in_thread(self._database.commit, jobs)

    def _begin_sweep(self) -> Job:
        self._swept_at = self._clock()
        self._quotas = {
            quota: shares for quota in list(self._quotas) if (shares := self._pop_shares(quota))
        }
        until = self._swept_at + 2 * SWEEP_SECONDS
        return partial(self._database.sweep, set(self._listeners), until)

    def _pop_shares(self, quota: str) -> dict[str, Share]:
        """Remove a quota, and return its shares that are in force. The clock may have gone back."""
        now, shares = self._clock(), self._quotas.pop(quota, {})
        return {who: share for who, share in shares.items() if share.starts <= now < share.ends}

    async def _keep_watching(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            with suppress(StoreError):  # The rooms themselves report a store that fails.
                for code in await self._ask(self._database.take_replaced) if self._serves else ():
                    if listener := self._listeners.get(code):
                        listener.on_notice(REPLACED)
                    elif await self.load(code) is None:
                        self._closed_codes.append(code)
