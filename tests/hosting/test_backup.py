"""A backup brings back games in mid-round, on either store, while people play."""

import asyncio
import gzip
import shutil
import stat
from contextlib import ExitStack

import pytest
from msgspec.structs import replace
from redis import Redis

from takkart.store.base import Write
from takkart.store.sqlite.database import FILE_NAME
from tests.faults.tables import play_moves
from tests.hosting.owner import Owner
from tests.support.client import Client, catch_up, play_round, request, seat_table
from tests.support.redis import RedisServer


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.backup"


async def second_round(server):
    clients = await seat_table(server.url, options={"turn_seconds": 300, "target": 1000})
    await play_moves(clients, 3)
    await clients[0].do("end")
    await clients[0].do("start")
    await catch_up(clients)
    await play_moves(clients, 3)
    return clients


def hands(clients):
    return [client.me["hand"] for client in clients]


async def check_that_play_goes_on(clients, server, before):
    for client in clients:
        await client.connect(server.url)
    await catch_up(clients)
    assert hands(clients) == before
    await play_round(clients)
    assert len((await clients[0].record(1)).json()["moves"]) == 4
    steps = (await clients[0].record(2, "/steps")).json()["steps"]
    assert steps[-1]["events"][-1]["type"] == "round_over"


@pytest.mark.parametrize(("old", "new"), [("sqlite", "redis"), ("redis", "sqlite")])
async def test_rooms_move_to_the_other_store_with_all_that_they_have(serve, file, old, new):
    old, new = serve(old), serve(new, seed=2)
    clients = await second_round(old)
    lasting = (await request("POST", f"{old.url}/api/rooms")).json()["code"]
    saved = old.run(old.hub.store.load(lasting))
    old.run(
        old.hub.store.save(Write(lasting, 1, 2, saved.room, parts={"a": b"\xff"}, seconds=10**7))
    )
    resident = await Client.create(new.url)

    assert "Backed up 2 rooms" in await Owner.of(old).do("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "Restored 2 rooms" in await Owner.of(new).do("restore", file)
    assert "Already there: 2 rooms" in await Owner.of(new).do("restore", file)

    there, here = (server.run(server.hub.store.whole_room(lasting)) for server in (old, new))
    assert (here.parts, here.expires) == ({"a": b"\xff"}, pytest.approx(there.expires, abs=2))
    await resident.do("say", text="still here")
    await check_that_play_goes_on(clients, new, hands(clients))


async def test_a_newer_room_is_overwritten_only_when_asked_and_its_players_follow(server):
    owner, clients = Owner.of(server), await second_round(server)
    backup, before = await owner.do("backup", "-"), hands(clients)
    await play_moves(clients, 4)
    later, version, step = hands(clients), clients[0].state["v"], clients[0].table["step"]

    said = await owner.do("restore", "-", input=backup)
    assert f"newer one: 1 room ({clients[0].code})" in said
    await clients[0].do("back")
    assert hands(clients) == later != before

    await owner.do("restore", "-", "--overwrite", input=backup)
    for client in clients:
        await client.until(lambda client=client: client.table["step"] > step)
        assert client.state["v"] > version
    assert hands(clients) == before
    await play_moves(clients, 1)
    await check_that_play_goes_on(clients, server, hands(clients))


async def test_an_older_copy_is_replaced_but_not_another_room_with_the_same_code(serve, tmp_path):
    first, twin = serve("sqlite"), serve("sqlite")
    stranger, clients = await Client.create(twin.url), await seat_table(first.url)
    assert stranger.code == clients[0].code
    early = await Owner.of(first).do("backup", "-")
    await play_moves(clients, 2)
    late = await Owner.of(first).do("backup", "-")

    for backup in (early, late):
        assert "Restored 1 room " in await Owner(tmp_path).do("restore", "-", input=backup)
    assert "Restored 0 rooms" in await Owner(tmp_path).do("restore", "-", input=early)
    assert "Restored 0 rooms" in await Owner.of(twin).do("restore", "-", input=late)


async def test_a_finished_match_replaces_its_unfinished_copy_which_would_last_longer(
    serve, tmp_path
):
    server = serve("sqlite")
    clients = await seat_table(server.url, options={"target": 0})
    early = await Owner.of(server).do("backup", "-")
    await play_round(clients)
    for backup in (early, await Owner.of(server).do("backup", "-")):
        assert "Restored 1 room " in await Owner(tmp_path).do("restore", "-", input=backup)
    assert "24 h" in await Owner(tmp_path).do("rooms")


async def test_a_backup_in_the_midst_of_play_has_each_room_at_one_moment(server, serve, file):
    tables = [await seat_table(server.url, options={"hand_size": 10}) for _ in range(3)]
    playing = asyncio.gather(*map(play_round, tables))
    await Owner.of(server).do("backup", file)
    await playing
    new = serve("sqlite")
    await Owner.of(new).do("restore", file)
    for clients in tables:
        for client in clients:
            await client.connect(new.url)
        await play_round(clients)
        steps = (await clients[0].record(1, "/steps")).json()["steps"]
        assert steps[-1]["events"][-1]["type"] == "round_over"


async def test_a_backup_without_the_servers_settings_replaces_no_file(tmp_path, file):
    owner = Owner(tmp_path / "elsewhere")
    first = await owner.run("backup", file)
    assert first.exit_code == 0 and "There is no store" in first.stderr
    file.write_bytes(b"yesterday's")
    assert (await owner.run("backup", file)).exit_code == 1
    assert file.read_bytes() == b"yesterday's"


async def test_restoring_to_a_full_redis_names_the_cure(serve):
    server = serve("redis")
    owner, host = Owner.of(server), await Client.create(server.url)
    backup = await owner.do("backup", "-")
    with Redis.from_url(server.settings.redis_url) as admin:
        admin.config_set("maxmemory", 1)
    await owner.do("close", host.code)
    result = await owner.run("restore", "-", input=backup)
    assert result.exit_code == 1 and "is full; raise its maxmemory" in result.stderr


async def test_a_copy_of_a_stores_own_files_is_refused_and_can_be_backed_up(
    server, serve, tmp_path, file
):
    clients, copy = await second_round(server), tmp_path / "copy"
    with ExitStack() as started:
        if server.settings.redis_url:
            with Redis.from_url(server.settings.redis_url) as admin:
                admin.save()
                shutil.copytree(admin.config_get("dir")["dir"], copy)
            own_file = copy / "dump.rdb"
            owner = Owner(copy, started.enter_context(RedisServer("--dir", str(copy))).url)
        else:
            shutil.copytree(server.settings.data_dir, copy)
            own_file, owner = copy / FILE_NAME, Owner(copy)
        new = serve("sqlite")
        refused = await Owner.of(new).run("restore", own_file)
        assert refused.exit_code == 2 and "start a server on it" in refused.stderr
        await owner.do("backup", file)
    assert "Restored 1 room " in await Owner.of(new).do("restore", file)
    await check_that_play_goes_on(clients, new, hands(clients))


async def test_a_backup_of_an_emptied_store_replaces_no_backup_that_has_rooms(server, file):
    owner = Owner.of(server)
    for _ in range(2):
        assert "Backed up 0 rooms" in await owner.do("backup", file)
    host = await Client.create(server.url)
    await owner.do("backup", file)
    await owner.do("close", host.code)
    for last in (file.read_bytes(), gzip.compress(file.read_bytes()), file.read_bytes()[:-9]):
        file.write_bytes(last)
        result = await owner.run("backup", file)
        assert result.exit_code == 1 and "is left as it is" in result.stderr
        assert (file.read_bytes(), list(file.parent.iterdir())) == (last, [file])


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ({"rounds": {1: b"\xff"}}, "the record of round 1 is damaged, and is left out"),
        ({"rounds": {1: b"{}" * 600_000}}, "the record of round 1 is too large"),
        ({"rounds": {1: b"text"}}, "the record of round 1 is damaged, and is copied"),
        ({"journal": b"\xc3"}, "the record of its round in play is damaged"),
        ({"parts": {"said0": bytes(2_000_000)}}, "its part said0 is too large"),
    ],
    ids=["not text", "swollen", "no record", "in play", "part"],
)
async def test_a_damaged_piece_is_named_and_costs_only_itself(server, serve, file, damage, named):
    clients, other = await second_round(server), await second_round(server)
    before, store = hands(clients), server.hub.store
    whole = server.run(store.whole_room(clients[0].code))
    server.run(store.replace(whole.code, replace(whole, **damage), None))
    result = await Owner.of(server).run("backup", file)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 0 and f"Room {whole.code}: {named}" in line
    new = serve("sqlite")
    assert "Restored 2 rooms" in await Owner.of(new).do("restore", file)
    assert hands([await client.connect(new.url) for client in clients]) == before
    await play_round(clients)
    await check_that_play_goes_on(other, new, hands(other))
