"""The backup format: a first line, one room a line, and a last line with a checksum.

It is JSON in ASCII, so it survives a shell or an editor that changes line ends or the encoding.
"""

import codecs
import hashlib
import io
from collections.abc import Iterator
from typing import BinaryIO, Literal

import msgspec
from msgspec import Struct

from takkart.store.base import WholeRoom

FORMAT = 1

_MAX_HEAD_LENGTH = 1000
_MAX_LINE_LENGTH = 100_000_000
CUT_OFF = "it is cut off before its end"
NOT_A_BACKUP = "it is not a Takkart backup"
NEWER = "a newer version of Takkart made it; upgrade this one to restore it"


class BadBackup(Exception):
    """The message gives the reason, after "FILE cannot be restored:"."""


class _Head(Struct):
    takkart: Literal["backup"]
    format: int


class _End(Struct):
    rooms: int
    sha256: str
    """Of the lines before it, without their line ends."""


class BackupWriter:
    def __init__(self, out: BinaryIO) -> None:
        self._out = out
        self._digest = hashlib.sha256()
        self.count = 0
        self._write(_Head("backup", FORMAT))

    def add(self, room: WholeRoom) -> None:
        self._write(room)
        self.count += 1

    def finish(self) -> None:
        # With no line end after it, a file that lacks even one byte is refused.
        self._out.write(msgspec.json.encode(_End(self.count, self._digest.hexdigest())))
        self._out.flush()

    def _write(self, value: Struct) -> None:
        line = msgspec.json.encode(value)
        self._digest.update(line)
        self._out.write(line + b"\n")


def read_backup(file: io.BufferedReader) -> Iterator[WholeRoom]:
    """The rooms. The file is known to be whole only once the last of them has been taken."""
    lines = _lines(file)
    head = next(lines, b"")
    _check_head(head)
    digest, count = hashlib.sha256(head), 0
    line = next(lines, b"")
    for following in lines:
        count += 1
        digest.update(line)
        try:
            yield msgspec.json.decode(line, type=WholeRoom)
        except (ValueError, RecursionError):
            raise BadBackup(f"it is damaged in line {count + 1}") from None
        line = following
    try:
        end = msgspec.json.decode(line, type=_End)
    except (ValueError, RecursionError):
        has_end = b'"sha256"' in line and b"}" in line
        raise BadBackup("its last line is damaged" if has_end else CUT_OFF) from None
    if end != _End(count, digest.hexdigest()):
        raise BadBackup("it is damaged: its checksum does not match")


def _check_head(line: bytes) -> None:
    if not line:
        raise BadBackup("it is empty")
    try:
        head = msgspec.json.decode(line, type=_Head)
    except (ValueError, RecursionError):
        is_begun = msgspec.json.encode(_Head("backup", FORMAT)).startswith(line)
        raise BadBackup(CUT_OFF if is_begun else NOT_A_BACKUP) from None
    if head.format > FORMAT:
        raise BadBackup(NEWER)


def _lines(file: io.BufferedReader) -> Iterator[bytes]:
    """Without blank ones. Windows PowerShell saves what a command prints as UTF-16."""
    is_wide = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig", errors="replace")
    longest = _MAX_HEAD_LENGTH
    with text:
        while line := text.readline(longest):
            if line := line.strip():
                longest = _MAX_LINE_LENGTH
                yield line.encode()
