"""A process's copy of one saved room, and the version check that keeps it honest."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from takkart import metrics
from takkart.engine.events import Event, GameEvent
from takkart.refusal import Refusal
from takkart.rooms.change import Change, Venue
from takkart.rooms.deadlines import settle
from takkart.rooms.events import RoomEvent
from takkart.rooms.model import Room, read_room, write_room
from takkart.store.base import Store, StoreError, Write

MOST_TRIES = 50

Step = Callable[[Change], bool]
"""Changes the room, and says whether there is anything to save."""
OnNews = Callable[[Change], None]
"""Called for changes that were made elsewhere, or whose save went unanswered."""


class Notice(Struct, array_like=True):
    """A saved change, as other processes hear of it."""

    process: str
    version: int
    room: bytes
    events: list[GameEvent | RoomEvent]
    quiet: bool


class RoomCopy:
    """Its user holds a lock: between a change and its save, the copy is ahead of the store."""

    def __init__(self, code: str, store: Store, venue: Venue, now: Callable[[], float]) -> None:
        self.code, self.store, self.venue, self.now = code, store, venue, now
        self.room: Room | None = None
        """None whenever it may differ from what is saved."""
        self.version = 0
        self.highest_version = self.highest_step = 0
        self.notices: list[bytes] = []
        self.has_gap = False
        self.unanswered: tuple[bytes, list[Event]] = (b"", [])
        """The last save that got no answer, whose events are news if it turns out to be there."""

    async def commit(self, step: Step, on_news: OnNews) -> Change:
        """Whoever loses a race for the room judges the step again, on the winner's room."""
        try:
            for _ in range(MOST_TRIES):
                may_lag = self.room is not None and self.store.shared
                change = Change(await self.current(on_news), self.now(), self.venue)
                others = self.store.shared and change.room.processes() - {self.venue.process}
                try:
                    changed = step(change)
                except Refusal:
                    if not may_lag:
                        raise
                    # The sender may know of a change that has not reached this process yet.
                    self.room = None
                    continue
                if self.version < self.highest_version:
                    changed, change.quiet, change.routine = True, False, False
                if not changed or await self.save(change, notify=bool(others)):
                    return change
                metrics.CONFLICTS.inc()
            raise StoreError("other processes keep changing the room")
        except Refusal:
            raise
        except BaseException:
            self.room = None
            raise

    async def current(self, on_news: OnNews) -> Room:
        events: list[Event] = []
        if self.room is None or self.has_gap:
            self.room, self.has_gap = None, False
            saved = await self.store.load(self.code)
            if saved is None:
                raise Refusal("room_not_found")
            self.room, self.version = read_room(saved.room), saved.version
            if saved.room == self.unanswered[0]:
                events = self.unanswered[1]
            if self.version < self.highest_version:
                # The store has lost writes. The next save goes past all that players have seen.
                self.room.step = max(self.room.step, self.highest_step) + 1
        while self.notices:
            self.hear(msgspec.msgpack.decode(self.notices.pop(0), type=Notice), on_news)
        if self.version > self.highest_version:
            self.mark(self.room)
            on_news(Change(self.room, self.now(), self.venue, events))
        return self.room

    def hear(self, notice: Notice, on_news: OnNews) -> None:
        if notice.version > self.version:
            self.room = None
            self.room, self.version = read_room(notice.room), notice.version
        if self.room is None or self.version < self.highest_version:
            return
        if notice.process != self.venue.process or notice.version > self.highest_version:
            follows_a_gap = notice.version > self.highest_version + 1
            if notice.version == self.version:
                self.mark(self.room)
            # A load may have overtaken this notice, but only the notice has the events.
            if follows_a_gap or not notice.quiet:
                on_news(Change(self.room, self.now(), self.venue, list(notice.events)))

    async def save(self, change: Change, notify: bool) -> bool:
        room = change.room
        settle(change)
        version, saved = max(self.version, self.highest_version) + 1, write_room(room)
        write = Write(self.code, self.version, version, saved, change.journal, change.closes_round)
        write.deletes = not room.phones
        if notify:
            notice = (self.venue.process, version, saved, change.events, change.quiet)
            write.notice = msgspec.msgpack.encode(notice)
        try:
            change.saved = await self.store.save(write)
        except StoreError:
            self.unanswered = (saved, change.events)
            raise
        if change.saved:
            self.version = version
            self.mark(room)
            metrics.MOVES.inc(change.moves)
        else:
            self.room = None
        return change.saved

    def mark(self, room: Room) -> None:
        self.highest_version, self.highest_step = self.version, room.step
