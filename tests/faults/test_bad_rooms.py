"""A saved room that this version cannot use harms no other, and is left as it is."""

import asyncio

import msgspec
import pytest

from takkart.rooms.state.model import FORMAT
from takkart.store.base import Write
from tests.faults.tables import finish, play_moves, split_table
from tests.store.waiting import eventually
from tests.support.client import request
from tests.support.staged import Staged


def changed(**fields):
    return lambda room: msgspec.msgpack.encode(msgspec.msgpack.decode(room) | fields)


DAMAGE = {
    "newer": (changed(format=FORMAT + 1, people="another shape"), "room_too_new"),
    "empty": (lambda room: b"", "room_unreadable"),
    "cut short": (lambda room: room[: len(room) // 2], "room_unreadable"),
    "wrong shape": (changed(people={"players": [1, 2]}), "room_unreadable"),
    "unknown game": (changed(game="chess"), "room_too_new"),
    "unknown option": (changed(options={"gravity": False}), "room_too_new"),
    "unknown player": (
        changed(match={"phase": "playing", "seats": ["p8", "p9"]}),
        "room_unreadable",
    ),
}


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def server(request):
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    with Staged(4, redis_url=url) as server:
        yield server


@pytest.mark.parametrize("kind", DAMAGE)
async def test_it_is_refused_on_every_way_in(server, kind):
    damage, code = DAMAGE[kind]
    bystanders, victims = await split_table([server] * 2), await split_table([server] * 2)
    await asyncio.gather(*(client.close() for client in victims))
    host, store = victims[0], server.hub.store
    await eventually(lambda: host.code not in server.hub.rooms)
    saved = server.run(store.load(host.code))
    assert server.run(store.save(Write(host.code, saved.version, 99, damage(saved.room))))
    damaged = server.run(store.load(host.code))

    with pytest.raises(ConnectionError):
        await host.connect()
    assert (host.close_code, host.socket.close_reason) == (4004, code)
    for method, path in [("GET", ""), ("POST", "/players"), ("GET", "/rounds/1")]:
        response = await request(method, f"{server.url}/api/rooms/{host.code}{path}")
        assert (response.status_code, response.json()["code"]) == (409, code)
    assert server.run(store.load(host.code)) == damaged
    await play_moves(bystanders, 2)
    assert len(await finish(bystanders)) == 2
