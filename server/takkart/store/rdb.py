"""Reads the hashes in a Redis snapshot (`dump.rdb`), as Redis 6 to 8 and Valkey write it."""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from takkart.store.backup_file import CUT_OFF, BadBackup

SIGNATURE = re.compile(rb"REDIS\d{4}|VALKEY\d{3}")

_HASH, _ZIPLIST_HASH, _LISTPACK_HASH = 4, 13, 16
_EXPIRY, _DATABASE, _END = 252, 254, 255
# How to pass over the rest, which may be another program's. "s" is a string, "n" a number, a digit
# that many bytes, and what follows "*" comes a given number of times.
_NOTES = {244: "nnn", 245: "s", 248: "n", 249: "1", 250: "ss", 251: "nn"}
_VALUES = {1: "*s", 2: "*s", 5: "*s8", 14: "*s", 18: "*ns"} | dict.fromkeys(
    (0, 11, 12, 17, 20), "s"
)


class Hash(NamedTuple):
    database: int
    key: bytes
    expires: float | None
    fields: dict[bytes, bytes]


def read_hashes(snapshot: bytes) -> Iterator[Hash]:
    checksum = int.from_bytes(snapshot[-8:], "little")
    if snapshot[-9] != _END:
        raise BadBackup(CUT_OFF)
    if checksum not in (0, _crc64(snapshot[:-8])):  # 0 is for `rdbchecksum no`.
        raise BadBackup("it is cut off or damaged: its checksum does not match")
    reader, database, expires = _Reader(snapshot, len("REDIS0000")), 0, None
    while (kind := reader.integer(1)) != _END:
        if kind == _DATABASE:
            database = reader.number()
        elif kind == _EXPIRY:
            expires = reader.integer(8) / 1000
        elif kind in _NOTES:
            reader.skip(_NOTES[kind])
        elif kind in _VALUES:
            reader.skip("s" + _VALUES[kind])
            expires = None
        else:
            key, values = reader.string(), _hash_values(reader, kind)
            yield Hash(database, key, expires, dict(zip(values[::2], values[1::2], strict=False)))
            expires = None


class _Reader:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise BadBackup("it is cut off or damaged")
        return self.data[self.at - count : self.at]

    def integer(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def digits(self, size: int) -> bytes:
        """A string that Redis has stored as a number."""
        return b"%d" % int.from_bytes(self.take(size), "little", signed=True)

    def number(self) -> int:
        first = self.integer(1)
        if first < 0x80:
            return first if first < 0x40 else (first & 0x3F) << 8 | self.integer(1)
        return int.from_bytes(self.take(4 if first == 0x80 else 8))

    def string(self) -> bytes:
        first = self.integer(1)
        if first < 0xC0:
            self.at -= 1
            return self.take(self.number())
        if first < 0xC3:
            return self.digits(1 << (first & 3))
        packed_length, _ = self.number(), self.number()
        return _unpack_lzf(_Reader(self.take(packed_length)))

    def skip(self, layout: str) -> None:
        once, has_repeats, repeated = layout.partition("*")
        for item in once:
            if item == "n":
                self.number()
            else:
                self.string() if item == "s" else self.take(int(item))
        for _ in range(self.number() if has_repeats else 0):
            self.skip(repeated)


def _hash_values(reader: _Reader, kind: int) -> list[bytes]:
    if kind == _HASH:
        return [reader.string() for _ in range(2 * reader.number())]
    if kind == _LISTPACK_HASH:
        return list(_listpack(_Reader(reader.string(), at=6)))
    if kind == _ZIPLIST_HASH:
        return list(_ziplist(_Reader(reader.string(), at=10)))
    raise BadBackup(
        "it also holds data that only Redis can read; load it into a Redis, and back that up"
    )


def _listpack(reader: _Reader) -> Iterator[bytes]:
    while (first := reader.integer(1)) != _END:
        start = reader.at - 1
        if first < 0x80:
            yield b"%d" % first
        elif first < 0xC0:
            yield reader.take(first & 0x3F)
        elif first < 0xE0:
            value = (first & 0x1F) << 8 | reader.integer(1)
            yield b"%d" % (value - 8192 if value >= 4096 else value)
        elif first < 0xF0:
            yield reader.take((first & 0x0F) << 8 | reader.integer(1))
        elif first == 0xF0:
            yield reader.take(reader.integer(4))
        else:
            yield reader.digits({0xF1: 2, 0xF2: 3, 0xF3: 4}.get(first, 8))
        # An entry ends with its size, in seven bits a byte. Some versions put a 0 before that.
        size_bytes = math.ceil((reader.at - start).bit_length() / 7)
        reader.take(size_bytes - (reader.integer(1) != 0))


def _ziplist(reader: _Reader) -> Iterator[bytes]:
    while (size_before := reader.integer(1)) != _END:
        reader.take(4 if size_before == 254 else 0)
        first = reader.integer(1)
        if first < 0xC0:
            reader.at -= 1
            yield reader.take(reader.number())
        elif size := {0xFE: 1, 0xC0: 2, 0xF0: 3, 0xD0: 4, 0xE0: 8}.get(first):
            yield reader.digits(size)
        else:
            yield b"%d" % ((first & 0x0F) - 1)


def _unpack_lzf(reader: _Reader) -> bytes:
    plain = bytearray()
    while reader.at < len(reader.data):
        control = reader.integer(1)
        if control < 32:
            plain += reader.take(control + 1)
            continue
        length = (control >> 5) + 2 + (reader.integer(1) if control >= 0xE0 else 0)
        distance = ((control & 0x1F) << 8 | reader.integer(1)) + 1
        # A copy may be longer than its distance, and then repeats itself.
        plain += (plain[-distance:][:length] * (length // distance + 1))[:length]
    return bytes(plain)


def _crc64(data: bytes) -> int:
    crc, table = 0, _crc_table()
    for byte in data:
        crc = table[(crc ^ byte) & 0xFF] ^ crc >> 8
    return crc


@cache
def _crc_table() -> list[int]:
    """For the Jones polynomial, reflected."""
    table = list(range(256))
    for _ in range(8):
        table = [crc >> 1 ^ (0x95AC9329AC4BC9B5 if crc & 1 else 0) for crc in table]
    return table
