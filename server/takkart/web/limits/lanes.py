"""Limits work by what it costs: whatever an address asks for is timed, and past its share it waits.

So no route or command, however expensive, needs a limit of its own to keep other tables moving.
It only has to await often: a step between two awaits is never interrupted.
"""

import asyncio
import sys
import time
import types
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Generator
from typing import Any, TypeVar

T = TypeVar("T")

SHARE = 0.25
"""Share of a process's time for its requests, and again for its commands. More waits its turn."""
BURST_SECONDS = 0.002
"""Work that may be done at once, with no rest."""
STEP_SECONDS = 0.00003
"""Added to every step, for the system calls around it."""
LONGEST_STEP_SECONDS = 0.02
"""Beyond this it was a garbage collection or a first use, which is not the address's fault."""

# Time in which another program had the processor is no cost. Windows counts that too coarsely.
_work_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


class Lane:
    """A queue of work. It goes one piece for each turn of the event loop, with rests between."""

    __slots__ = ("_clock", "_rested_at", "_waiting", "begin")

    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        self._clock = clock or time.perf_counter
        self.begin = clock or _work_clock
        self._rested_at = 0.0
        self._waiting: deque[Callable[[], object]] | None = None

    def is_free(self) -> bool:
        return self._waiting is None and self._rest_needed() <= 0

    def charge(self, began: float) -> None:
        """Count the work that was done since `begin`."""
        cost = min(self.begin() - began, LONGEST_STEP_SECONDS) + STEP_SECONDS
        self._rested_at = max(self._rested_at, self._clock() - cost) + cost / SHARE

    def queue(self, work: Callable[[], object]) -> None:
        if self._waiting is None:
            self._waiting = deque()
            asyncio.get_running_loop().call_soon(self._release, self._waiting)
        self._waiting.append(work)

    def turn(self) -> Awaitable[None]:
        """Done when all that waits here has gone, and the lane has rested."""
        turn = asyncio.get_running_loop().create_future()
        self.queue(lambda: None if turn.done() else turn.set_result(None))
        return turn

    async def wait_if_busy(self) -> None:
        if not self.is_free():
            await self.turn()

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for a turn, and time every step. `asyncio.sleep(0)` in it waits for another turn."""
        try:
            await self.wait_if_busy()
            return await self._timed(work)
        finally:
            work.close()

    @types.coroutine
    def _timed(self, work: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
        error: BaseException | None = None
        while True:
            began = self.begin()
            try:
                awaited = work.send(None) if error is None else work.throw(error)
            except StopIteration as end:
                result: T = end.value
                return result
            finally:
                error = None  # Or its traceback and this frame would be a cycle.
                self.charge(began)
            try:
                if awaited is None and not self.is_free():
                    yield from self.turn().__await__()
                else:
                    yield awaited
            except BaseException as thrown:
                error = thrown

    def _rest_needed(self) -> float:
        return self._rested_at - BURST_SECONDS / SHARE - self._clock()

    def _release(self, waiting: deque[Callable[[], object]]) -> None:
        loop = asyncio.get_running_loop()
        if not waiting:
            self._waiting = None
        elif (rest := self._rest_needed()) > 0:
            loop.call_later(rest + 0.001, self._release, waiting)  # Timers count milliseconds.
        else:
            try:
                waiting.popleft()()
            finally:  # After a task that this wakes, so that its step has been charged.
                loop.call_soon(self._release, waiting)


class OpenLane(Lane):
    """For work that has no limit."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(clock=float)  # To read the real one is a system call.

    def is_free(self) -> bool:
        return True

    def charge(self, began: float) -> None:
        pass

    def run(self, work: Coroutine[Any, Any, T]) -> Coroutine[Any, Any, T]:
        return work
