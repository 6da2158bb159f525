"""What a store must do. It keeps bytes and versions, and knows nothing of the game."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

ROOM_SECONDS = 24 * 60 * 60
ROUNDS_KEPT = 20
ANSWER_SECONDS = 3.0


class StoreError(Exception):
    """The store did not answer. A save that raised this may or may not have happened."""


class Saved(Struct):
    """A room as the store holds it."""

    version: int
    room: bytes


class Write(Struct):
    """One change to a room, saved whole or not at all."""

    code: str
    expected: int
    """The version that this change was made on; 0 for a room that must not exist yet."""
    version: int
    """Higher than `expected`."""
    room: bytes
    journal: str = ""
    """Text to add to the journal of the round in play."""
    finished_round: int = 0
    """Files the journal, `journal` included, under this round number, and begins an empty one."""
    notice: bytes | None = None
    """Published to the room's listeners, when another process has to know of the change."""
    deletes: bool = False
    """Removes the room and its rounds instead, with the same version check and notice."""


class Listener(Protocol):
    """Is told of one room's changes. Both methods are called on the loop and must not block."""

    def on_notice(self, notice: bytes) -> None:
        """A write was published, perhaps by this very process."""

    def on_gap(self) -> None:
        """Notices may have been lost, so the room has to be loaded again.

        While a subscription is broken this comes about once a second, and once more after that.
        """


class Store(Protocol):
    """Every coroutine here answers or raises `StoreError` within a few seconds."""

    shared: bool
    """Whether other processes may be serving the same rooms."""

    async def load(self, code: str) -> Saved | None:
        """The room, or None if there is none or it has expired."""

    async def save(self, write: Write) -> bool:
        """Apply the write and renew the room's life; False if its version is not the expected."""

    async def journal(self, code: str, round_number: int) -> str | None:
        """The journal of one of the room's last `ROUNDS_KEPT` finished rounds."""

    async def taken(self, codes: Sequence[str]) -> int:
        """How many of these codes name a room."""

    async def listen(self, code: str, listener: Listener) -> None:
        """Once this returns, the listener gets every later notice, or else `on_gap`."""

    async def unlisten(self, code: str, listener: Listener) -> None:
        """Stop this listener, but not one that has replaced it. Never raises."""

    async def hold(self, quota: str, holder: str, amount: int, limit: int, seconds: float) -> int:
        """Set a holder's share of a quota for a while, and return what the others hold.

        The share is cut to what the others leave of `limit`, and 0 gives it back.
        """

    async def ping(self) -> None:
        """Return only if the store can be reached."""

    async def close(self) -> None:
        """Let go of every connection, thread and task."""
