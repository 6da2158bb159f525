"""Removes what SQLite's files still hold of deleted data. It runs between transactions.

`secure_delete` overwrites a deleted row, but not its versions in the write-ahead log, nor a copy
that stayed in a page's unused space when the row once moved. Only rewriting the file ends those.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress

from takkart.store.sqlite.database import WAIT_SECONDS

LOG_SECONDS = 1.0
"""Deleted rooms empty the log at most this often, since moves wait meanwhile."""
REWRITE_SHARE = 0.001
"""Of the time, at most."""

_MARK = "has traces"


class Traces:
    def __init__(self, sql: sqlite3.Connection, clock: Callable[[], float]) -> None:
        self._sql, self._clock = sql, clock
        self._in_log = self._in_pages = False
        self._emptied_at = self._rewritten_at = self._rest_seconds = 0.0

    def note(self, erases: bool = False) -> None:
        """Call it in the transaction that deletes, so that the mark outlasts a crash."""
        self._sql.execute("INSERT OR IGNORE INTO documents VALUES (?, 1, x'01')", (_MARK,))
        self._in_log = self._in_pages = True
        if erases:
            self._emptied_at = 0.0

    def remove_at_start(self) -> None:
        """A file that does not give back its free pages yet is rewritten too, and then does."""
        is_marked = self._sql.execute("SELECT 1 FROM documents WHERE name = ?", (_MARK,)).fetchone()
        if is_marked or not self._pragma("auto_vacuum"):
            self._rewrite()

    def remove_if_due(self, rewrite_bytes: int) -> None:
        """What fails, as while a command reads the file, is tried again after a later commit."""
        now = self._clock()
        if self._in_pages and abs(now - self._rewritten_at) >= self._rest_seconds:
            size = self._pragma("page_count") * self._pragma("page_size")
            if size <= rewrite_bytes:
                self._rewrite()
            else:
                self._rewritten_at, self._rest_seconds = now, LOG_SECONDS
        if self._in_log and abs(now - self._emptied_at) >= LOG_SECONDS:
            self._empty_log()

    def _rewrite(self) -> None:
        began, self._in_pages = time.perf_counter(), True
        with suppress(sqlite3.Error):
            self._sql.execute("VACUUM")
            self._in_log, self._in_pages = True, False
            self._empty_log()
            if not self._in_log:
                self._sql.execute("DELETE FROM documents WHERE name = ?", (_MARK,))
        self._rewritten_at = self._clock()
        self._rest_seconds = (time.perf_counter() - began) / REWRITE_SHARE

    def _empty_log(self) -> None:
        with suppress(sqlite3.Error):
            self._sql.execute("PRAGMA busy_timeout = 0")
            try:
                is_busy = self._pragma("wal_checkpoint(TRUNCATE)")
            finally:
                self._sql.execute(f"PRAGMA busy_timeout = {1000 * WAIT_SECONDS}")
            if not is_busy:
                self._in_log, self._emptied_at = False, self._clock()

    def _pragma(self, name: str) -> int:
        return int(self._sql.execute(f"PRAGMA {name}").fetchone()[0])
