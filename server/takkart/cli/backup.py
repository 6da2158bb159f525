"""`takkart backup`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from takkart.cli.store_access import (
    count_rooms,
    every_room,
    has_no_store,
    on_store,
    owners_settings,
)
from takkart.cli.terminal import stop, warn, write
from takkart.refusal import Refusal
from takkart.rooms.saved import read_room_with
from takkart.settings import Settings
from takkart.store.backup_file import BackupWriter
from takkart.store.base import Store, WholeRoom
from takkart.store.database import FILE_NAME, LOCK_NAME


def back_up(env_file: Path | None, file: str) -> None:
    async def copy(store: Store) -> int:
        with _output(file) as out:
            writer = BackupWriter(out)
            async for room in every_room(store):
                if _is_damaged(room):  # Or `restore` would refuse all the others with it.
                    warn(f"Room {room.code} is damaged in the store, and is left out")
                else:
                    writer.add(room)
            writer.finish()
        return writer.count

    settings = owners_settings(env_file)
    try:
        _check_target(settings, file)
        count = on_store(settings, "read", copy)
    except OSError as error:
        stop(1, f"cannot write {file}: {error.strerror}")
    done = f"Backed up {count_rooms(count)} from {settings.store_name}."
    write(sys.stdout if Path(file).is_file() and file != "-" else sys.stderr, [done])


def _check_target(settings: Settings, file: str) -> None:
    if file == "-" and sys.stdout.isatty():
        stop(2, "send the backup to a file with > FILE; with docker compose exec, add -T")
    path = Path(file).resolve()
    if path.parent == settings.data_dir.resolve() and path.name.startswith((FILE_NAME, LOCK_NAME)):
        stop(2, f"{file} is a file of the store itself; choose another name")
    if has_no_store(settings):
        problem = f"There is no store in {settings.data_dir}; give this the server's settings"
        # A scheduled backup that lacks the settings must not replace a good file with an empty one.
        if file != "-" and path.is_file() and path.stat().st_size:
            stop(1, f"{problem}. {file} is left as it is")
        warn(problem)


@contextmanager
def _output(file: str) -> Iterator[BinaryIO]:
    """A file is replaced only once the new one is whole, and only its owner may read it."""
    if file == "-":
        yield sys.stdout.buffer
    elif Path(file).exists() and not Path(file).is_file():  # A pipe or a device.
        with Path(file).open("wb") as out:
            yield out
    else:
        path = Path(file).resolve()
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "wb") as out:
                yield out
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def _is_damaged(room: WholeRoom) -> bool:
    try:
        read_room_with(room.room, room.parts)
    except Refusal as refusal:
        return refusal.code == "room_unreadable"
    return False
