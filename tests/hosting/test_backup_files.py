"""A backup as people save it is restored, and one that is not whole changes nothing."""

import gzip
import io
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from takkart.store import open_store
from takkart.store.backup_file import BackupWriter, BadBackup, read_backup
from takkart.store.base import WholeRoom, Write
from takkart.store.database import FILE_NAME
from tests.hosting.owner import Owner

FIXTURES = Path(__file__).parents[1] / "fixtures"
ROOM = msgspec.msgpack.decode((FIXTURES / "rooms/format-1-turn.msgpack").read_bytes())


def stored(code, **changes):
    room = msgspec.msgpack.encode(ROOM | {"code": code} | changes)
    # Some are made when the tests are collected, and must last for the whole run.
    return WholeRoom(code, 5, time.time() + 20 * 3600, room)


def backup_of(*rooms):
    out = io.BytesIO()
    writer = BackupWriter(out)
    for room in rooms:
        writer.add(room)
    writer.finish()
    return out.getvalue()


GOOD = backup_of(stored("111111"), stored("222222"))


@pytest.fixture
def owner(tmp_path):
    return Owner(tmp_path / "data")


async def test_a_backup_of_format_1_is_restored(owner, tmp_path):
    await owner.do("restore", FIXTURES / "backups/format-1.backup")
    assert (await owner.rooms())["482913"]["phase"] == "playing"
    store = await open_store(None, tmp_path / "data")
    room = await store.whole_room("482913")
    await store.close()
    assert (room.journal, room.rounds, room.parts) == (b"open\n", {1: b"done\n"}, {"a": b"\0"})


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.replace(b"\n", b"\r\n") + b"\r\n\r\n",
        b"\xef\xbb\xbf" + GOOD,
        GOOD.decode().replace("\n", "\r\n").encode("utf-16"),
        gzip.compress(GOOD),
    ],
    ids=["line ends", "byte-order mark", "PowerShell", "gzip"],
)
async def test_a_backup_is_read_however_it_was_saved(owner, saved):
    await owner.do("restore", "-", input=saved)
    assert (await owner.rooms()).keys() == {"111111", "222222"}


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (b"", "it is empty"),
        (GOOD[:-1], "cut off"),
        (GOOD[: GOOD.rindex(b"\n") + 1], "cut off"),
        (GOOD.replace(b'"version":5', b'"version":6', 1), "checksum"),
        (GOOD + b"\n" + GOOD, "damaged in line 4"),
        (gzip.compress(GOOD)[:-9], "cut off"),
        (GOOD.replace(b'"format":1', b'"format":2'), "newer version"),
        (backup_of(stored("111111"), stored("222222", format=99)), "newer version"),
        (backup_of(stored("111111"), stored("222222", seats=[])), "room 222222 is damaged"),
        (backup_of(stored("111111"), stored("{*}")), "is damaged"),
        (b'{"format": 1, "game": "classic", "moves": []}', "not a Takkart backup"),
        (b"SQLite format 3\0" + bytes(5000), "damaged"),
        (b"REDIS0010", "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_is_refused_whole_with_the_reason(owner, tmp_path, saved, reason):
    result = await owner.run("restore", "-", input=saved)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, reason in line) == (2, True), line
    assert not (tmp_path / "data").exists()


def test_every_cut_and_every_changed_bit_is_noticed():
    whole = backup_of(WholeRoom("111111", 1, 9.5, b"room", b"open", {1: b"done"}))
    spoilt = [whole[:length] for length in range(len(whole))]
    for place, byte in enumerate(whole):
        spoilt += [whole[:place] + bytes([byte ^ 1 << n]) + whole[place + 1 :] for n in range(8)]
    for data in spoilt:
        with pytest.raises(BadBackup):
            list(read_backup(io.BufferedReader(io.BytesIO(data))))


async def test_a_copy_of_a_newer_database_is_refused(owner, tmp_path):
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        copy.execute("PRAGMA user_version = 99")
    assert "newer version" in (await owner.run("restore", tmp_path / "copy")).stderr


async def test_a_room_that_is_damaged_in_the_store_does_not_spoil_the_backup(owner, tmp_path):
    await owner.do("restore", "-", input=GOOD)
    store = await open_store(None, tmp_path / "data")
    await store.save(Write("333333", 0, 1, b"not a room"))
    await store.close()
    result = await owner.run("backup", "-")
    assert "Room 333333 is damaged" in result.stderr
    assert result.stdout_bytes == GOOD


async def test_a_backup_that_fails_leaves_the_last_one_and_the_store(owner, tmp_path):
    await owner.do("restore", "-", input=GOOD)
    last = tmp_path / "last"
    last.write_bytes(GOOD)
    unreachable = Owner(tmp_path, f"unix://{tmp_path}/none.sock")
    assert (await unreachable.run("backup", last)).exit_code == 1
    assert (await owner.run("backup", tmp_path / "no folder" / "file")).exit_code == 1
    assert (await owner.run("backup", tmp_path / "data" / FILE_NAME)).exit_code == 2
    assert last.read_bytes() == GOOD
    assert len(await owner.rooms()) == 2
