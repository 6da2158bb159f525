"""What one address has in the store is bounded, and the store does not tell whose it is."""

import asyncio

import pytest
from redis import Redis

from takkart.protocol.bodies import Ticket
from takkart.refusal import Refusal
from takkart.rooms.state.kinds import KEPT_TABLE
from takkart.store import secret as secret_module
from takkart.store.base import ROOM_SECONDS, Write
from takkart.store.secret import Secret
from takkart.store.sqlite.store import SqliteStore
from takkart.web.limits import holdings
from takkart.web.limits.holdings import Holdings
from tests.store.waiting import Clock, eventually, new_code
from tests.support.client import Client, request
from tests.support.staged import Staged

LIMIT = 5
SECRET = Secret()


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr(holdings, "ROOMS", LIMIT)


@pytest.fixture(params=["sqlite", "redis"])
def url(request):
    return request.getfixturevalue("redis").url if request.param == "redis" else None


async def make(store, address="home"):
    """The new room's code, or None. Each call stands for another process."""

    async def make_room():
        code = new_code()[:9]
        await store.save(Write(code, 0, 1, b"room"))
        return Ticket(code, "p1", "token")

    try:
        return (await Holdings(store, SECRET, enabled=True).add(address, make_room)).code
    except Refusal:
        return None


async def test_an_address_gets_another_room_only_when_one_of_its_own_has_ended(url):
    with Staged(redis_url=url, rate_limits=True) as server:
        host = await Client.create(server.url)
        rooms = f"{server.url}/api/rooms"
        answers = await asyncio.gather(*(request("POST", rooms) for _ in range(2 * LIMIT)))
        assert sorted(a.status_code for a in answers) == [201] * (LIMIT - 1) + [429] * (LIMIT + 1)
        assert len(server.run(server.hub.store.codes())) == LIMIT
        await Client.join(server.url, next(a.json()["code"] for a in answers if a.is_success))
        await host.send("leave")
        assert [(await request("POST", rooms)).status_code for _ in range(2)] == [201, 429]


async def test_rooms_that_are_kept_alive_count_for_years_and_across_restarts(tmp_path):
    clock = Clock()
    store = await SqliteStore.open(tmp_path, clock)
    codes = [await make(store) for _ in range(LIMIT)]
    for version in range(1, 4):
        for code in codes:
            assert await store.save(
                Write(code, version, version + 1, b"", seconds=KEPT_TABLE.lasts)
            )
        await store.close()
        clock.now += KEPT_TABLE.lasts - 1
        store = await SqliteStore.open(tmp_path, clock)
        await Holdings(store, SECRET, enabled=True).tidy()
        assert await make(store) is None
        assert await make(store, "next door")
    clock.now += ROOM_SECONDS
    assert await make(store)
    await store.close()


async def test_processes_that_race_count_every_room_and_tidy_up_after_the_last(url, connect):
    store = await connect(url)
    codes = await asyncio.gather(*(make(store) for _ in range(LIMIT)))
    assert await make(store) is None
    for code in codes:
        await Holdings(store, SECRET, enabled=True).tidy()
        assert len(await store.document_names("rooms")) == 1
        await store.replace(code, None, None)
    await Holdings(store, SECRET, enabled=True).tidy()
    assert await store.document_names("rooms") == []


async def test_no_address_is_stored_and_no_code_outside_its_room(url):
    with Staged(redis_url=url, rate_limits=True) as server:
        host = await Client.create(server.url)
        await Client.join(server.url, host.code)
        await host.do("keep", title="Fridays")
        for code in (host.code, "111111"):
            path = f"{server.url}/api/rooms/{code}/rounds/1"
            await request("GET", path, headers={"Authorization": f"Bearer {'x' * 32}"})
        store = server.hub.store
        room = repr(server.run(store.whole_room(host.code)))
        if url:
            with Redis.from_url(url) as admin:
                keys = [key for key in admin.scan_iter() if not key.startswith(b"takkart:room:")]
                rest = repr({key: admin.hgetall(key) for key in keys})
        else:
            names = server.run(store.document_names(""))
            rest = repr({name: server.run(store.load_document(name)) for name in names})
            rest += repr(store._quotas)
    assert all(kind in rest for kind in ("joins", "sockets", "kept tables", "lost", "rooms of"))
    assert "127.0.0.1" not in room + rest
    assert host.code not in rest


def test_a_sealed_value_opens_only_with_its_secret_and_its_purpose():
    sealed = SECRET.seal("list", b"\0 482913")
    assert b"482913" not in sealed
    assert SECRET.unseal("list", sealed) == b"\0 482913"
    assert Secret().unseal("list", sealed) == SECRET.unseal("other", sealed) == b""
    assert SECRET.unseal("list", sealed[:-1]) == SECRET.unseal("list", b"?") == b""


async def test_an_emptied_redis_gets_the_secret_back(redis, connect, monkeypatch):
    monkeypatch.setattr(secret_module, "CHECK_SECONDS", 0.01)
    store = await connect(redis.url)
    with Staged(redis_url=redis.url), Redis.from_url(redis.url) as admin:
        before = (await Secret.find(store)).digest("log")
        admin.flushall()
        assert (await eventually(lambda: Secret.find(store))).digest("log") == before
