"""The Redis store's keys, and how it comes through faults."""

import asyncio

import pytest
from redis import Redis

from takkart.store.base import ROOM_SECONDS, Saved, StoreError, Write
from takkart.store.redis import notices as redis_notices
from takkart.store.redis.store import room_key
from tests.faults.relay import Relay
from tests.store.waiting import GAP, Recorder, eventually

KEY = room_key("1")


@pytest.fixture
def admin(redis):
    with Redis.from_url(redis.url) as admin:
        yield admin


@pytest.fixture
async def relay(redis):
    async with Relay(redis.port) as relay:
        yield relay


@pytest.fixture
async def store(relay, connect):
    """Has room 1 at version 1."""
    store = await connect(relay.url)
    await store.save(Write("1", 0, 1, b"first"))
    return store


async def test_a_room_is_one_key_whose_life_every_save_renews(store, admin):
    admin.expire(KEY, 600)
    await store.save(Write("1", 1, 2, b"", "move"))
    assert 600 < admin.ttl(KEY) <= ROOM_SECONDS
    await store.save(Write("1", 2, 3, b"", "move", finished_round=1))
    assert admin.keys() == [KEY]
    assert set(admin.hkeys(KEY)) == {b"version", b"room", b"round:1"}


async def test_a_late_move_writes_no_more_than_an_early_one(store, admin):
    async def bytes_logged(versions):
        before = admin.info()["aof_current_size"]
        await asyncio.gather(*(store.save(Write("1", n, n + 1, b"", "move")) for n in versions))
        return admin.info()["aof_current_size"] - before

    await bytes_logged(range(1, 100))
    early = await bytes_logged(range(100, 110))
    await bytes_logged(range(110, 900))
    assert await bytes_logged(range(900, 910)) == early


async def test_saves_made_together_go_in_one_write_and_nothing_else_does(store, admin):
    admin.config_resetstat()
    await asyncio.gather(*(store.save(Write(str(n), 0, 1, b"")) for n in range(100, 200)))
    stats = admin.info("everything")
    assert stats["total_reads_processed"] < 10
    assert stats["cmdstat_evalsha"]["calls"] == 100
    assert not {"cmdstat_script|exists", "cmdstat_ping", "cmdstat_publish"} & stats.keys()


async def test_rooms_share_one_subscriber_and_leave_no_subscription(store, admin):
    recorders = {str(n): Recorder() for n in range(50)}
    await asyncio.gather(*(store.listen(code, recorder) for code, recorder in recorders.items()))
    assert [client["sub"] for client in admin.client_list("pubsub")] == ["50"]
    await asyncio.gather(*(store.unlisten(code, recorder) for code, recorder in recorders.items()))
    await eventually(lambda: admin.pubsub_channels() == [])


async def test_two_databases_of_one_redis_do_not_hear_each_other(store, redis, connect):
    neighbour, recorder = await connect(f"{redis.url}/1"), Recorder()
    await store.listen("1", recorder)
    assert await neighbour.save(Write("1", 0, 1, b"", notice=b"theirs"))
    await store.save(Write("1", 1, 2, b"", notice=b"ours"))
    await recorder.hears(b"ours")
    assert recorder.heard == [b"ours"]


async def test_a_key_that_was_overwritten_reads_as_an_empty_room(store, admin):
    admin.hset(KEY, "version", "many")
    admin.set(room_key("2"), "not a hash")
    for code in "12":
        assert await store.load(code) == Saved(0, b"")
        assert not await store.save(Write(code, 0, 1, b""))


async def test_a_save_whose_reply_is_lost_is_not_sent_twice(store, relay, admin):
    relay.lose_reply()
    admin.config_resetstat()
    with pytest.raises(StoreError):
        await store.save(Write("1", 1, 2, b"saved"))
    assert await store.load("1") == Saved(2, b"saved")
    assert admin.info("commandstats")["cmdstat_evalsha"]["calls"] == 1


async def test_it_goes_on_after_redis_is_killed_and_restarted(store, redis, admin):
    recorder = Recorder()
    await store.listen("1", recorder)
    redis.kill()
    for attempt in (store.ping(), store.load("1"), store.listen("2", Recorder())):
        with pytest.raises(StoreError):
            await attempt
    await recorder.hears(GAP)
    redis.start()
    await eventually(admin.pubsub_channels)
    assert await store.save(Write("1", 1, 2, b"", notice=b"back"))
    await recorder.hears(b"back")


async def test_an_idle_connection_that_redis_closed_costs_no_save(redis, admin, connect):
    store = await connect(redis.url)
    admin.client_kill_filter(_type="normal", skipme=True)
    for _ in range(3):  # The loop reads the end of the stream.
        await asyncio.sleep(0)
    assert await store.save(Write("1", 0, 1, b""))


async def test_a_silent_redis_is_given_up_and_called_again(store, relay):
    relay.silence()
    with pytest.raises(StoreError, match="did not answer"):
        await store.load("1")
    assert await store.load("1") == Saved(1, b"first")


async def test_a_silently_dead_subscriber_is_replaced(store, relay, monkeypatch):
    monkeypatch.setattr(redis_notices, "PING_SECONDS", 0.3)
    recorder = Recorder()
    await store.listen("1", recorder)
    relay.silence(subscribers_only=True)
    await recorder.hears(GAP)
    await store.save(Write("1", 1, 2, b"", notice=b"heard"))
    await recorder.hears(b"heard")


async def test_gaps_are_told_until_notices_flow_again(store, relay, admin):
    recorder = Recorder()
    await store.listen("1", recorder)
    relay.refuse_subscribers = True
    relay.cut(subscribers_only=True)
    await eventually(lambda: recorder.heard.count(GAP) >= 2 and not admin.pubsub_channels())
    recorder.heard.clear()
    relay.refuse_subscribers = False
    await eventually(admin.pubsub_channels)
    await store.save(Write("1", 1, 2, b"", notice=b"heard"))
    await recorder.hears(b"heard")
    assert GAP in recorder.heard


async def test_a_listener_that_fails_harms_no_other(store):
    broken, recorder = Recorder(), Recorder()
    broken.heard = None
    await store.listen("1", broken)
    await store.listen("2", recorder)
    await store.save(Write("1", 1, 2, b"", notice=b"fails"))
    await store.save(Write("2", 0, 1, b"", notice=b"heard"))
    await recorder.hears(b"heard")
    assert recorder.heard == [b"heard"]


async def test_a_full_redis_refuses_a_save_whole(store, admin):
    admin.config_set("maxmemory", 1)
    with pytest.raises(StoreError, match="maxmemory"):
        await store.save(Write("1", 1, 2, b"", "move", finished_round=1))
    assert await store.load("1") == Saved(1, b"first")
