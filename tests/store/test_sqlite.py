import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from takkart.store.base import ROOM_SECONDS, Saved, StoreError, Write
from takkart.store.sqlite.database import FILE_NAME, SCHEMA_VERSION
from takkart.store.sqlite.store import SqliteStore
from tests.store.waiting import Recorder


@pytest.fixture
async def store(tmp_path, clock):
    """Has room 1 at version 2, with a finished round and one in play."""
    store = await SqliteStore.open(tmp_path, clock)
    await store.save(Write("1", 0, 1, b"", "finished", finished_round=1))
    await store.save(Write("1", 1, 2, b"room", "in play"))
    yield store
    await store.close()


@pytest.fixture
def sql(tmp_path, store):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as sql:
        yield sql


async def test_a_room_lives_for_a_day_after_its_last_save(store, clock):
    clock.now += ROOM_SECONDS - 1
    assert await store.save(Write("1", 2, 3, b"room"))
    clock.now += ROOM_SECONDS - 1
    await store.sweep()
    assert await store.journal("1", 1) == "finished"
    clock.now += 1
    assert (await store.load("1"), await store.journal("1", 1)) == (None, None)
    assert await store.taken(["1"]) == 0
    assert not await store.save(Write("1", 3, 4, b"room"))


async def test_a_code_used_again_inherits_nothing(store, clock):
    clock.now += ROOM_SECONDS
    assert await store.save(Write("1", 0, 1, b"", "new", finished_round=2))
    assert [await store.journal("1", n) for n in (1, 2)] == [None, "new"]


async def test_the_sweep_leaves_no_row_of_an_expired_room(store, clock, sql):
    clock.now += ROOM_SECONDS
    await store.sweep()
    for table in ("rooms", "entries", "rounds"):
        assert sql.execute(f"SELECT * FROM {table}").fetchall() == []


async def test_saves_made_together_share_a_commit(store, tmp_path):
    log = tmp_path / f"{FILE_NAME}-wal"
    before = log.stat().st_size
    await asyncio.gather(*(store.save(Write(str(n), 0, 1, b"")) for n in range(100, 200)))
    assert log.stat().st_size - before < 10 * 4096  # Each commit adds a page at least.


async def test_a_backup_of_a_running_store_can_be_opened(store, sql, tmp_path, clock):
    (tmp_path / "restored").mkdir()
    with closing(sqlite3.connect(tmp_path / "restored" / FILE_NAME)) as backup:
        sql.backup(backup)
    restored = await SqliteStore.open(tmp_path / "restored", clock)
    assert await restored.load("1") == Saved(2, b"room")
    await restored.close()


async def test_a_failed_commit_changes_nothing_and_the_store_goes_on(store, sql):
    sql.execute("ALTER TABLE entries RENAME TO hidden")
    with pytest.raises(StoreError, match="SQLite failed"):
        await store.save(Write("1", 2, 3, b"half saved", "move"))
    sql.execute("ALTER TABLE hidden RENAME TO entries")
    assert await store.load("1") == Saved(2, b"room")
    assert await store.save(Write("1", 2, 3, b"room", "move"))


async def test_only_its_owner_can_read_the_hands(store, tmp_path):
    modes = {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob(f"{FILE_NAME}*")}
    assert modes == {0o600}


async def test_a_second_store_on_one_folder_is_refused_until_the_first_closes(store, connect):
    with pytest.raises(StoreError, match=r"Another Takkart process .* TAKKART_REDIS_URL"):
        await connect()
    await store.close()
    await connect()


async def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"Cannot keep rooms in .*file/data .* TAKKART_DATA_DIR"):
        await SqliteStore.open(tmp_path / "file" / "data")


@pytest.mark.parametrize("spared", [0, 4096])
async def test_a_damaged_file_is_refused_and_left_as_it_is(store, tmp_path, connect, spared):
    await store.close()
    file = tmp_path / FILE_NAME
    damaged = file.read_bytes()[:spared].ljust(file.stat().st_size, b"x")
    file.write_bytes(damaged)
    with pytest.raises(StoreError, match="is damaged"):
        await connect()
    assert file.read_bytes() == damaged


async def test_a_newer_schema_is_refused(store, sql, connect):
    await store.close()
    sql.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(StoreError, match="newer Takkart"):
        await connect()


async def test_a_room_in_use_outlives_a_clock_that_jumps_ahead(store, clock):
    await store.save(Write("2", 0, 1, b"idle"))
    await store.listen("1", Recorder())
    clock.now += ROOM_SECONDS + 3600
    assert await store.save(Write("1", 2, 3, b"room", finished_round=2))
    assert (await store.journal("1", 2), await store.load("2")) == ("in play", None)


async def test_a_share_does_not_outlast_a_clock_that_goes_back(store, clock):
    await store.hold("quota", "one", 5, 5, 60)
    clock.now -= 900
    assert await store.hold("quota", "two", 0, 5, 60) == 0


async def test_a_store_that_cannot_write_is_not_ready(store, sql):
    sql.execute("CREATE TRIGGER t BEFORE INSERT ON rooms BEGIN SELECT RAISE(FAIL, 'full'); END")
    with pytest.raises(StoreError):
        await store.ping()
    with pytest.raises(StoreError, match="TAKKART_DATA_DIR"):
        await store.check()


async def test_a_commit_reaches_the_drive_on_macos_too(store):
    pragma = await store._ask(lambda: store._database._sql.execute("PRAGMA fullfsync").fetchone())
    assert pragma == (1,)


async def test_saves_go_on_while_the_event_loop_never_rests(store):
    writes = [Write(f"room {n}", 0, 1, b"room", "journal") for n in range(100)]
    saves = asyncio.gather(*map(store.save, writes))
    while not saves.done():
        sum(range(50_000))
        await asyncio.sleep(0)
    assert all(saves.result())
