"""What 8a321a0 stored opens whole, from its SQLite file and from its backup."""

import json
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from takkart.store.sqlite.database import FILE_NAME
from tests.hosting.owner import Owner
from tests.rooms.test_format import holds
from tests.support.client import Client, catch_up, play_round, request
from tests.support.staged import Staged

FIXTURES = Path(__file__).parents[1] / "fixtures" / "kept"
MADE = json.loads((FIXTURES / "format-2.json").read_text("utf-8"))
FAMILY = MADE["family"]


@pytest.fixture(params=["its own file", "sqlite", "redis"])
async def server(request, serve):
    """Its clock is a minute after the fixtures were made."""
    with ExitStack() as started:
        if request.param == "its own file":
            server = Staged()
            copy = shutil.copy(FIXTURES / "format-2.sqlite3", server.settings.data_dir / FILE_NAME)
            with closing(sqlite3.connect(copy)) as database, database:
                database.execute("UPDATE rooms SET expires = ?", [time.time() + 3600])
            started.enter_context(server)
        else:
            server = serve(request.param)
            await Owner.of(server).do("restore", FIXTURES / "format-2.backup")
        server.clock.skipped = MADE["time"] + 60 - time.time()
        yield server


async def seat(server, room, name):
    return await Client(server.url, {"code": room["code"], **room["seats"][name]}).connect()


async def get(client, path):
    headers = {"Authorization": f"Bearer {client.token}"}
    answer = await request("GET", f"{client.url}/api/rooms/{client.code}/{path}", headers=headers)
    return answer.json()


async def test_a_kept_table_in_mid_round_is_all_there_and_plays_on(server):
    ann, bob, tv = [await seat(server, FAMILY, name) for name in ("Ann", "Bob", "TV")]
    assert holds(ann.table, FAMILY["table"]) and ann.me["hand"] == FAMILY["hand"]
    assert (ann.room["title"], ann.room["owner"]) == ("Friday cousins", ann.player)
    assert (ann.room["options"]["stacking"], ann.room["rounds"]) == ("same", [2])
    said = [e.get("text") or e["reaction"] for e in tv.frames[0]["history"] if e["type"] == "said"]
    assert said == ["Same time next week?", "👍", "باشه"]
    assert await get(ann, "standings") == FAMILY["standings"]
    assert await get(ann, "rounds/2") == FAMILY["record"]
    assert (await get(bob, "invite"))["key"] == FAMILY["key"]

    gran = await Client.join(server.url, ann.code, transfer=FAMILY["transfer"])
    assert gran.player == FAMILY["seats"]["Gran"]["player"]
    rex = await Client.join(
        server.url, ann.code, reclaim=FAMILY["seats"]["Rex"]["player"], key=FAMILY["key"]
    )
    assert (await tv.send("approve", player=rex.player))["code"] == "not_host"
    await bob.do("approve", player=rex.player)
    await play_round([ann, bob])
    assert (await get(ann, "rounds/3"))["players"] == ["Ann", "Bob", "Kid"]

    await bob.do("leave", forget=True)
    assert not {"Bob", "Kid"} & set((await get(ann, "rounds/2"))["players"])


async def test_a_table_that_was_given_to_a_removed_member_has_an_owner_again(server):
    ann = await seat(server, MADE["given_to_nobody"], "Ann")
    assert ann.room["owner"] == ann.player
    await ann.do("new_key")


async def test_a_room_that_is_kept_after_the_upgrade_counts_the_match_on_show(server):
    evening = MADE["evening"]
    ann, bob = [await seat(server, evening, name) for name in ("Ann", "Bob")]
    await ann.do("start")
    await catch_up([ann, bob])
    await play_round([ann, bob])
    await ann.do("keep", title="Ours")
    first = (await get(ann, "standings"))["matches"][1]
    assert [player["id"] for player in first["players"] if player["won"]] == evening["champions"]


async def test_the_backup_can_replace_a_table_that_has_moved_on(server):
    ann = await seat(server, FAMILY, "Ann")
    await ann.do("end")
    await Owner.of(server).do("restore", "--overwrite", FIXTURES / "format-2.backup")
    await ann.until(lambda: ann.room["phase"] == "playing")
    assert ann.me["hand"] == FAMILY["hand"] and await get(ann, "standings") == FAMILY["standings"]
