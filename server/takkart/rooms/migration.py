"""Rooms that an earlier release saved. Nothing outside this module knows of earlier formats.

Format 1 is a room that is not kept, and format 2 a kept table.
"""

from typing import Any

import msgspec

from takkart.engine.options import TARGET
from takkart.protocol.values import AVATARS, WORDS
from takkart.rooms.kept import standings
from takkart.rooms.people.avatars import avatar_named
from takkart.rooms.people.requests import REQUEST_SECONDS
from takkart.rooms.state import roster
from takkart.rooms.state.model import FORMAT, PART_KINDS, Room, Roster
from takkart.rooms.state.players import arrival_of

Saved = dict[str, Any]


_NEW_NAMES = {
    "caretaker": "owner_is_temporary",
    "pics": "avatars",
    "shown": "moments_end",
    "paused_at": "stopped_at",
    "due": "next_deadline",
    "chat_debt": "chat_full_at",
    "busy": "changes_full_at",
    "secrets": "unseen_events",
}


def upgrade_bytes(saved: bytes) -> bytes:
    """In today's shape. The format's number stays until `upgrade_room` and `upgrade_parts`."""
    room: Saved = msgspec.msgpack.decode(saved)
    _rename(room)
    players, phones = room.get("players", {}), room.get("phones", {})
    if not room.get("owner"):
        _give_owner(room)
    for phone_id, phone in phones.items():
        _upgrade_phone(phone_id, phone, [p for p in players.values() if p.get("phone") == phone_id])
    if room.get("kept"):
        title, *rest = room["kept"]
        room["digests"] = dict(zip(PART_KINDS, rest, strict=False))
        room["kept"] = [title, *rest[3:5]]
    # The fields were not in groups. Each group takes its own from all of them.
    play = [room.pop("state", None), room.get("step", 0), room.get("moves", 0), room.get("log", [])]
    return msgspec.msgpack.encode(
        room | {"people": room, "match": room, "clocks": room, "play": play}
    )


def _rename(saved: Saved) -> None:
    saved |= {new: saved[old] for old, new in _NEW_NAMES.items() if old in saved}


def upgrade_room(room: Room) -> None:
    if len(room.match.avatars) < len(room.match.seats) or not all(
        p.avatar for p in room.people.players.values()
    ):
        _give_avatars(room)
    if not room.kept:
        room.format = FORMAT
        # The match whose results are on show counts if the room is kept later.
        standings.count_match(room, room.clocks.asked_at)


def upgrade_parts(room: Room) -> None:
    """For a kept table, once its roster has been loaded."""
    saved: Saved = msgspec.msgpack.decode(room.part("roster"))
    for away in saved["away"]:
        _upgrade_phone(away["id"], away["phone"], away["people"])
    room.format, room.roster = FORMAT, msgspec.convert(saved, Roster)
    roster.save(room)
    if room.people.owner not in roster.phones(room):  # It could be given to a removed member.
        room.people.owner = None


def _give_owner(room: Saved) -> None:
    """The first rooms had no owner, and saved neither who came when nor where a match began."""
    if room.get("kept"):
        return
    room["owner"] = room.get("host")
    for phone_id, phone in room.get("phones", {}).items():
        phone["nth"], phone["at"] = arrival_of(phone_id), room.get("arrivals", 0)
    if room.get("state") and not TARGET.of(room["options"]):
        room["earlier_rounds"] = room["round"] - 1


def _upgrade_phone(phone_id: str, phone: Saved, people: list[Saved]) -> None:
    for saved in (phone, *people):
        _rename(saved)
    [holder] = [person for person in people if person["id"] == phone_id]
    holder["transfer"] = phone.get("transfer")
    if not any(p.get("dealt") or p.get("absent") or not p.get("watch") for p in people):
        phone["nth"] = 0
    if holder.get("wants") and not phone.get("request"):
        word = WORDS[arrival_of(phone_id) % len(WORDS)]
        phone["request"] = [word, phone["away_since"] + REQUEST_SECONDS, b""]


def _give_avatars(room: Room) -> None:
    """The first rooms had none. Their page drew the animal that a name means."""
    people, match = room.people, room.match
    names = dict(zip(match.seats, match.names, strict=False))
    names |= {who: player.name for who, player in people.players.items()}
    spectators = {who for who, p in people.players.items() if p.watch and who not in match.seats}
    at_table = [who for who in names if who not in spectators]
    given = {who: avatar_named(names[who]) or AVATARS[-1] for who in spectators}
    free = list(AVATARS)
    # First those whose name means an animal, so that nobody else is given theirs.
    for who in at_table:
        if (avatar := avatar_named(names[who])) and avatar in free:
            given[who] = avatar
            free.remove(avatar)
    for who in at_table:
        given[who] = given.get(who) or free.pop(0)
    match.avatars = [given[who] for who in match.seats]
    for who, player in people.players.items():
        player.avatar = given[who]
