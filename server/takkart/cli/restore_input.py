"""The rooms in a file that is given to `takkart restore`, whichever kind of backup it is."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from takkart.cli.terminal import stop
from takkart.refusal import Refusal
from takkart.rooms.codes import read_code
from takkart.rooms.saved import read_room_with
from takkart.settings import Settings
from takkart.store import rdb
from takkart.store.backup_file import NEWER, BadBackup, read_backup
from takkart.store.base import StoreError, WholeRoom
from takkart.store.old_backups import SQLITE_SIGNATURE, read_snapshot, read_sqlite_copy


@contextmanager
def plain_file(file: str) -> Iterator[Path]:
    """A file that can be read twice, and is not compressed."""
    with tempfile.TemporaryDirectory(prefix="takkart-") as folder:
        path = Path(file)
        if file == "-" or not path.is_file():
            if file == "-" and sys.stdin.isatty():
                stop(2, "give the backup with < FILE; with docker compose exec, add -T")
            source, path = sys.stdin.buffer if file == "-" else path.open("rb"), Path(folder, "in")
            with source, path.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        if _start_of(path).startswith(b"\x1f\x8b"):
            packed, path = path, Path(folder, "unpacked")
            try:
                with gzip.open(packed) as unpacked, path.open("wb") as copy:
                    shutil.copyfileobj(unpacked, copy)
            except (EOFError, gzip.BadGzipFile, zlib.error):
                raise BadBackup("it is a gzip file that is cut off or damaged") from None
        yield path


def rooms_in(path: Path, settings: Settings) -> Iterator[WholeRoom]:
    start = _start_of(path)
    if start == SQLITE_SIGNATURE:
        rooms = read_sqlite_copy(path)
    elif rdb.SIGNATURE.match(start):
        rooms = read_snapshot(path, _database(settings))
    else:
        rooms = read_backup(path.open("rb"))
    problem = None
    for room in rooms:
        if not (problem := problem or _problem_with(room)):
            yield room
    if problem:  # Only now, because a wrong checksum is the better reason.
        raise BadBackup(problem)


def _problem_with(room: WholeRoom) -> str | None:
    try:
        is_sound = read_room_with(room.room, room.parts).code == read_code(room.code) == room.code
        for journal in (room.journal, *room.rounds.values()):
            journal.decode()
    except Refusal as refusal:
        if refusal.code == "room_too_new":
            return NEWER
        is_sound = False
    except UnicodeError:
        is_sound = False
    return None if is_sound and room.version > 0 else f"its room {room.code[:20]} is damaged"


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(SQLITE_SIGNATURE))


def _database(settings: Settings) -> int:
    from takkart.store.redis_url import RedisUrl  # redis-py is slow to import.

    try:
        return RedisUrl(settings.redis_url).database if settings.redis_url else 0
    except StoreError as error:
        stop(1, str(error))
