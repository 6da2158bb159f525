"""The SQLite file and its SQL. Everything here blocks, so it runs on the store's own thread."""

import sqlite3
from collections.abc import Callable, Container, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from takkart.store.base import ROOM_SECONDS, Access, Saved, StoreError, WholeRoom, Write

FILE_NAME = "takkart.sqlite3"
LOCK_NAME = "takkart.lock"
SCHEMA_VERSION = 1

# `expires` has no index: every save would rewrite it, and only the sweep would read it.
_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, version INTEGER NOT NULL, expires REAL NOT NULL, room BLOB NOT NULL
);
CREATE TABLE entries (
    code TEXT REFERENCES rooms ON DELETE CASCADE, version INTEGER, entry BLOB NOT NULL,
    PRIMARY KEY (code, version)
) WITHOUT ROWID;
CREATE TABLE rounds (
    code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, journal BLOB NOT NULL,
    PRIMARY KEY (code, number)
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# The first release has no use for these and works beside them, so they need no new version.
# `replaced` is how a command tells the running server of a room that it has changed.
_LATER_TABLES = """
CREATE TABLE IF NOT EXISTS parts (
    code TEXT REFERENCES rooms ON DELETE CASCADE, name TEXT, value BLOB NOT NULL,
    PRIMARY KEY (code, name)
);
CREATE TABLE IF NOT EXISTS replaced (code TEXT PRIMARY KEY) WITHOUT ROWID;
"""
_WAIT_SECONDS = 2
"""For another process to finish its write."""


class Database:
    def __init__(self, folder: Path, clock: Callable[[], float], access: Access) -> None:
        self._clock = clock
        self._has_erased = False
        # A write that follows a read could not wait for the other process, so it locks at once.
        self._begin = "BEGIN" if access == "read" else "BEGIN IMMEDIATE"
        path = folder / FILE_NAME
        try:
            with ExitStack() as opened:
                if access != "read":
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if access == "serve":
                    _lock(opened.enter_context(closing(_connect(folder / LOCK_NAME))), folder)
                if access != "read" and not path.exists():
                    path.touch(mode=0o600)  # It holds everybody's hands.
                file = path if path.exists() else ":memory:"
                self._sql = opened.enter_context(closing(_connect(file, _WAIT_SECONDS)))
                _prepare(self._sql, path, checked=access == "serve")
                self._opened = opened.pop_all()
        except (OSError, sqlite3.OperationalError) as error:
            why = getattr(error, "strerror", error)
            raise StoreError(
                f"Cannot keep rooms in {folder} ({why}); set TAKKART_DATA_DIR to a writable folder"
            ) from None
        except sqlite3.DatabaseError:
            raise StoreError(
                f"{path} is damaged; restore a backup, or move it away to start with no rooms"
            ) from None

    def commit(self, jobs: Sequence[Callable[[], object]]) -> list[object]:
        """Run the jobs in one transaction, so that they share one flush to the disk."""
        with self._sql:
            self._sql.execute(self._begin)
            results = [job() for job in jobs]
        if self._has_erased:
            self._empty_log()
        return results

    def _empty_log(self) -> None:
        """The write-ahead log still holds what was erased. While it is busy, each commit tries."""
        with suppress(sqlite3.Error):
            self._sql.execute("PRAGMA busy_timeout = 0")
            try:
                is_busy, *_ = self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self._has_erased = bool(is_busy)
            finally:
                self._sql.execute(f"PRAGMA busy_timeout = {1000 * _WAIT_SECONDS}")

    def load(self, code: str) -> Saved | None:
        row = self._sql.execute(
            "SELECT version, CAST(room AS BLOB) FROM rooms WHERE code = ? AND expires > ?",
            (code, self._clock()),
        ).fetchone()
        return Saved(*row) if row else None

    def save(self, write: Write) -> bool:
        now = self._clock()
        row = (write.version, now + write.seconds, write.room, write.code)
        if write.expected:
            change = self._sql.execute(
                "UPDATE rooms SET version = ?, expires = ?, room = ?"
                " WHERE code = ? AND version = ? AND expires > ?",
                (*row, write.expected, now),
            )
        else:
            self._sql.execute(
                "DELETE FROM rooms WHERE code = ? AND expires <= ?", (write.code, now)
            )
            change = self._sql.execute(
                "INSERT OR IGNORE INTO rooms (version, expires, room, code) VALUES (?, ?, ?, ?)",
                row,
            )
        if not change.rowcount:
            return False
        self._has_erased |= write.erases
        if write.deletes:
            self._sql.execute("DELETE FROM rooms WHERE code = ?", (write.code,))
            return True
        if write.journal:
            self._sql.execute(
                "INSERT INTO entries VALUES (?, ?, ?)",
                (write.code, write.version, write.journal.encode()),
            )
        if write.finished_round:
            self._finish_round(write.code, write.finished_round)
        if oldest := write.oldest_kept():
            query = "DELETE FROM rounds WHERE code = ? AND number < ?"
            self._sql.execute(query, (write.code, oldest))
        for name, value in write.parts.items() if write.parts else ():
            self._sql.execute("DELETE FROM parts WHERE code = ? AND name = ?", (write.code, name))
            if value:
                self._sql.execute("INSERT INTO parts VALUES (?, ?, ?)", (write.code, name, value))
        return True

    def _finish_round(self, code: str, number: int) -> None:
        journal = self.open_journal(code)
        self._sql.execute("DELETE FROM entries WHERE code = ?", (code,))
        self._sql.execute("REPLACE INTO rounds VALUES (?, ?, ?)", (code, number, journal))

    def journal(self, code: str, round_number: int) -> str | None:
        # The number comes from a URL, and as text it cannot overflow SQLite's integers.
        row = self._sql.execute(
            "SELECT journal FROM rounds JOIN rooms USING (code)"
            " WHERE code = ? AND number = ? AND expires > ?",
            (code, str(round_number), self._clock()),
        ).fetchone()
        return row[0].decode() if row else None

    def open_journal(self, code: str) -> bytes:
        return _open_journal(self._sql, code)

    def read_parts(self, code: str, names: Sequence[str]) -> list[bytes | None]:
        rows = self._sql.execute(
            "SELECT name, CAST(value AS BLOB) FROM parts JOIN rooms USING (code)"
            f" WHERE code = ? AND expires > ? AND name IN ({', '.join('?' * len(names))})",
            (code, self._clock(), *names),
        )
        return list(map(dict(rows.fetchall()).get, names))

    def taken(self, codes: Sequence[str]) -> int:
        now = self._clock()
        query = "SELECT count(*) FROM rooms WHERE code = ? AND expires > ?"
        return sum(self._sql.execute(query, (code, now)).fetchone()[0] for code in codes)

    def sweep(self, in_use: Container[str], until: float) -> None:
        """Delete what has expired. A room in use that would expire by `until` gets another day."""
        now = self._clock()
        ending = self._sql.execute("SELECT code FROM rooms WHERE expires <= ?", (until,)).fetchall()
        renewed = [(now + ROOM_SECONDS, code) for (code,) in ending if code in in_use]
        self._sql.executemany("UPDATE rooms SET expires = ? WHERE code = ?", renewed)
        self._sql.executemany(
            "DELETE FROM rooms WHERE code = ? AND expires <= ?", [(code, now) for (code,) in ending]
        )

    def codes(self) -> list[str]:
        query = "SELECT code FROM rooms WHERE expires > ? ORDER BY code"
        return [code for (code,) in self._sql.execute(query, (self._clock(),))]

    def whole_room(self, code: str) -> WholeRoom | None:
        room = read_whole_room(self._sql, code)
        return room if room and room.expires > self._clock() else None

    def replace(self, code: str, room: WholeRoom | None, expected: int | None) -> bool:
        there = self.load(code)
        if expected not in (None, there.version if there else 0):
            return False
        sql = self._sql
        self._has_erased |= room is None
        sql.execute("DELETE FROM rooms WHERE code = ?", (code,))
        sql.execute("REPLACE INTO replaced VALUES (?)", (code,))
        if room:
            row = (code, room.version, room.expires, room.room)
            sql.execute("INSERT INTO rooms VALUES (?, ?, ?, ?)", row)
            sql.execute("INSERT INTO entries VALUES (?, ?, ?)", (code, room.version, room.journal))
            for table, values in (("rounds", room.rounds), ("parts", room.parts)):
                rows = [(code, *item) for item in values.items()]
                sql.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
        return True

    def take_replaced(self) -> list[str]:
        codes = [code for (code,) in self._sql.execute("SELECT code FROM replaced")]
        if codes:
            self._sql.execute("DELETE FROM replaced")
        return codes

    def close(self) -> None:
        self._opened.close()


def read_whole_room(sql: sqlite3.Connection, code: str) -> WholeRoom | None:
    """Also from a file of the first release, which has no parts."""

    def rows(query: str) -> sqlite3.Cursor:
        return sql.execute(query, (code,))

    row = rows("SELECT version, expires, CAST(room AS BLOB) FROM rooms WHERE code = ?").fetchone()
    if row is None:
        return None
    room = WholeRoom(code, *row)
    room.journal = _open_journal(sql, code)
    room.rounds = dict(rows("SELECT number, journal FROM rounds WHERE code = ?").fetchall())
    if sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'parts'").fetchone():
        room.parts = dict(rows("SELECT name, value FROM parts WHERE code = ?").fetchall())
    return room


def _open_journal(sql: sqlite3.Connection, code: str) -> bytes:
    entries = sql.execute("SELECT entry FROM entries WHERE code = ? ORDER BY version", (code,))
    return b"".join(entry for (entry,) in entries)


def _connect(path: Path | str, wait: float = 0) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=wait, isolation_level=None)


def _lock(lock: sqlite3.Connection, folder: Path) -> None:
    """Keep other servers out. The lock ends with the process, however that ends.

    It is on a file of its own, so that the owner's commands can still use the database.
    """
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(
            f"Another Takkart process is using {folder}; to run several, set TAKKART_REDIS_URL"
        ) from None


def _prepare(sql: sqlite3.Connection, path: Path, checked: bool) -> None:
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} was written by a newer Takkart; upgrade this one to use it")
    if checked and sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError
    sql.execute("PRAGMA journal_mode = WAL")
    sql.execute("PRAGMA synchronous = FULL")  # An acknowledged move survives a power cut.
    sql.execute("PRAGMA fullfsync = ON")  # On macOS, only this makes the drive write its cache.
    sql.execute("PRAGMA foreign_keys = ON")
    sql.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten.
    if not version:
        sql.executescript(_SCHEMA)
    sql.executescript(_LATER_TABLES)
