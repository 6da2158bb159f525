"""One table over two server processes, on one Redis and on a cluster."""

import asyncio

import pytest

from tests.faults.cluster import Cluster
from tests.faults.tables import NO_CLOCKS, finish, next_move, split_table, two_servers, view
from tests.support.client import Client, catch_up, play_round, request
from tests.support.needs import need
from tests.support.servers import Server
from tests.support.staged import SkippingClock, Staged


@pytest.fixture(scope="module", params=["redis", "cluster"])
def url(request):
    need("redis-server")
    if request.param == "redis":
        yield request.getfixturevalue("redis_url")
    else:
        with Cluster() as cluster:
            yield cluster.url


@pytest.fixture(scope="module")
def pair(url):
    with two_servers(url, **NO_CLOCKS) as pair:
        yield pair
        assert "Traceback" not in pair[0].log + pair[1].log


def is_online(client, other):
    return next(p["online"] for p in client.room["players"] if p["id"] == other.player)


async def hears(client, kind, fields, expected):
    """Each event once. One whose notice a reload overtook comes late, so in any order."""

    def heard():
        return [tuple(map(event.get, fields)) for event in client.events if event["type"] == kind]

    await client.until(lambda: len(heard()) >= len(expected))
    assert sorted(heard()) == sorted(expected)


async def test_both_processes_tell_each_play_of_people_and_bots_once(pair):
    clients = await split_table(pair, bots=2, options={"hand_size": 4})
    await play_round(clients)
    moves = map(str.split, (await clients[0].record(1)).json()["moves"])
    plays = [(int(seat), rest[0]) for seat, do, *rest in moves if do == "play"]
    for client in clients:
        await hears(client, "played", ("seat", "face"), plays)
    await finish(clients)


async def test_a_command_sent_again_to_the_other_process_is_not_applied_again(pair):
    clients = await split_table(pair)
    mover, fields = next_move(clients)
    await mover.do("move", id="once", **fields)
    before = view(mover)
    await mover.connect(next(server.url for server in pair if server.url != mover.url))
    await mover.do("move", id="once", **fields)
    assert view(mover) == before
    assert len(await finish(clients)) == 1


async def test_commands_that_race_on_two_processes_are_each_applied_once(pair):
    clients = await split_table(pair)

    async def talk(client):
        for n in range(30):
            await client.do("say", text=f"{client.player} {n}")

    await asyncio.gather(*map(talk, clients))
    said = [(f"{client.player} {n}",) for client in clients for n in range(30)]
    for client in clients:
        await hears(client, "said", ("text",), said)
    await finish(clients)


async def test_a_rush_on_both_processes_fills_each_seat_once(pair):
    host = await Client.create(pair[0].url)
    joins = (request("POST", f"{s.url}/api/rooms/{host.code}/players") for s in pair * 8)
    answers = [response.json() for response in await asyncio.gather(*joins)]
    assert len({answer["player"] for answer in answers if "player" in answer}) == 9
    assert [answer["code"] for answer in answers].count("room_full") == 7
    await host.until(lambda: len(host.room["players"]) == 10)
    await host.close()


async def test_a_tab_on_the_other_process_takes_over_and_stays_online(pair):
    host, old = await split_table(pair)
    new = await Client(host.url, vars(old)).connect()
    await old.reader
    assert old.close_code == 4001
    await new.do("say", text="still here")
    await catch_up([host, new])
    assert is_online(host, new)
    await finish([host, new])


async def test_a_removal_and_the_end_of_a_room_reach_the_other_process(pair):
    host, guest = await split_table(pair)
    await host.do("remove", player=guest.player)
    await guest.reader
    assert guest.close_code == 4003
    await host.do("leave")
    await host.reader
    assert (await request("GET", f"{pair[1].url}/api/rooms/{host.code}")).status_code == 404


async def test_a_deadline_that_both_processes_meet_acts_once(url):
    clock = SkippingClock()
    with Staged(1, clock, redis_url=url) as one, Staged(2, clock, redis_url=url) as two:
        clients = await split_table([one, two], options={"turn_seconds": 300})
        for _ in range(310 // 2):
            clock.skipped += 2
            await asyncio.gather(
                *(
                    asyncio.to_thread(stage.run, stage.hub.rooms[clients[0].code].tick())
                    for stage in (one, two)
                )
            )
        await clients[0].do("say", text="over")
        await catch_up(clients)
        for client in clients:
            await hears(client, "timed_out", (), [()])
            assert all(player["online"] for player in client.room["players"])
        assert len({move.split()[0] for move in await finish(clients)}) == 1


async def test_the_players_of_a_killed_process_are_away_within_30_seconds(redis_url):
    with (
        Server(env={"TAKKART_REDIS_URL": redis_url}) as doomed,
        Staged(3, redis_url=redis_url) as s,
    ):
        lost, survivor = await split_table([doomed, s])
        assert is_online(survivor, lost)
        doomed.kill()
        s.skip(25)
        await survivor.until(lambda: not is_online(survivor, lost), seconds=5)
        await lost.connect(s.url)
        await survivor.until(lambda: is_online(survivor, lost))
        await finish([lost, survivor])
