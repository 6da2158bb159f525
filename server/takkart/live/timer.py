"""The clock, and the timer that makes a room act on its deadlines."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Protocol

TIMERS_A_TURN = 4
"""Of the event loop. Moves go between, however many rooms are due at the same moment."""
LATEST_SECONDS = 0.25


class Handle(Protocol):
    def cancel(self) -> None: ...


class WallClock:
    """The time of day and not a monotonic one, because machines compare their deadlines."""

    def __init__(self) -> None:
        self._due: deque[tuple[float, Callable[[], None]]] = deque()

    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> Handle:
        # The loop's timers count whole milliseconds, and one that fires early is wasted.
        wait = max(0, when - self.now()) + 0.001
        return asyncio.get_running_loop().call_later(wait, self._on_due, callback)

    def _on_due(self, callback: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        if not self._due:
            loop.call_soon(self._run_some)
        self._due.append((loop.time(), callback))

    def _run_some(self) -> None:
        loop, due, count = asyncio.get_running_loop(), self._due, 0
        while due and (count < TIMERS_A_TURN or due[0][0] < loop.time() - LATEST_SECONDS):
            due.popleft()[1]()
            count += 1
        if due:
            loop.call_soon(self._run_some)


class Timer:
    """Runs `callback` no later than asked, and never twice at once. It may also run it early."""

    def __init__(self, clock: WallClock, callback: Callable[[], Awaitable[None]]) -> None:
        self.clock = clock
        self.callback: Callable[[], Awaitable[None]] | None = callback
        self.handle: Handle | None = None
        self.set_for = 0.0
        self.task: asyncio.Task[None] | None = None
        self.is_pending = False

    def set(self, when: float) -> None:
        # Most moves make the deadline later. To keep the earlier handle is cheaper than a new one.
        if self.callback and (self.handle is None or when < self.set_for):
            self._cancel_handle()
            self.handle, self.set_for = self.clock.call_at(when, self._on_time), when

    def fire(self) -> None:
        self.is_pending = True
        if self.callback and self.task is None:
            self.task = asyncio.create_task(self._run())

    def stop(self) -> None:
        self.callback = None
        self._cancel_handle()
        if self.task:
            self.task.cancel()

    def _on_time(self) -> None:
        self._cancel_handle()
        self.fire()

    def _cancel_handle(self) -> None:
        if self.handle:
            self.handle.cancel()
            self.handle = None

    async def _run(self) -> None:
        try:
            while self.is_pending and self.callback:
                self.is_pending = False
                await self.callback()
        finally:
            self.task = None
