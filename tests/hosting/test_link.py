"""`takkart link`: the server's owner gives a person their place back."""

import pytest

from tests.hosting.owner import Owner
from tests.store.waiting import eventually
from tests.support.client import Client, request


async def family(server):
    ann = await Client.create(server.url, name="Ann")
    bob = await Client.join(server.url, ann.code, name="علی رضا")
    await bob.do("add_local", name="Kid")
    await ann.do("keep", title="Ours")
    return ann, bob


async def open_link(server, link):
    address, _, transfer = link.strip().partition("#transfer=")
    return await Client.join(server.url, address.rpartition("/r/")[2], transfer=transfer)


async def test_with_every_browser_lost_a_link_gives_the_owner_her_table_once(server):
    ann, bob = await family(server)
    for client in (ann, bob):
        await client.close()
    await eventually(lambda: not server.hub.rooms)
    link = await Owner.of(server).do("link", ann.code, " ann ")
    again = await open_link(server, link)
    assert again.player == again.room["owner"] == ann.player
    await again.do("new_key")
    with pytest.raises(AssertionError, match="bad_token"):
        await open_link(server, link)


async def test_links_for_two_people_on_one_phone_work_at_once_while_people_play(server):
    ann, bob = await family(server)
    await ann.do("start")
    owner = Owner.of(server)
    links = [await owner.do("link", ann.code, *name) for name in (["Kid"], ["علي", "رضا"])]
    kid, dad = [await open_link(server, link) for link in links]
    assert (kid.me["seat"], dad.player) == (2, bob.player)
    await bob.reader
    assert bob.socket.close_reason == "seat_moved"
    headers = {"Authorization": f"Bearer {kid.token}"}
    standings = await request(
        "GET", f"{server.url}/api/rooms/{ann.code}/standings", headers=headers
    )
    assert len(standings.json()["players"]) == 3


async def test_a_wrong_name_or_code_is_named_and_changes_nothing(server):
    ann, _ = await family(server)
    owner, before = Owner.of(server), ann.state["v"]
    for arguments, words in [
        ((ann.code, "Zed"), "Ann, علی رضا, Kid"),
        ((ann.code, "x" * 500), "24 characters"),
        (("111111", "Ann"), "no room 111111"),
        (("abc", "Ann"), "not a room's code"),
    ]:
        result = await owner.run("link", *arguments)
        assert result.exit_code and words in result.output and "#transfer" not in result.output
    assert (await ann.do("back"))["v"] == before + 1
