"""The SQLite file and its SQL. Everything here blocks, so it runs on the store's own thread."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from takkart.store.base import ROOM_SECONDS, ROUNDS_KEPT, Saved, StoreError, Write

FILE_NAME = "takkart.sqlite3"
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


class Database:
    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self._clock = clock
        path = folder / FILE_NAME
        try:
            with ExitStack() as opened:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                _lock(opened.enter_context(closing(_connect(folder / "takkart.lock"))), folder)
                path.touch(mode=0o600)  # It holds everybody's hands.
                self._sql = opened.enter_context(closing(_connect(path, wait=1)))
                _prepare(self._sql, path)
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
            self._sql.execute("BEGIN")
            return [job() for job in jobs]

    def load(self, code: str) -> Saved | None:
        row = self._sql.execute(
            "SELECT version, CAST(room AS BLOB) FROM rooms WHERE code = ? AND expires > ?",
            (code, self._clock()),
        ).fetchone()
        return Saved(*row) if row else None

    def save(self, write: Write) -> bool:
        now = self._clock()
        row = (write.version, now + ROOM_SECONDS, write.room, write.code)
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
        return True

    def _finish_round(self, code: str, number: int) -> None:
        entries = self._sql.execute(
            "SELECT entry FROM entries WHERE code = ? ORDER BY version", (code,)
        )
        journal = b"".join(entry for (entry,) in entries)
        self._sql.execute("DELETE FROM entries WHERE code = ?", (code,))
        self._sql.execute("REPLACE INTO rounds VALUES (?, ?, ?)", (code, number, journal))
        self._sql.execute(
            "DELETE FROM rounds WHERE code = ? AND number <= ?", (code, number - ROUNDS_KEPT)
        )

    def journal(self, code: str, round_number: int) -> str | None:
        # The number comes from a URL, and as text it cannot overflow SQLite's integers.
        row = self._sql.execute(
            "SELECT journal FROM rounds JOIN rooms USING (code)"
            " WHERE code = ? AND number = ? AND expires > ?",
            (code, str(round_number), self._clock()),
        ).fetchone()
        return row[0].decode() if row else None

    def taken(self, codes: Sequence[str]) -> int:
        now = self._clock()
        query = "SELECT count(*) FROM rooms WHERE code = ? AND expires > ?"
        return sum(self._sql.execute(query, (code, now)).fetchone()[0] for code in codes)

    def sweep(self) -> None:
        self._sql.execute("DELETE FROM rooms WHERE expires <= ?", (self._clock(),))

    def close(self) -> None:
        self._opened.close()


def _connect(path: Path, wait: float = 0) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=wait, isolation_level=None)


def _lock(lock: sqlite3.Connection, folder: Path) -> None:
    """Keep other servers out. The lock ends with the process, however that ends.

    It is on a file of its own, so that a backup can still read the database.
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


def _prepare(sql: sqlite3.Connection, path: Path) -> None:
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} was written by a newer Takkart; upgrade this one to use it")
    if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError
    sql.execute("PRAGMA journal_mode = WAL")
    sql.execute("PRAGMA synchronous = FULL")  # An acknowledged move survives a power cut.
    sql.execute("PRAGMA foreign_keys = ON")
    if not version:
        sql.executescript(_SCHEMA)
