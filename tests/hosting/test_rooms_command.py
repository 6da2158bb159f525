"""`takkart rooms` and `takkart close`, beside a running server."""

import asyncio

import pytest

from takkart.cli.common import progress
from takkart.store.base import Write
from tests.hosting.owner import Owner
from tests.support.client import PATIENCE, Client, request, seat_table


async def test_rooms_lists_who_plays_what_and_no_hand(server):
    owner = Owner.of(server)
    assert await owner.rooms() == {}
    host, _ = await seat_table(server.url, game="flip", name="[red]مینا")
    await Client.join(server.url, host.code, watch=True)
    server.run(server.hub.store.save(Write("111111", 0, 1, b"not a room")))

    rooms = await owner.rooms()
    assert rooms.keys() == {host.code, "111111"}
    expected = {"game": "flip", "phase": "playing", "players": 2, "spectators": 1, "online": 3}
    assert rooms[host.code].items() >= expected.items()
    assert rooms["111111"]["error"] == "room_unreadable"

    table = await owner.do("rooms")
    tag = rooms[host.code]["tag"]
    row = [host.code, "flip", "playing", "2", "3", "7", "days", tag, "[red]مینا,"]
    assert table.splitlines()[1].split()[: len(row)] == row
    assert "2 rooms in" in table
    assert not any(card["face"] in table + str(rooms) for card in host.me["hand"])


async def test_rooms_lists_a_room_with_an_absurd_expiry_or_deep_nesting(server):
    nested = b"\x81\xa1x" + b"\x91" * 100_000 + b"\xc0"
    server.run(server.hub.store.save(Write("111111", 0, 1, nested, seconds=18 * 10**11)))
    assert (await Owner.of(server).rooms())["111111"]["error"] == "room_unreadable"


async def test_close_ends_one_room_and_its_sockets(server):
    owner = Owner.of(server)
    closed, other = await seat_table(server.url), await seat_table(server.url)
    code = closed[0].code
    assert await owner.do("close", code) == f"Room {code} is closed.\n"
    await asyncio.wait_for(asyncio.gather(*(client.reader for client in closed)), PATIENCE)
    assert [client.close_code for client in closed] == [4004, 4004]
    assert (await request("GET", f"{server.url}/api/rooms/{code}")).status_code == 404
    await other[0].do("say", text="still here")

    again = await owner.run("close", code)
    assert (again.exit_code, again.stdout) == (1, "")
    assert f"There is no room {code}" in again.stderr


@pytest.mark.parametrize(
    "typed", [["۴۸۲۹۱۳"], ["482", "913"], ["482-913"], ["https://a.test/uno/r/482913?lang=fa"]]
)
async def test_close_takes_a_code_as_people_have_it(tmp_path, typed):
    assert "There is no room 482913 " in (await Owner(tmp_path).run("close", *typed)).stderr


async def test_looking_makes_no_store_and_a_wrong_one_is_one_line(tmp_path):
    assert await Owner(tmp_path / "nothing").rooms() == {}
    assert (await Owner(tmp_path / "nothing").run("close", "482913")).exit_code == 1
    assert not (tmp_path / "nothing").exists()
    assert (await Owner(tmp_path).run("close", "*")).exit_code == 2
    result = await Owner(tmp_path, f"unix://{tmp_path}/none.sock").run("rooms")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


def test_long_work_shows_its_progress_also_without_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0)
    assert list(progress.with_progress("abcd", "Restoring", 4)) == list("abcd")
    assert capsys.readouterr().err.splitlines()[2] == "Restoring [##########          ] 2 of 4"
