"""The things that go wrong. Each returns once it is over."""

import asyncio
import time
from collections import defaultdict
from random import Random

import httpx

from bench.chaos.players import Player
from tests.faults.cable import Cable
from tests.store.waiting import eventually
from tests.support.client import request
from tests.support.redis import RedisServer
from tests.support.servers import Server


class Faults:
    def __init__(
        self, redis: RedisServer, cables: dict[Server, Cable], players: list[Player]
    ) -> None:
        self.redis = redis
        self.cables = cables
        self.players = players
        self.slowest_stop = 0.0
        self._busy = defaultdict(asyncio.Lock)
        self.kinds = {
            "a server is killed": self.kill_server,
            "a server gets SIGTERM": self.stop_server,
            "Redis is killed": self.kill_redis,
            "a save's reply is lost": self.lose_reply,
            "pub/sub is cut": self.cut_notices,
            "pub/sub goes silent": self.silence_notices,
            "all links to Redis go silent": self.silence_redis,
            "sockets drop": self.drop_sockets,
            "sockets stop reading": self.stop_reading,
        }

    async def kill_server(self, chance: Random) -> None:
        server = chance.choice(list(self.cables))
        async with self._busy[server]:
            await asyncio.to_thread(server.kill)
            await self._start(server)

    async def stop_server(self, chance: Random) -> None:
        server = chance.choice(list(self.cables))
        async with self._busy[server]:
            began = time.monotonic()
            status = await asyncio.to_thread(server.terminate)
            self.slowest_stop = max(self.slowest_stop, time.monotonic() - began)
            assert status == 0, f"SIGTERM ended a server with status {status}"
            await self._start(server)

    async def kill_redis(self, chance: Random) -> None:
        async with self._busy[self.redis]:
            await asyncio.to_thread(self.redis.kill)
            for server in self.cables:
                assert not await _says_ready(server), "/readyz passed with Redis down"
            await asyncio.sleep(chance.uniform(0, 1))
            await asyncio.to_thread(self.redis.start)

    async def lose_reply(self, chance: Random) -> None:
        def lost() -> int:
            return sum(cable.replies_lost for cable in self.cables.values())

        def has_lost_one() -> bool:
            for cable in self.cables.values():
                cable.lose_reply(None if lost() > before else b"takkart:room:")
            return lost() > before

        before = lost()
        await eventually(has_lost_one)

    async def cut_notices(self, chance: Random) -> None:
        cable = self._any_cable(chance)
        cable.refuse_subscribers = True
        cable.cut(subscribers_only=True)
        await asyncio.sleep(chance.uniform(0, 1))
        cable.refuse_subscribers = False

    async def silence_notices(self, chance: Random) -> None:
        self._any_cable(chance).silence(subscribers_only=True)

    async def silence_redis(self, chance: Random) -> None:
        self._any_cable(chance).silence()

    async def drop_sockets(self, chance: Random) -> None:
        for player in chance.sample(self.players, 5):
            player.lose_socket()

    async def stop_reading(self, chance: Random) -> None:
        for player in chance.sample(self.players, 5):
            player.stop_reading()

    def _any_cable(self, chance: Random) -> Cable:
        return chance.choice(list(self.cables.values()))

    async def _start(self, server: Server) -> None:
        """A server that finds Redis down exits, and is started again as a supervisor would."""

        async def is_up() -> bool:
            if not server.running:
                server.start(wait=False)
            return await _says_ready(server)

        await eventually(is_up)
        # Nobody would come back to it otherwise, and no table would be split any more.
        for player in self.players[list(self.cables).index(server) :: len(self.cables)]:
            player.lose_socket()


async def _says_ready(server: Server) -> bool:
    try:
        return (await request("GET", f"{server.url}/readyz")).status_code == 200
    except httpx.TransportError:
        return False
