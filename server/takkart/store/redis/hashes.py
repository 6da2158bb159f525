"""A room's key in Redis, and its hash as a whole. `save.lua` describes the fields."""

import re
import time
from collections.abc import Mapping

from takkart.store.base import ROOM_SECONDS, WholeRoom

_ROOM_KEY = re.compile(rb"takkart:room:\{([\w-]+)\}")


def room_key(code: str) -> bytes:
    return f"takkart:room:{{{code}}}".encode()


def code_in(key: bytes) -> str | None:
    match = _ROOM_KEY.fullmatch(key)
    return match[1].decode() if match else None


def whole_room_from(code: str, fields: Mapping[bytes, bytes], expires: float | None) -> WholeRoom:
    """A hash that something else has overwritten gives an empty room, at version 0."""
    expires = time.time() + ROOM_SECONDS if expires is None else expires
    if not fields.get(b"version", b"").isdigit():
        return WholeRoom(code, 0, expires, b"")
    room = WholeRoom(code, int(fields[b"version"]), expires, fields.get(b"room", b""))
    room.journal = b"".join(fields[n] for n in sorted(filter(bytes.isdigit, fields), key=int))
    for field, value in fields.items():
        kind, _, name = field.partition(b":")
        if kind == b"round" and name.isdigit():
            room.rounds[int(name)] = value
        elif kind == b"part":
            room.parts[name.decode(errors="replace")] = value
    return room


def fields_of(room: WholeRoom) -> dict[str, bytes | int]:
    fields: dict[str, bytes | int] = {"version": room.version, "room": room.room}
    if room.journal:
        fields |= {"entries": 1, "1": room.journal}
    fields |= {f"round:{number}": journal for number, journal in room.rounds.items()}
    return fields | {f"part:{name}": value for name, value in room.parts.items()}
