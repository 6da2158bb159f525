"""One run: sets the tables, brings the faults in waves, and audits what is left."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from random import Random

from bench.chaos.audit import audit_log, audit_table
from bench.chaos.faults import Faults
from bench.chaos.players import Player
from tests.faults.cable import Cable
from tests.store.waiting import eventually
from tests.support.client import Client, request
from tests.support.redis import RedisServer
from tests.support.servers import Server

PEOPLE_AT_A_TABLE = 3
MOST_FAULTS_AT_ONCE = 3
STOP_SECONDS = 5
STUCK_SECONDS = 25
"""Less than the time after which a bot would stand in for someone, and hide that they are stuck."""

Tables = dict[str, list[Player]]


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    rounds: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    resent: int = 0
    sockets: int = 0
    slowest_recovery: float = 0
    slowest_stop: float = 0
    problems: list[str] = field(default_factory=list)


async def run(faults: int, seed: int, servers: int = 2) -> Report:
    report = Report()
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisServer("--appendonly", "yes", "--appendfsync", "always"))
        cables = {}
        for _ in range(servers):
            cable = await stack.enter_async_context(Cable(redis.port))
            server = Server(env={"TAKKART_REDIS_URL": cable.url, "TAKKART_BOT_PACE": "0.03"})
            stack.callback(server.stop)
            cables[server.start(wait=False)] = cable
        for server in cables:
            await asyncio.to_thread(server.wait_ready)
        tables = await _set_tables([server.url for server in cables], Random(seed))
        players = [player for table in tables.values() for player in table]
        stack.push_async_callback(_hang_up, players)
        trouble = Faults(redis, cables, players)
        try:
            async with asyncio.TaskGroup() as tasks:
                playing = [tasks.create_task(player.play()) for player in players]
                await _bring_faults(trouble, faults, tables, Random(seed), report)
                for player in players:
                    player.stop()
                _, stuck = await asyncio.wait(playing, timeout=STUCK_SECONDS)
                assert not stuck, "a player never saw the last round end"
        except* Exception as errors:
            report.problems += map(repr, errors.exceptions)
        else:
            for game, table in tables.items():
                report.problems += (f"{game}: {problem}" for problem in audit_table(table))
                report.rounds[game] = len({n for player in table for n in player.endings})
        for server in cables:
            report.problems += audit_log(server.log, players)
    report.moves = sum(player.moves for player in players)
    report.resent = sum(player.resent for player in players)
    report.sockets = sum(bool(client.socket) for player in players for client in player.clients)
    report.slowest_stop = trouble.slowest_stop
    if report.slowest_stop > STOP_SECONDS:
        report.problems.append(f"SIGTERM took {report.slowest_stop:.1f} s to end a server")
    return report


async def _set_tables(urls: list[str], chance: Random) -> Tables:
    """One for each game, with a bot and with people on every server."""
    tables = {}
    for game in (await request("GET", f"{urls[0]}/api/catalog")).json()["games"]:
        # With no turn clock, nothing but the players can keep a table going.
        options = game["presets"].get("party", {}) | {"turn_seconds": 0}
        host = await Client.create(urls[0], game=game["id"], options=options)
        await host.do("add_bot", level="normal")
        guests = [
            await Client.join(urls[n % len(urls)], host.code) for n in range(1, PEOPLE_AT_A_TABLE)
        ]
        tables[game["id"]] = [Player(c, urls, Random(chance.random())) for c in (host, *guests)]
    return tables


async def _bring_faults(
    trouble: Faults, count: int, tables: Tables, chance: Random, report: Report
) -> None:
    """Every kind comes once before any comes again, and those of one wave overlap."""

    async def bring(kind: str, chance: Random) -> None:
        await asyncio.sleep(chance.uniform(0, 0.5))
        await trouble.kinds[kind](chance)
        report.faults[kind] += 1

    kinds = []
    while len(kinds) < count:
        kinds += chance.sample(list(trouble.kinds), len(trouble.kinds))
    del kinds[count:]
    await _see_everyone_move(tables, "the start")
    while kinds:
        size = chance.randint(1, MOST_FAULTS_AT_ONCE)
        wave, kinds = kinds[:size], kinds[size:]
        await asyncio.gather(*(bring(kind, Random(chance.random())) for kind in wave))
        began = time.monotonic()
        await _see_everyone_move(tables, " and ".join(wave))
        report.slowest_recovery = max(report.slowest_recovery, time.monotonic() - began)


async def _see_everyone_move(tables: Tables, after: str) -> None:
    def moves(game: str) -> int:
        return sum(player.moves for player in tables[game])

    def still() -> list[str]:
        return [game for game, goal in goals.items() if moves(game) < goal]

    goals = {game: moves(game) + 2 * PEOPLE_AT_A_TABLE for game in tables}
    try:
        await asyncio.wait_for(eventually(lambda: not still()), STUCK_SECONDS)
    except TimeoutError:
        seen = [_last_seen(player) for game in still() for player in tables[game]]
        raise AssertionError(f"{still()} stuck after {after}: {seen}") from None


def _last_seen(player: Player) -> str:
    if (client := player.client) is None:
        return "no socket"
    waiting = client.table and client.table["waiting"]
    return (
        f"seat {client.me['seat']} on {client.url} last got {client.frames[-1]['type']},"
        f" at version {client.state['v']}, waiting for {waiting}"
    )


async def _hang_up(players: list[Player]) -> None:
    opened = [client for player in players for client in player.clients if client.reader]
    for client in opened:
        client.socket.transport.abort()
    await asyncio.gather(*(client.reader for client in opened))
