"""Snapshots that a real Redis wrote are read as it would read them."""

from random import Random

import pytest
from redis import Redis

from takkart.store.backup_file import BadBackup
from takkart.store.old_backups import read_snapshot
from takkart.store.rdb import read_hashes
from takkart.store.redis_hashes import room_key

RNG = Random(1)
NUMBERS = [sign * (2**bits - less) for bits in range(63) for sign in (1, -1) for less in (0, 1)]
TEXTS = [b"", b"007", b"a" * 70_000, b"0 draw\n" * 99, *map(RNG.randbytes, range(120, 135))]
TEXTS += [*map(RNG.randbytes, range(16_374, 16_382)), RNG.randbytes(63), RNG.randbytes(5000)]


@pytest.fixture
def admin(redis):
    with Redis.from_url(redis.url) as admin:
        yield admin


def snapshot(redis, admin):
    admin.save()
    return redis.dir / "dump.rdb"


@pytest.mark.parametrize("packed_up_to", [0, 100_000])
def test_hashes_are_found_among_other_programs_keys(redis, admin, packed_up_to):
    admin.config_set("hash-max-ziplist-value", packed_up_to)
    admin.config_set("hash-max-ziplist-entries", 1000)
    admin.hset("hash", mapping=dict(enumerate([*NUMBERS, *TEXTS])))
    admin.expireat("hash", 4_000_000_000)
    admin.set("text", "x", ex=600)
    for size in (2, 600):
        admin.rpush(f"list {size}", *range(size))
        admin.sadd(f"numbers {size}", *range(size))
        admin.sadd(f"words {size}", *(f"w{n}" for n in range(size)))
        admin.zadd(f"ranks {size}", {f"w{n}": n / 3 for n in range(size)})

    data = snapshot(redis, admin).read_bytes()
    assert list(read_hashes(data)) == [(0, b"hash", 4_000_000_000, admin.hgetall("hash"))]
    with pytest.raises(BadBackup, match="checksum"):
        list(read_hashes(data.replace(b"ranks", b"ronks")))


def test_the_urls_database_chooses_between_two_that_have_rooms(redis, admin):
    for database in (1, 2):
        admin.hset(room_key(f"{database}00000"), mapping={"version": 1, "room": "x"})
        admin.move(room_key(f"{database}00000"), database)
    file = snapshot(redis, admin)
    assert [room.code for room in read_snapshot(file, 2)] == ["200000"]
    with pytest.raises(BadBackup, match="databases 1 and 2"):
        list(read_snapshot(file, 0))
