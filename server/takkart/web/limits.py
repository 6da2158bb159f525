"""What one address may do. The counts are in the store, so they hold across processes."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

from takkart.refusal import Refusal
from takkart.store.base import ANSWER_SECONDS, Store, StoreError
from takkart.web.budgets import Budget, Budgets
from takkart.web.visitors import log_limit

UNOPENED_ROOMS = Budget("unopened rooms", 30)
NEW_ROOMS = Budget("new rooms", 600, seconds=600)
NEW_KEPT_TABLES = Budget("new kept tables", 10, seconds=24 * 3600)
WRONG_CODES = Budget("wrong codes", 30)
LOST_ROOMS = Budget("lost rooms", 300)
"""Different rooms that a token was tried in, and did not fit."""
SOCKETS = 200
# In one room. Each sends everybody there a state.
JOINS_A_MINUTE = 120
SEAT_REQUESTS_A_MINUTE = 10

GUESSES_AT_ONCE = 4
"""A guess is counted once it has proved wrong, so each process can pass the limit by this many."""
LEASE_SECONDS = 30.0
"""How long the sockets of a killed process are still counted, unless one of them comes back."""

WRONG = ("room_not_found", "bad_token")
_REPORTS_AT_ONCE = 100

FindReplaced = Callable[[], Awaitable[str | None]]
"""Gives the process that holds the socket which a new one is to replace, if there is one."""


class Limits:
    def __init__(
        self, store: Store, enabled: bool, lease: float = LEASE_SECONDS, process: str = ""
    ) -> None:
        self.budgets = Budgets(store, enabled)
        self._enabled = enabled
        self._gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._sockets = _SocketCounts(store, lease, process or secrets.token_hex(8))

    async def new_room(self, address: str, token_hash: bytes = b"") -> None:
        """Count one more room, or refuse it. `token_hash` is its maker's."""
        await self.budgets.spend(UNOPENED_ROOMS, address, use=token_hash[:8].hex())
        await self.budgets.spend(NEW_ROOMS, address)

    async def first_socket(self, address: str, token_hash: bytes) -> None:
        """If this phone made its room, the room no longer counts as unopened."""
        with suppress(StoreError):
            await self.budgets.spent(UNOPENED_ROOMS, address, 0, use=token_hash[:8].hex())

    async def join(self, address: str, code: str, asks_for_seat: bool) -> None:
        """Count one more arrival in a room, or refuse it."""
        kind, limit = (
            ("asks", SEAT_REQUESTS_A_MINUTE) if asks_for_seat else ("joins", JOINS_A_MINUTE)
        )
        await self.budgets.spend(Budget(f"{kind}:{code}", limit), address)

    def guess(self, address: str) -> AbstractAsyncContextManager[None]:
        """Goes around a look-up by someone with no token, and counts it if it is wrong."""
        return self._guess(address) if self._enabled else nullcontext()

    async def wrong_token(self, address: str, code: str, room_exists: bool) -> None:
        """Returns if the caller may learn whether the room exists.

        A phone that wakes with a seat in an expired room is not guessing, and a whole school may
        do so at once. But past as many rooms as a guesser gets, all are said to be gone.
        """
        others = await self.budgets.spend(LOST_ROOMS, address, use=code)
        if others >= WRONG_CODES.limit:
            raise Refusal("room_not_found")
        await self.budgets.spend(WRONG_CODES, address, cost=int(room_exists))

    def socket(
        self, address: str, find_replaced: FindReplaced | None = None
    ) -> AbstractAsyncContextManager[None]:
        """Goes around a socket's whole life."""
        if not self._enabled:
            return nullcontext()
        return _CountedSocket(self._sockets, address, find_replaced)

    async def close(self) -> None:
        await self._sockets.close()

    @asynccontextmanager
    async def _guess(self, address: str) -> AsyncIterator[None]:
        gate = self._gates.setdefault(address, asyncio.Semaphore(GUESSES_AT_ONCE))
        try:
            async with asyncio.timeout(2 * ANSWER_SECONDS):
                await gate.acquire()
        except TimeoutError:
            raise Refusal("rate_limited") from None
        try:
            await self.budgets.spend(WRONG_CODES, address, cost=0)
            yield
        except Refusal as refusal:
            if refusal.code in WRONG:
                await self.budgets.spent(WRONG_CODES, address, cost=1)
            raise
        finally:
            gate.release()


class _SocketCounts:
    """This process's sockets by address: one share in the store for each, on a renewed lease."""

    def __init__(self, store: Store, lease: float, process: str) -> None:
        self._store = store
        self._lease = lease
        self._process = process
        self._open: dict[str, int] = {}
        self._unreported: set[str] = set()
        self._renewer: asyncio.Task[None] | None = None
        self._reporter: asyncio.Task[None] | None = None

    async def add(self, address: str, find_replaced: FindReplaced | None) -> None:
        if self._renewer is None:
            self._renewer = asyncio.create_task(self._keep_renewing())
        mine = self._open[address] = self._open.get(address, 0) + 1
        try:
            if await self._is_within_limit(address, mine):
                return
            if (
                find_replaced is None
                or mine > 2 * SOCKETS
                or not await self._replaces(address, find_replaced)
            ):
                log_limit("sockets", address)
                raise Refusal("too_many_sockets")
        except BaseException:
            self.remove(address)
            raise

    async def _is_within_limit(self, address: str, mine: int) -> bool:
        return mine <= SOCKETS and mine + await self._report(address) <= SOCKETS

    async def _replaces(self, address: str, find_replaced: FindReplaced) -> bool:
        """A phone that comes back is let in, since its old socket is counted still."""
        process = await find_replaced()
        if process not in (None, self._process):
            # That process may be dead. If it is not, it reports again as the old socket closes.
            await self._store.hold(f"sockets:{address}", str(process), 0, SOCKETS, self._lease)
        return process is not None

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

    __slots__ = ("_address", "_counts", "_find_replaced")

    def __init__(
        self, counts: _SocketCounts, address: str, find_replaced: FindReplaced | None
    ) -> None:
        self._find_replaced = find_replaced
        self._counts = counts
        self._address = address

    async def __aenter__(self) -> None:
        await self._counts.add(self._address, self._find_replaced)

    async def __aexit__(self, *_: object) -> None:
        self._counts.remove(self._address)
