"""A client that stops reading is cut off, and delays nobody."""

import socket

from tests.faults.tables import finish, play_moves, split_table
from tests.support.client import catch_up
from tests.support.staged import Staged

MAX_MESSAGES = 20_000  # About 30 MB, which is far more than any kernel buffers.


async def test_the_others_play_on_and_it_can_come_back():
    with Staged() as server:
        server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_384)  # Fills sooner.
        clients = talker, deaf = await split_table([server] * 2)
        wire = deaf.socket.transport
        wire.pause_reading()
        for n in range(MAX_MESSAGES):
            await talker.do("say", text="🎉" * 200)
            if not talker.room["players"][1]["online"]:
                break
            if n % 100 == 0:  # It still writes, so it is not the heartbeat that ends it.
                wire.write(b"\x8a\x80\0\0\0\0")  # An empty pong.
        assert not talker.room["players"][1]["online"]

        wire.abort()
        await deaf.connect()
        await catch_up(clients)
        await play_moves(clients, 2)
        assert len(await finish(clients)) == 2
