"""A server process that ends, by force or when asked."""

import os
import signal

import pytest

from tests.faults.tables import NO_CLOCKS, finish, next_move, play_moves, split_table, view
from tests.support.client import catch_up
from tests.support.servers import Server


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def server(request):
    url = request.getfixturevalue("redis_url") if request.param == "redis" else ""
    with Server(env={"TAKKART_REDIS_URL": url, **NO_CLOCKS}) as server:
        yield server


async def test_kill_9_in_mid_round_gives_back_the_same_game(server):
    clients = await split_table([server] * 3)
    await play_moves(clients, 4)
    mover, last = next_move(clients)
    await mover.do("move", id="last", **last)
    server.kill()
    before = view(mover)

    server.start()
    for client in clients:
        await client.connect()
    await catch_up(clients)
    assert view(mover) == before
    await mover.do("move", id="last", **last)
    assert view(mover) == before
    await play_moves(clients, 1)
    assert len(await finish(clients)) == 6


async def test_sigterm_does_not_wait_for_a_client_that_ignores_it(server):
    polite, deaf = await split_table([server] * 2)
    before = view(polite)
    deaf.socket.transport.pause_reading()
    assert server.terminate() == 0
    assert "stopped without waiting" not in server.log
    await polite.reader
    assert polite.close_code == 1012
    deaf.socket.transport.abort()

    server.start()
    assert view(await polite.connect()) == before
    await polite.close()


async def test_sigterm_ends_a_server_whose_redis_is_frozen(redis):
    with Server(env={"TAKKART_REDIS_URL": redis.url}) as server:
        clients = await split_table([server] * 2)
        os.kill(redis.pid, signal.SIGSTOP)
        assert server.terminate(seconds=5) == 0
        for client in clients:
            await client.reader
