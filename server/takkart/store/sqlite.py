"""The embedded store, for one process with nothing installed."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from takkart.store.base import Listener, Saved, StoreError, Write
from takkart.store.batches import Batches
from takkart.store.database import Database

SWEEP_SECONDS = 60.0

T = TypeVar("T")
log = logging.getLogger(__name__)


class SqliteStore:
    """Rooms are on the disk. Listeners and quotas are in memory, since nobody shares them."""

    shared = False

    def __init__(
        self, database: Database, thread: ThreadPoolExecutor, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._thread = thread
        self._clock = clock
        self._in_thread = partial(asyncio.get_running_loop().run_in_executor, thread)
        self._batches: Batches[Callable[[], object]] = Batches(
            "SQLite", partial(self._in_thread, database.commit)
        )
        self._listeners: dict[str, Listener] = {}
        self._quotas: dict[str, dict[str, tuple[int, float]]] = {}
        self._sweeper = asyncio.create_task(self._keep_sweeping())

    @classmethod
    async def open(cls, folder: Path, clock: Callable[[], float] = time.time) -> Self:
        thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        try:
            database = await asyncio.wrap_future(thread.submit(Database, folder, clock))
        except StoreError:
            thread.shutdown()
            raise
        return cls(database, thread, clock)

    async def load(self, code: str) -> Saved | None:
        return await self._ask(partial(self._database.load, code))

    async def save(self, write: Write) -> bool:
        saved = await self._ask(partial(self._database.save, write))
        if saved and write.notice is not None and write.code in self._listeners:
            self._listeners[write.code].on_notice(write.notice)
        return saved

    async def journal(self, code: str, round_number: int) -> str | None:
        return await self._ask(partial(self._database.journal, code, round_number))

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
        others = sum(share for share, _ in shares.values())
        if (share := min(amount, limit - others)) > 0:
            shares[holder] = (share, self._clock() + seconds)
        if shares:
            self._quotas[quota] = shares
        return others

    async def ping(self) -> None:
        await self.load("")

    async def sweep(self) -> None:
        """Free the space of the rooms and shares that have expired."""
        self._quotas = {
            quota: shares for quota in list(self._quotas) if (shares := self._pop_shares(quota))
        }
        await self._ask(self._database.sweep)

    async def close(self) -> None:
        if not self._sweeper.cancel():
            return
        await asyncio.wait([self._sweeper])
        await self._batches.close()
        await self._in_thread(self._database.close)
        self._thread.shutdown()

    def _ask(self, job: Callable[[], T]) -> asyncio.Future[T]:
        return self._batches.submit(job)

    def _pop_shares(self, quota: str) -> dict[str, tuple[int, float]]:
        """Remove a quota, and return those of its shares that have not expired."""
        now = self._clock()
        return {who: held for who, held in self._quotas.pop(quota, {}).items() if held[1] > now}

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                await self.sweep()
            except StoreError as error:
                log.warning("Expired rooms were not swept: %s", error)
