"""Calls on another thread that get done even while the event loop is never idle.

A thread needs Python's global lock again after each SQL statement. A busy event loop drops the
lock at every turn and takes it back before the thread has woken. Python counts that as a chance
given, so it forces no switch, and a commit of a millisecond can take seconds.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, wait
from typing import TypeVar

T = TypeVar("T")

LATE_SECONDS = 0.005
PAUSE_SECONDS = 0.001


async def run_in(thread: Executor, call: Callable[..., T], *arguments: object) -> T:
    """For as long as the call is late, the event loop makes short pauses for it."""
    loop, work = asyncio.get_running_loop(), thread.submit(call, *arguments)
    timer: asyncio.TimerHandle

    def pause() -> None:
        nonlocal timer
        wait([work], PAUSE_SECONDS)
        timer = loop.call_later(LATE_SECONDS, pause)

    timer = loop.call_later(LATE_SECONDS, pause)
    try:
        return await asyncio.wrap_future(work)
    finally:
        timer.cancel()
