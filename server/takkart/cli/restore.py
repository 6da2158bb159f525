"""`takkart restore`. It reads the whole file once before it changes anything."""

import asyncio
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from takkart.cli.progress import with_progress
from takkart.cli.restore_input import plain_file, rooms_in
from takkart.cli.store_access import count_rooms, in_groups, on_store, owners_settings
from takkart.cli.terminal import stop, write
from takkart.refusal import Refusal
from takkart.rooms.model import Room
from takkart.rooms.saved import read_room, read_room_with, write_room
from takkart.settings import Settings
from takkart.store.backup_file import BadBackup
from takkart.store.base import KEPT_SECONDS, ROOM_SECONDS, Store, StoreError, WholeRoom

Outcome = Literal["restored", "same", "newer"]

_MAX_TRIES = 20
_CODES_NAMED = 10
_CLOCK_SLACK_SECONDS = 2


def restore_from(env_file: Path | None, file: str, overwrite: bool) -> None:
    settings, source = owners_settings(env_file), "standard input" if file == "-" else file
    outcomes: dict[Outcome, list[str]] = {"restored": [], "same": [], "newer": []}

    async def put_all(store: Store) -> None:
        for group in in_groups(with_progress(rooms_in(path, settings), "Restoring", total)):
            results = await asyncio.gather(*(put_back(store, room, overwrite) for room in group))
            for room, outcome in zip(group, results, strict=True):
                outcomes[outcome].append(room.code)

    try:
        with plain_file(file) as path:
            total = sum(1 for _ in with_progress(rooms_in(path, settings), "Checking"))
            on_store(settings, "write", put_all)
    except BadBackup as error:
        stop(2, f"{source} cannot be restored, and nothing was changed: {error}")
    except OSError as error:
        stop(2, f"cannot read {source}: {error.strerror}")
    write(sys.stdout, _report(outcomes, settings))


async def put_back(store: Store, room: WholeRoom, overwrite: bool) -> Outcome:
    if room.expires <= time.time():
        life = KEPT_SECONDS if read_room(room.room).kept else ROOM_SECONDS
        room = replace(room, expires=time.time() + life)
    for _ in range(_MAX_TRIES):  # People may be playing in it.
        there = await store.whole_room(room.code)
        if there is None:
            is_done = await store.replace(room.code, room, 0)
        elif replace(there, version=room.version, expires=room.expires) == room:
            return "same"
        elif _is_earlier(there, room):
            is_done = await store.replace(room.code, room, there.version)
        elif overwrite:
            is_done = await store.replace(
                room.code, _numbered_after(there, room), there.version or None
            )
        else:
            return "newer"
        if is_done:
            return "restored"
    raise StoreError(f"Room {room.code} keeps changing; run this again")


def _is_earlier(there: WholeRoom, room: WholeRoom) -> bool:
    """Whether the store has this very room, as it was before the backup."""
    if there.version >= room.version or there.expires > room.expires + _CLOCK_SLACK_SECONDS:
        return False
    return not _tokens(there).isdisjoint(_tokens(room))


def _numbered_after(there: WholeRoom, room: WholeRoom) -> WholeRoom:
    """Players have seen the version and the step that are there, and neither may come again."""
    old, stored = read_room(room.room), _read(there)
    if stored:
        old.step = max(old.step, stored.step) + 1
        # The sockets that are open now stay open.
        for phone in stored.phones.values():
            if (phone_id := old.phone_with(phone.token_hash)) is not None:
                same = old.phones[phone_id]
                same.socket_number, same.process = phone.socket_number, phone.process
    return replace(room, version=max(room.version, there.version) + 1, room=write_room(old))


def _read(stored: WholeRoom) -> Room | None:
    try:
        return read_room_with(stored.room, stored.parts)
    except Refusal:
        return None


def _tokens(stored: WholeRoom) -> set[bytes]:
    room = _read(stored)
    phones = [*room.phones.values(), *(away.phone for away in room.away())] if room else []
    return {phone.token_hash for phone in phones if phone.token_hash}


def _report(outcomes: dict[Outcome, list[str]], settings: Settings) -> Iterator[str]:
    yield f"Restored {count_rooms(len(outcomes['restored']))} to {settings.store_name}."
    if same := outcomes["same"]:
        yield f"Already there: {count_rooms(len(same))}."
    if newer := outcomes["newer"]:
        codes = ", ".join(newer[:_CODES_NAMED]) + (", ..." if len(newer) > _CODES_NAMED else "")
        yield f"Left alone, because the store has a newer one: {count_rooms(len(newer))} ({codes})."
        yield "Add --overwrite to replace those too."
