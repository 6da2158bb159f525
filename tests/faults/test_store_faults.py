"""What players see while Redis, or the way to it, fails."""

import asyncio
from contextlib import ExitStack

import pytest
from redis import Redis

from takkart.rooms.phones.presence import RENEW_AFTER
from takkart.store.redis.store import room_key
from tests.faults.relay import Relay
from tests.faults.tables import finish, next_move, play_moves, split_table, view
from tests.store.waiting import eventually
from tests.support.client import catch_up, request
from tests.support.staged import Staged


@pytest.fixture
async def relay(redis):
    async with Relay(redis.port) as relay:
        yield relay


@pytest.fixture
def pair(relay):
    return [Staged(seed, redis_url=relay.url) for seed in (1, 2)]


@pytest.fixture
async def clients(pair):
    """Two players in mid-round, each on a server of their own."""
    stack = ExitStack()
    for server in pair:  # On a thread, because the relay needs this loop.
        await asyncio.to_thread(stack.enter_context, server)
    clients = await split_table(pair)
    await play_moves(clients, 2)
    yield clients
    await asyncio.to_thread(stack.close)
    await asyncio.gather(*(client.reader for client in clients))


def last_frame_is(client, kind):
    return client.until(lambda: client.frames[-1]["type"] == kind)


async def test_play_waits_while_redis_is_down_and_resumes_by_itself(clients, redis):
    before = list(map(view, clients))
    mover, fields = next_move(clients)
    redis.kill()
    for client in clients:
        await last_frame_is(client, "stalled")
    assert (await mover.send("move", "retried", **fields))["code"] == "store_unavailable"
    assert (await request("GET", f"{mover.url}/healthz")).status_code == 200
    for method, path in [("GET", "/readyz"), ("POST", "/api/rooms")]:
        response = await request(method, mover.url + path)
        assert (response.status_code, response.json()["code"]) == (503, "store_unavailable")

    await asyncio.to_thread(redis.start)
    for client in clients:
        await last_frame_is(client, "state")
    assert list(map(view, clients)) == before
    assert (await request("GET", f"{mover.url}/readyz")).status_code == 200
    await mover.do("move", id="retried", **fields)
    await catch_up(clients)
    assert len(await finish(clients)) == 3


async def test_a_move_whose_reply_is_lost_reaches_everyone_and_counts_once(clients, relay):
    mover, fields = next_move(clients)
    relay.lose_reply()
    assert (await mover.send("move", "unsure", **fields))["code"] == "store_unavailable"
    for client in clients:
        await client.until(lambda client=client: client.table["step"] > fields["step"])
    await mover.do("move", id="unsure", **fields)
    assert len(await finish(clients)) == 3


async def test_a_table_plays_on_without_pub_sub_and_after_it(clients, relay):
    relay.refuse_subscribers = True
    relay.cut(subscribers_only=True)
    await play_moves(clients, 2)
    relay.refuse_subscribers = False
    await play_moves(clients, 2)
    assert len(await finish(clients)) == 6


async def test_a_missed_move_is_shown_though_the_next_notice_has_nothing_to_show(pair, clients):
    mover, fields = next_move(clients)
    here, there = (1, 0) if clients.index(mover) else (0, 1)
    live, notices = pair[there].hub.rooms[mover.code], []
    live.on_notice = notices.append
    await mover.do("move", **fields)
    await asyncio.to_thread(pair[here].skip, RENEW_AFTER)
    await eventually(lambda: len(notices) >= 2)  # The move, and a renewed lease.

    def come_back():
        del live.on_notice
        live.on_gap()
        live.on_notice(notices[-1])

    pair[there].loop.call_soon_threadsafe(come_back)
    await catch_up(clients)


async def test_when_redis_loses_moves_the_table_goes_back_and_the_version_on(clients, redis):
    key, before = room_key(clients[0].code), [client.me["hand"] for client in clients]
    with Redis.from_url(redis.url) as admin:
        replica = admin.dump(key)
        await play_moves(clients, 3)
        version, step = clients[0].state["v"], clients[0].table["step"]
        admin.restore(key, 600_000, replica, replace=True)
        admin.client_kill_filter(_type="pubsub")
    for client in clients:
        await client.until(lambda client=client: client.state["v"] > version)
        assert client.table["step"] > step
    await clients[0].do("back")
    await catch_up(clients)
    assert [client.me["hand"] for client in clients] == before
    await play_moves(clients, 1)
    assert len(await finish(clients)) == 3


async def test_when_redis_comes_back_empty_the_players_are_told(clients, redis):
    with Redis.from_url(redis.url) as admin:
        admin.flushall()
    await asyncio.to_thread(redis.restart)
    async with asyncio.timeout(20):
        await asyncio.gather(*(client.reader for client in clients))
    assert [client.close_code for client in clients] == [4004, 4004]
