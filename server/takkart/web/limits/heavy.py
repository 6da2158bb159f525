"""Work that takes longer than a move may wait, such as replaying a round."""

import asyncio
import time
from collections.abc import Generator
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request

from takkart.refusal import Refusal
from takkart.web.limits.address import address_of
from takkart.web.limits.budgets import Budget, Budgets
from takkart.web.limits.lanes import Lane

T = TypeVar("T")

SLICE_SECONDS = 0.001
AT_ONCE = 4
"""In the process, which bounds the memory. Each address has one of them at most."""
WAIT_SECONDS = 60
"""Seconds that a review or `…/steps` may wait to begin. An address has one made at a time."""
_SLICES_A_CHECK = 50


class Heavy:
    def __init__(self, budgets: Budgets) -> None:
        self._budgets = budgets
        self._lane = Lane()
        """Shared by all addresses, and kept with the limits off, so that tables get their time."""
        self._places = asyncio.Semaphore(AT_ONCE)
        self._busy: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, request: Request, budget: Budget, cost: int, work: Generator[object, None, T]
    ) -> T:
        """`work` yields after every small step, and returns its result. It is not begun if the
        address has spent its budget, and is dropped if the client goes.
        """
        address = address_of(request.scope)
        await self._budgets.spend(budget, address, cost)
        own = self._busy.setdefault(address, asyncio.Lock())
        try:
            async with asyncio.timeout(WAIT_SECONDS) as waiting, own, self._places:
                waiting.reschedule(None)
                return await self._in_slices(request, work)
        except TimeoutError:
            raise Refusal("rate_limited") from None

    async def _in_slices(self, request: Request, work: Generator[object, None, T]) -> T:
        lane = self._lane
        while not await request.is_disconnected():
            for _ in range(_SLICES_A_CHECK):
                await asyncio.sleep(0)
                await lane.wait_if_busy()
                began, end_of_slice = lane.begin(), time.perf_counter() + SLICE_SECONDS
                try:
                    next(work)
                    while time.perf_counter() < end_of_slice:
                        next(work)
                except StopIteration as end:
                    result: T = end.value
                    return result
                finally:
                    lane.charge(began)
        raise ClientDisconnect
