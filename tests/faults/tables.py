"""Tables whose players are on different servers."""

import asyncio
from contextlib import ExitStack, contextmanager
from random import Random

from takkart.engine.records import read_record
from takkart.engine.replay import outcome_of
from tests.support.client import Client, catch_up, pick
from tests.support.servers import Server

NO_CLOCKS = {"TAKKART_RATE_LIMITS": "false", "TAKKART_BOT_PACE": "0"}


@contextmanager
def two_servers(redis_url, **settings):
    with ExitStack() as stack:
        pair = [Server(env={"TAKKART_REDIS_URL": redis_url, **settings}) for _ in range(2)]
        for server in pair:
            stack.callback(server.stop)
            server.start(wait=False)
        for server in pair:
            server.wait_ready()
        yield pair


async def split_table(servers, bots=0, **room):
    """A dealt round with one person on each of these servers. The first is the host."""
    host = await Client.create(servers[0].url, **room)
    clients = [host, *[await Client.join(server.url, host.code) for server in servers[1:]]]
    for _ in range(bots):
        await host.do("add_bot", level="normal")
    await host.do("start")
    await catch_up(clients)
    return clients


def next_move(clients):
    """Somebody who has to move, and the fields of a command that they may send."""
    for client in clients:
        if move := pick(client.state, Random(0)):
            return client, {"step": client.table["step"], "move": move}
    raise AssertionError("nobody is asked to move")


async def play_moves(clients, count):
    for _ in range(count):
        mover, fields = next_move(clients)
        await mover.do("move", **fields)
        await catch_up(clients)


async def finish(clients):
    """End the round, check that its record replays to what the table shows, and give its moves."""
    host = clients[0]
    if host.room["phase"] == "playing":
        await host.do("end")
    record = read_record((await host.record(host.table["round"])).content)
    outcome = outcome_of(record)
    assert outcome.refused is None
    assert list(map(len, outcome.hands)) == [seat["cards"] for seat in host.table["seats"]]
    await asyncio.gather(*(client.close() for client in clients))
    return [move for move in record.moves if move != "timeup"]


def view(client):
    """What a player sees of the game, without the clocks."""
    return client.me, {name: value for name, value in client.table.items() if "ms_" not in name}
