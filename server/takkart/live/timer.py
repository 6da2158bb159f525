"""Waking a room at the right time."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class WallClock:
    """The time of day and not a monotonic one, because machines compare their deadlines."""

    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        # The loop's timers count whole milliseconds, and one that rings early is wasted.
        return asyncio.get_running_loop().call_later(max(0, when - self.now()) + 0.001, callback)


class Alarm:
    """Runs `wake` no later than asked, and never twice at once. It may also run it for nothing."""

    def __init__(self, clock: WallClock, wake: Callable[[], Awaitable[None]]) -> None:
        self.clock = clock
        self.wake: Callable[[], Awaitable[None]] | None = wake
        self.timer: Timer | None = None
        self.set_for = 0.0
        self.task: asyncio.Task[None] | None = None
        self.has_rung = False

    def set(self, when: float) -> None:
        # Most moves put the deadline off. Leaving the earlier timer costs less than a new one.
        if self.wake and (self.timer is None or when < self.set_for):
            self._cancel_timer()
            self.timer, self.set_for = self.clock.call_at(when, self._on_time), when

    def ring(self) -> None:
        self.has_rung = True
        if self.wake and self.task is None:
            self.task = asyncio.create_task(self._run())

    def stop(self) -> None:
        self.wake = None
        self._cancel_timer()
        if self.task:
            self.task.cancel()

    def _on_time(self) -> None:
        self.timer = None
        self.ring()

    def _cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None

    async def _run(self) -> None:
        try:
            while self.has_rung and self.wake:
                self.has_rung = False
                await self.wake()
        finally:
            self.task = None
