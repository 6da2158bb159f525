"""Loading and saving the parts beside a room: its matches, and a kept table's members."""

from collections.abc import Sequence

from takkart.refusal import Refusal
from takkart.rooms.saved import add_parts, missing_parts, read_room
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import PART_KINDS, PartKind, Room
from takkart.store.base import Store, StoreError

MAX_TRIES = 20


class Parts:
    """A process reads each version of a part once, so no move waits for one."""

    __slots__ = ("saved",)

    def __init__(self) -> None:
        self.saved: dict[str, bytes] = {}
        """Those that the store has, by name."""

    async def give_to(
        self, room: Room, version: int, store: Store, kinds: Sequence[PartKind] = PART_KINDS
    ) -> bool:
        """False if the room has changed since this version, and has to be loaded again."""
        names = [name for name in missing_parts(room) if name.startswith(tuple(kinds))]
        parts = {name: self.saved[name] for name in names if name in self.saved}
        if new := [name for name in names if name not in parts]:
            found = zip(new, await store.read_parts(room.code, new), strict=True)
            parts |= {name: part for name, part in found if part}
        if len(parts) < len(names):
            stored = await store.load(room.code)
            if stored and stored.version == version:
                raise Refusal("room_unreadable", "its members or standings are missing")
            return False
        self.saved = parts
        add_parts(room, parts)
        return True

    def to_write(self, change: Change) -> dict[str, bytes]:
        """With the history's. An empty one is removed."""
        parts = change.room.parts
        if parts == self.saved:
            return change.parts
        new = {name: part for name, part in parts.items() if name not in self.saved}
        return change.parts | new | dict.fromkeys(self.saved.keys() - parts, b"")

    def note_saved(self, room: Room) -> None:
        if room.parts != self.saved:
            self.saved = room.parts.copy()


async def load_room(store: Store, code: str, kinds: Sequence[PartKind]) -> Room:
    """For reading only, and with only these parts."""
    parts = Parts()
    for _ in range(MAX_TRIES):
        stored = await store.load(code)
        if stored is None:
            raise Refusal("room_not_found")
        room = read_room(stored.room)
        if await parts.give_to(room, stored.version, store, kinds):
            return room
    raise StoreError("other processes keep changing the room")
