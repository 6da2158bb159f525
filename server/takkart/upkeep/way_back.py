"""A way back for somebody whom no member is left to let in."""

import time

from msgspec.structs import replace

from takkart.refusal import Refusal
from takkart.rooms.phones import transfers
from takkart.rooms.saved import read_room_with
from takkart.rooms.state import roster
from takkart.rooms.state.codes import hash_token
from takkart.rooms.state.kinds import DAY
from takkart.rooms.state.players import PendingTransfer, Player
from takkart.rooms.state.text import read_name
from takkart.store.base import Store, StoreError
from takkart.upkeep.salvage import holding

_MAX_TRIES = 20


async def offer_place(store: Store, code: str, name: str, secret: str) -> Player:
    """For a day, `secret` is a transfer that gives the place of the person of this name."""
    for _ in range(_MAX_TRIES):  # People may be playing in it.
        stored = await store.whole_room(code)
        if stored is None:
            raise Refusal("room_not_found")
        room = read_room_with(stored.room, stored.parts)
        person = roster.named(room, read_name(name))
        if person is None:
            names = ", ".join(member.name for member in roster.members(room))
            raise Refusal("player_not_found", f"Nobody there has that name. Its people: {names}")
        transfers.offer_place(room, person, PendingTransfer(hash_token(secret), time.time() + DAY))
        changed = replace(holding(stored, room), version=stored.version + 1)
        if await store.replace(code, changed, stored.version):
            return person
    raise StoreError(f"Room {code} keeps changing; run this again")
