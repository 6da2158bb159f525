"""Kept tables in the owner's commands."""

import time

import pytest
from msgspec.structs import replace

from takkart.upkeep.restoring import put_back
from tests.hosting.owner import Owner
from tests.web.test_kept import TITLE, ask, go_home, invitation, kept_table, win


@pytest.mark.parametrize(("old", "new"), [("sqlite", "redis"), ("redis", "sqlite")])
async def test_a_table_is_listed_and_moves_to_the_other_store(serve, tmp_path, old, new):
    old, new, file = serve(old), serve(new, seed=2), tmp_path / "backup"
    ann, bob = await kept_table(old, "Ann", "Bob")
    key = (await invitation(ann))["key"]
    await go_home(ann, bob)
    await Owner.of(old).do("backup", file)
    await Owner.of(new).do("restore", file)

    # A later backup replaces it, though nobody is in the room by whom to know it.
    await win(old, [await ann.connect(), await bob.connect()])
    await go_home(ann, bob)
    await Owner.of(old).do("backup", tmp_path / "later")
    assert "Restored 1 room" in await Owner.of(new).do("restore", tmp_path / "later")

    row = (await Owner.of(new).rooms())[ann.code]
    assert (row["title"], row["members"], row["players"]) == (TITLE, 2, 0)
    listed = await Owner.of(new).do("rooms")
    assert "366 days" in listed and "Kept, 2 in all" in listed and key not in listed
    await bob.connect(new.url)
    assert (await invitation(bob))["key"] == key
    assert (await ask(bob, "rooms/{}/standings")).json()["players"][0]["won"] == 2


async def test_a_table_from_a_very_old_backup_gets_a_year(serve):
    server = serve("sqlite")
    ann, _ = await kept_table(server, "Ann", "Bob")
    store = server.hub.store
    whole = server.run(store.whole_room(ann.code))
    await Owner.of(server).do("close", ann.code)
    server.run(put_back(store, replace(whole, expires=1), overwrite=False))
    assert server.run(store.whole_room(ann.code)).expires > time.time() + 365 * 86400


async def test_damaged_standings_cost_a_table_only_its_standings(server, serve, tmp_path):
    ann, bob = await kept_table(server, "Ann", "Bob")
    key, store = (await invitation(ann))["key"], server.hub.store
    await go_home(ann, bob)
    whole = server.run(store.whole_room(ann.code))
    (name,) = (name for name in whole.parts if name.startswith("standings"))
    server.run(store.replace(ann.code, replace(whole, parts=whole.parts | {name: b"?"}), None))
    result = await Owner.of(server).run("backup", tmp_path / "backup")
    assert f"Room {ann.code}: its standings are damaged" in result.stderr
    new = serve("sqlite")
    await Owner.of(new).do("restore", tmp_path / "backup")
    await bob.connect(new.url)
    assert (await invitation(bob))["key"] == key
    assert (await ask(bob, "rooms/{}/standings")).status_code == 200
