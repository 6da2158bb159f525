"""Loading and saving the parts that a kept table has beside its room."""

from collections.abc import Sequence

from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.model import PART_KINDS, PartKind, Room
from takkart.rooms.saved import read_room
from takkart.store.base import KEPT_SECONDS, Store, StoreError, Write

MAX_TRIES = 20


class KeptParts:
    """A process reads each version of a part once, so no move waits for one."""

    __slots__ = ("saved",)

    def __init__(self) -> None:
        self.saved: dict[str, bytes] = {}
        """Those that the store has, by name."""

    async def give_to(
        self, room: Room, version: int, store: Store, kinds: Sequence[PartKind] = PART_KINDS
    ) -> bool:
        """False if the room has changed since this version, and has to be loaded again."""
        if room.kept is None:
            return True
        names = [room.kept.part_name(kind) for kind in kinds]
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
        room.parts.update(parts)
        return True

    def add_to(self, write: Write, change: Change) -> None:
        room, write.erases = change.room, change.erases
        if room.kept is None:
            return
        write.deletes, write.seconds = False, KEPT_SECONDS
        if change.erases or change.finished_round:
            write.oldest_round = room.kept.oldest_round
            write.erases |= 0 < change.finished_round < room.kept.oldest_round
        if room.parts.keys() != self.saved.keys():
            new = {name: part for name, part in room.parts.items() if name not in self.saved}
            write.parts = change.parts | new | dict.fromkeys(self.saved.keys() - room.parts, b"")

    def note_saved(self, room: Room) -> None:
        if room.kept:
            self.saved = room.parts.copy()


async def load_room(store: Store, code: str, kinds: Sequence[PartKind]) -> Room:
    """For reading only, and with only these parts."""
    parts = KeptParts()
    for _ in range(MAX_TRIES):
        stored = await store.load(code)
        if stored is None:
            raise Refusal("room_not_found")
        room = read_room(stored.room)
        if await parts.give_to(room, stored.version, store, kinds):
            return room
    raise StoreError("other processes keep changing the room")
