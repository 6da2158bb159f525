"""Two real processes on one Redis, which are killed around their saves."""

import asyncio
import sys
import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

from takkart.rooms.phones.notifications import waiting_work
from takkart.rooms.saved import read_room
from takkart.store import open_store
from takkart.store.due import CLAIM_SECONDS
from tests.slow.web import subscribe
from tests.support.client import seat_table
from tests.support.needs import need
from tests.support.redis import RedisServer
from tests.support.servers import Server

TABLES, TURN = 8, 60
DOOMED = (sys.executable, str(Path(__file__).with_name("doomed.py")))
KILLS = ("before 2", "after 3")


class SharedClock:
    """It stands while work is due, so a busy machine neither ends a claim nor makes a turn late."""

    TICK = 0.001
    """The index rounds its times up to this."""

    def __init__(self, folder):
        self.folder = folder
        self.set(int(time.time()) + self.TICK / 2)  # So nothing is due before it first moves.

    def set(self, now):
        self.now = now
        (self.folder / "next").write_text(str(now))
        (self.folder / "next").replace(self.folder / "now")

    async def go_to_next(self, times):
        if min(times) > self.now - self.TICK:
            self.set(min(times) + 2 * self.TICK)
        await asyncio.sleep(0.02)


async def test_no_due_turn_is_missed_or_handled_twice(service, tmp_path):
    need("redis-server")
    clock = SharedClock(tmp_path)
    for moment in KILLS:
        (tmp_path / moment).touch()
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer())
        env = {
            "TAKKART_REDIS_URL": redis.url,
            "TAKKART_PUSH_ORIGINS": service.origin,
            "SHARED_FOLDER": str(tmp_path),
        }
        servers = [stack.enter_context(Server(env=env, program=DOOMED)) for _ in range(2)]
        tables, browsers = [], []
        for number in range(TABLES):
            options = {"slow": True, "turn_seconds": TURN, "hand_size": 10}
            ann, bob = await seat_table(servers[number % 2].url, options=options)
            tables.append(ann)
            await ann.close()
            await bob.close()
            browsers.append(await subscribe(service, bob))
            await (await ann.connect()).do("call_table")
            await ann.close()

        store = await open_store(redis.url, tmp_path)
        # By room, when each decision was first seen open.
        opened = {table.code: {} for table in tables}

        async def rooms():
            return [read_room((await store.load(code)).room) for code in opened]

        async with asyncio.timeout(120):
            while work := [w for room in await rooms() for w in waiting_work(room)]:
                await clock.go_to_next([one.when for one in work])
            for browser in browsers:
                assert browser.titles[-1].endswith("is waiting at the table")
                assert len(set(browser.titles)) == len(browser.titles)

            kills = 0
            while playing := [room for room in await rooms() if room.match.is_under_way]:
                for room in playing:
                    timeouts = sum(player.timeouts for player in room.people.players.values())
                    opened[room.code].setdefault(timeouts, room.clocks.asked_at)
                for server in servers:
                    if server.process.poll() is not None:
                        kills += 1
                        await asyncio.to_thread(server.start)
                        clock.set(clock.now + CLAIM_SECONDS + 1)
                await clock.go_to_next([room.clocks.look_at for room in playing])
        await store.close()

        assert kills == len(KILLS)
        for table in tables:
            await table.connect()
            history = [e["seat"] for e in table.frames[-1]["history"] if e["type"] == "timed_out"]
            assert sorted(history) == [0, 0, 1, 1]
            assert list(opened[table.code]) == [0, 1, 2, 3]
            assert all(b - a >= TURN for a, b in pairwise(opened[table.code].values()))
            await table.close()
