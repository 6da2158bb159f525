"""What the tests of the stores wait for."""

import asyncio
import inspect
import uuid

from takkart.store.base import StoreError
from tests.support.process import PATIENCE

GAP = "gap"


async def eventually(condition):
    """Poll until `condition()` gives something true, through any outage, and return that."""
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                result = condition()
                if result := await result if inspect.isawaitable(result) else result:
                    return result
            except StoreError:
                pass
            await asyncio.sleep(0.02)


def new_code() -> str:
    return str(uuid.uuid4().int)


class Recorder:
    """A listener that keeps what it hears."""

    def __init__(self) -> None:
        self.heard = []

    def on_notice(self, notice: bytes) -> None:
        self.heard.append(notice)

    def on_gap(self) -> None:
        self.heard.append(GAP)

    async def hears(self, what) -> None:
        await eventually(lambda: what in self.heard)


class Clock:
    now = 1000.0

    def __call__(self) -> float:
        return self.now
