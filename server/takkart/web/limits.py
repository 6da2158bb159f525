"""What one address may do. The counts are in the store, so they hold across processes."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

from takkart.refusal import Refusal
from takkart.store.base import ANSWER_SECONDS, Store, StoreError

ROOMS_A_MINUTE = 30
WRONG_CODES_A_MINUTE = 30
REPLAYS_A_MINUTE = 60
SOCKETS = 200
# In one room. Each sends everybody there a state.
JOINS_A_MINUTE = 120
SEAT_REQUESTS_A_MINUTE = 10

GUESSES_AT_ONCE = 4
"""A guess is counted once it has proved wrong, so each process can pass the limit by this many."""
LEASE_SECONDS = 30.0
"""How long the sockets of a killed process are still counted."""

_MINUTE = 60.0
_WRONG = ("room_not_found", "bad_token")
_REPORTS_AT_ONCE = 100


class Limits:
    def __init__(self, store: Store, enabled: bool, lease: float = LEASE_SECONDS) -> None:
        self._store = store
        self._enabled = enabled
        self._gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._sockets = _SocketCounts(store, lease)

    async def new_room(self, address: str) -> None:
        """Count one more room, or refuse it."""
        if self._enabled and not await self._spend(f"rooms:{address}", 1, ROOMS_A_MINUTE):
            raise Refusal("rate_limited")

    async def replay(self, address: str) -> None:
        """Count one more round to step through, or refuse it."""
        if self._enabled and not await self._spend(f"replays:{address}", 1, REPLAYS_A_MINUTE):
            raise Refusal("rate_limited")

    async def join(self, address: str, code: str, asks_for_seat: bool) -> None:
        """Count one more arrival in a room, or refuse it."""
        kind, limit = (
            ("asks", SEAT_REQUESTS_A_MINUTE) if asks_for_seat else ("joins", JOINS_A_MINUTE)
        )
        if self._enabled and not await self._spend(f"{kind}:{code}:{address}", 1, limit):
            raise Refusal("rate_limited")

    def guess(self, address: str) -> AbstractAsyncContextManager[None]:
        """Goes around a look-up by someone with no valid token, and counts it if it is wrong."""
        return self._guess(address) if self._enabled else nullcontext()

    def socket(self, address: str) -> AbstractAsyncContextManager[None]:
        """Goes around a socket's whole life."""
        return _CountedSocket(self._sockets, address) if self._enabled else nullcontext()

    async def close(self) -> None:
        await self._sockets.close()

    @asynccontextmanager
    async def _guess(self, address: str) -> AsyncIterator[None]:
        quota = f"guesses:{address}"
        gate = self._gates.setdefault(address, asyncio.Semaphore(GUESSES_AT_ONCE))
        try:
            async with asyncio.timeout(2 * ANSWER_SECONDS):
                await gate.acquire()
        except TimeoutError:
            raise Refusal("rate_limited") from None
        try:
            if not await self._spend(quota, 0, WRONG_CODES_A_MINUTE):
                raise Refusal("rate_limited")
            yield
        except Refusal as refusal:
            if refusal.code in _WRONG:
                await self._spend(quota, 1, WRONG_CODES_A_MINUTE)
            raise
        finally:
            gate.release()

    async def _spend(self, quota: str, amount: int, limit: int) -> bool:
        """Whether any of the quota was left. Each use expires a minute after it was made."""
        return await self._store.hold(quota, secrets.token_hex(8), amount, limit, _MINUTE) < limit


class _SocketCounts:
    """This process's sockets by address: one share in the store for each, on a renewed lease."""

    def __init__(self, store: Store, lease: float) -> None:
        self._store = store
        self._lease = lease
        self._process = secrets.token_hex(8)
        self._open: dict[str, int] = {}
        self._unreported: set[str] = set()
        self._renewer: asyncio.Task[None] | None = None
        self._reporter: asyncio.Task[None] | None = None

    async def add(self, address: str) -> None:
        if self._renewer is None:
            self._renewer = asyncio.create_task(self._keep_renewing())
        mine = self._open[address] = self._open.get(address, 0) + 1
        try:
            if mine > SOCKETS or mine + await self._report(address) > SOCKETS:
                raise Refusal("too_many_sockets")
        except BaseException:
            self.remove(address)
            raise

    def remove(self, address: str) -> None:
        """Does not wait for the store, so a socket can end while that is down."""
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]
        self._report_soon([address])

    async def close(self) -> None:
        if self._reporter is not None:
            # What is not given back in this time expires with its lease.
            await asyncio.wait([self._reporter], timeout=0.5)
        tasks = [task for task in (self._renewer, self._reporter) if task and task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _report(self, address: str) -> int:
        mine = self._open.get(address, 0)
        return await self._store.hold(
            f"sockets:{address}", self._process, mine, SOCKETS, self._lease
        )

    def _report_soon(self, addresses: Iterable[str]) -> None:
        self._unreported.update(addresses)
        if self._unreported and (self._reporter is None or self._reporter.done()):
            self._reporter = asyncio.create_task(self._report_all())

    async def _report_all(self) -> None:
        # A few at a time, so that thousands of addresses do not delay the moves.
        while count := min(len(self._unreported), _REPORTS_AT_ONCE):
            with suppress(StoreError):  # The next renewal, or the lease's end, corrects it.
                await asyncio.gather(*(self._report(self._unreported.pop()) for _ in range(count)))

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(self._lease / 3)
            self._report_soon(self._open)


class _CountedSocket:
    """A class, because a generator would cost every idle socket more memory."""

    __slots__ = ("_address", "_counts")

    def __init__(self, counts: _SocketCounts, address: str) -> None:
        self._counts = counts
        self._address = address

    async def __aenter__(self) -> None:
        await self._counts.add(self._address)

    async def __aexit__(self, *_: object) -> None:
        self._counts.remove(self._address)
