"""Backups that were made without Takkart: a copy of the SQLite file, or a Redis snapshot."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from takkart.store import rdb
from takkart.store.backup_file import CUT_OFF, NEWER, NOT_A_BACKUP, BadBackup
from takkart.store.base import WholeRoom
from takkart.store.database import SCHEMA_VERSION, read_whole_room
from takkart.store.redis_hashes import code_in, whole_room_from

SQLITE_SIGNATURE = b"SQLite format 3\0"


def read_sqlite_copy(path: Path) -> Iterator[WholeRoom]:
    # A copy of the whole folder has its newest moves in a file beside it.
    how = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)) as sql:
            sql.execute("BEGIN")
            version, page_size, soundness = (
                sql.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("user_version", "page_size", "integrity_check(1)")
            )
            if not 0 < version <= SCHEMA_VERSION:
                raise BadBackup(NEWER if version else NOT_A_BACKUP)
            if path.stat().st_size % page_size:
                raise BadBackup(CUT_OFF)
            if soundness != "ok":
                raise sqlite3.DatabaseError
            for (code,) in sql.execute("SELECT code FROM rooms ORDER BY code").fetchall():
                # SQLite lets any column hold any type.
                fields = msgspec.msgpack.encode(read_whole_room(sql, code))
                yield msgspec.msgpack.decode(fields, type=WholeRoom)
    except (sqlite3.Error, ValueError, TypeError):
        raise BadBackup("it is cut off or damaged, or is another program's database") from None


def read_snapshot(path: Path, database: int) -> Iterator[WholeRoom]:
    """Where several of its databases have rooms, `database` chooses."""
    found: dict[int, list[WholeRoom]] = {}
    for entry in rdb.read_hashes(path.read_bytes()):
        if (code := code_in(entry.key)) and code.isdigit():
            room = whole_room_from(code, entry.fields, entry.expires)
            found.setdefault(entry.database, []).append(room)
    if len(found) > 1 and database not in found:
        numbers = " and ".join(map(str, found))
        raise BadBackup(f"it has rooms in databases {numbers}; end TAKKART_REDIS_URL with one")
    yield from found.get(database) or next(iter(found.values()), [])
