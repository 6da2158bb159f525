"""`takkart restore`. It reads the whole file once before it changes anything."""

import asyncio
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from takkart.cli.progress import with_progress
from takkart.cli.restore_input import read_twice
from takkart.cli.salvage import holding, salvage
from takkart.cli.store_access import ROOMS_AT_ONCE, count_rooms, on_store, owners_settings
from takkart.cli.terminal import stop, warn, write
from takkart.refusal import Refusal
from takkart.rooms.model import Room
from takkart.rooms.saved import read_room_with
from takkart.settings import Settings
from takkart.store.backup_file import NEWER, BadBackup, Entry, read_backup
from takkart.store.base import KEPT_SECONDS, Store, StoreError, WholeRoom

Outcome = Literal["restored", "same", "newer"]

_MAX_TRIES = 20
_BYTES_AT_ONCE = 1_000_000
_CODES_NAMED = 10
_CLOCK_SLACK_SECONDS = 2


def restore_from(env_file: Path | None, file: str, overwrite: bool) -> None:
    settings, source = owners_settings(env_file), "standard input" if file == "-" else file
    outcomes: dict[Outcome, list[str]] = {"restored": [], "same": [], "newer": []}

    async def put_all(store: Store) -> None:
        entries = with_progress(read_backup(from_the_start()), "Restoring", total)
        rooms = filter(None, (salvage(entry, warn) for entry in entries))
        for group in _in_small_groups(rooms):
            results = await asyncio.gather(*(put_back(store, room, overwrite) for room in group))
            for room, outcome in zip(group, results, strict=True):
                outcomes[outcome].append(room.code)

    try:
        with read_twice(file) as from_the_start:
            total = _check(read_backup(from_the_start()))
            on_store(settings, "write", put_all)
    except BadBackup as error:
        stop(2, f"{source} cannot be restored, and nothing was changed: {error}")
    except OSError as error:
        stop(2, f"cannot read {source}: {error.strerror}")
    write(sys.stdout, _report(outcomes, settings))
    if lost := total - sum(map(len, outcomes.values())):
        stop(1, f"Damaged, and not restored: {count_rooms(lost)}")


def _check(entries: Iterable[Entry]) -> int:
    """Returns how many rooms there are."""
    count, sound, is_newer = 0, 0, False
    for entry in with_progress(entries, "Checking"):
        count += 1
        if room := salvage(entry, lambda _: None):
            sound += 1
            is_newer |= bool(room.unread and not entry.unread)
    # Only now, because a wrong checksum is the better reason.
    if is_newer:
        raise BadBackup(NEWER)
    if count and not sound:
        raise BadBackup("every room in it is damaged")
    return count


def _in_small_groups(rooms: Iterable[WholeRoom]) -> Iterator[list[WholeRoom]]:
    group, size = [], 0
    for room in rooms:
        group.append(room)
        size += sum(
            map(len, (room.room, room.journal, *room.rounds.values(), *room.parts.values()))
        )
        if len(group) == ROOMS_AT_ONCE or size >= _BYTES_AT_ONCE:
            yield group
            group, size = [], 0
    yield group


async def put_back(store: Store, room: WholeRoom, overwrite: bool) -> Outcome:
    if room.expires <= time.time():
        room = replace(room, expires=time.time() + _life_of(room))
    for _ in range(_MAX_TRIES):  # People may be playing in it.
        there = await store.whole_room(room.code)
        if there is None:
            is_done = await store.replace(room.code, room, 0)
        elif _contents(there) == _contents(room):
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


def _life_of(room: WholeRoom) -> int:
    read = _read(room)
    return read.lasts if read else KEPT_SECONDS


def _contents(room: WholeRoom) -> tuple[object, ...]:
    return room.room, room.journal, room.rounds, room.parts


def _is_earlier(there: WholeRoom, room: WholeRoom) -> bool:
    """Whether the store has this very room, as it was before the backup."""
    used_there, used = (each.expires - _life_of(each) for each in (there, room))
    if there.version >= room.version or used_there > used + _CLOCK_SLACK_SECONDS:
        return False
    return not _tokens(there).isdisjoint(_tokens(room))


def _numbered_after(there: WholeRoom, room: WholeRoom) -> WholeRoom:
    """Players have seen the version and the step that are there, and neither may come again."""
    old, stored = _read(room), _read(there)
    if old and stored:
        old.step = max(old.step, stored.step) + 1
        # The sockets that are open now stay open.
        for phone in stored.phones.values():
            if (phone_id := old.phone_with(phone.token_hash)) is not None:
                same = old.phones[phone_id]
                same.socket_number, same.process = phone.socket_number, phone.process
        room = holding(room, old)
    return replace(room, version=max(room.version, there.version) + 1)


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
