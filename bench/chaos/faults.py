"""The things that go wrong. Each returns once it is over."""

import asyncio
import time
from collections import defaultdict
from random import Random

import httpx

from bench.chaos.players import Player
from tests.faults.relay import Relay
from tests.store.waiting import eventually
from tests.support.client import request
from tests.support.redis import RedisServer
from tests.support.servers import Server


class Faults:
    def __init__(
        self, redis: RedisServer, relays: dict[Server, Relay], players: list[Player]
    ) -> None:
        self.redis = redis
        self.relays = relays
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

    async def kill_server(self, rng: Random) -> None:
        server = rng.choice(list(self.relays))
        async with self._busy[server]:
            await asyncio.to_thread(server.kill)
            await self._start(server)

    async def stop_server(self, rng: Random) -> None:
        server = rng.choice(list(self.relays))
        async with self._busy[server]:
            began = time.monotonic()
            status = await asyncio.to_thread(server.terminate)
            self.slowest_stop = max(self.slowest_stop, time.monotonic() - began)
            assert status == 0, f"SIGTERM ended a server with status {status}"
            await self._start(server)

    async def kill_redis(self, rng: Random) -> None:
        async with self._busy[self.redis]:
            await asyncio.to_thread(self.redis.kill)
            for server in self.relays:
                assert not await _says_ready(server), "/readyz passed with Redis down"
            await asyncio.sleep(rng.uniform(0, 1))
            await asyncio.to_thread(self.redis.start)

    async def lose_reply(self, rng: Random) -> None:
        def lost() -> int:
            return sum(relay.replies_lost for relay in self.relays.values())

        def has_lost_one() -> bool:
            for relay in self.relays.values():
                relay.lose_reply(None if lost() > before else b"takkart:room:")
            return lost() > before

        before = lost()
        await eventually(has_lost_one)

    async def cut_notices(self, rng: Random) -> None:
        relay = self._any_relay(rng)
        relay.refuse_subscribers = True
        relay.cut(subscribers_only=True)
        await asyncio.sleep(rng.uniform(0, 1))
        relay.refuse_subscribers = False

    async def silence_notices(self, rng: Random) -> None:
        self._any_relay(rng).silence(subscribers_only=True)

    async def silence_redis(self, rng: Random) -> None:
        self._any_relay(rng).silence()

    async def drop_sockets(self, rng: Random) -> None:
        for player in rng.sample(self.players, 5):
            player.lose_socket()

    async def stop_reading(self, rng: Random) -> None:
        for player in rng.sample(self.players, 5):
            player.stop_reading()

    def _any_relay(self, rng: Random) -> Relay:
        return rng.choice(list(self.relays.values()))

    async def _start(self, server: Server) -> None:
        """A server that finds Redis down exits, and is started again as a supervisor would."""

        async def is_up() -> bool:
            if not server.running:
                server.start(wait=False)
            return await _says_ready(server)

        await eventually(is_up)
        # Nobody would come back to it otherwise, and no table would be split any more.
        for player in self.players[list(self.relays).index(server) :: len(self.relays)]:
            player.lose_socket()


async def _says_ready(server: Server) -> bool:
    try:
        return (await request("GET", f"{server.url}/readyz")).status_code == 200
    except httpx.TransportError:
        return False
