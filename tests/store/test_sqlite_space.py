"""What is deleted leaves SQLite's files, and the space comes back."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from takkart.store.base import ROOM_SECONDS, Write
from takkart.store.sqlite import store as sqlite
from takkart.store.sqlite.database import FILE_NAME
from takkart.store.sqlite.store import SqliteStore
from tests.store.waiting import Recorder, eventually

MADE_BY_0_2 = Path(__file__).parents[1] / "fixtures/backups/0.2.sqlite3"


@pytest.fixture
async def store(tmp_path, clock, monkeypatch):
    # The store also commits by real time, which could put off a rewrite that a test expects.
    monkeypatch.setattr(sqlite, "WATCH_SECONDS", 3600)
    store = await SqliteStore.open(tmp_path, clock)
    yield store
    await store.close()


def all_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.glob(f"{FILE_NAME}*"))


def names_in(folder):
    return {code.decode() for code in re.findall(rb"<name (\d+)>", all_bytes(folder))}


async def play(store):
    """Rooms whose rows grow and shrink, so that SQLite moves them about. Gives their versions."""
    rng = Random(2)  # With this seed, secure_delete alone leaves stray copies.
    versions = dict.fromkeys(map(str, rng.sample(range(10**5, 10**6), 300)), 0)

    def write(code):
        room, move, part = (f"<name {code}>" + "x" * rng.randrange(n) for n in (3000, 60, 300))
        versions[code] += 1
        finished = versions[code] if rng.random() < 0.1 else 0
        write = Write(code, versions[code] - 1, versions[code], room.encode(), move, finished)
        write.parts = {f"part {rng.randrange(20)}": part.encode()}
        return store.save(write)

    for _ in range(40):
        assert all(await asyncio.gather(*map(write, rng.sample(list(versions), 150))))
    return versions


async def delete_most(store, versions):
    """Gives the codes that are left."""
    codes = list(versions)
    writes = (Write(code, versions[code], 999, b"", deletes=True) for code in codes[100:])
    assert all(await asyncio.gather(*map(store.save, writes)))
    return set(codes[:100])


async def test_deleted_rooms_leave_no_trace_while_others_play(store, tmp_path):
    await store.listen("1", Recorder())
    left = await delete_most(store, await play(store))
    assert names_in(tmp_path) == left


async def test_what_is_erased_from_a_room_leaves_no_trace(store, tmp_path):
    await store.save(Write("1", 0, 1, b"<name 1>", "<name 2>", 1, parts={"a": b"<name 3>"}))
    await store.save(Write("1", 1, 2, b"<name 4>", parts={"b": b"<name 5>"}))
    await store.save(Write("1", 2, 3, b"", parts={"a": b""}, oldest_round=2, erases=True))
    assert names_in(tmp_path) == {"5"}


@pytest.mark.parametrize("moment", ["nobody is connected", "the next start"])
async def test_a_large_file_is_rewritten_when_no_move_waits(
    store, tmp_path, clock, monkeypatch, moment
):
    monkeypatch.setattr(sqlite, "REWRITE_BYTES", 0)
    await store.listen("1", player := Recorder())
    left = await delete_most(store, await play(store))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        assert sql.execute("SELECT name FROM documents").fetchall() == [("has traces",)]
        if moment == "nobody is connected":
            await store.unlisten("1", player)
            clock.now += 2
            await store.load("1")
        else:
            await store.close()
            await (await SqliteStore.open(tmp_path, clock)).close()
        assert sql.execute("SELECT name FROM documents").fetchall() == []
    assert names_in(tmp_path) == left


@pytest.mark.parametrize("is_old", [False, True], ids=["a new file", "a file of 0.2"])
async def test_rooms_that_expire_together_go_between_moves_and_free_their_space(
    tmp_path, clock, is_old
):
    if is_old:
        shutil.copyfile(MADE_BY_0_2, tmp_path / FILE_NAME)
    store = await SqliteStore.open(tmp_path, clock)
    old_rooms = [await store.whole_room(code) for code in await store.codes()]
    assert len(old_rooms) == 2 * is_old
    await store.save(Write("live", 0, 1, b"", seconds=2 * ROOM_SECONDS))
    await store.listen("live", Recorder())
    await asyncio.gather(*(store.save(Write(str(n), 0, 1, bytes(5000))) for n in range(1000)))
    assert len(all_bytes(tmp_path)) > 5_000_000
    clock.now += ROOM_SECONDS
    version, counts = 1, set()

    async def moves_until_the_space_is_back():
        nonlocal version
        clock.now += 1
        assert await store.save(Write("live", version, version := version + 1, b""))
        counts.add(sql.execute("SELECT count(*) FROM rooms").fetchone()[0] - 1 - len(old_rooms))
        return len(all_bytes(tmp_path)) < 300_000

    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        await eventually(moves_until_the_space_is_back)
    assert counts - {0, 1000}
    assert [await store.whole_room(room.code) for room in old_rooms] == old_rooms
    await store.close()
