"""Rooms saved by a release open in every later one. The fixtures are never made again."""

import json
from pathlib import Path

import msgspec
import pytest

from takkart.protocol.bodies import Ticket
from takkart.refusal import Refusal
from takkart.rooms.saved import read_room
from takkart.rooms.state.model import FORMAT
from takkart.store.base import Saved
from tests.rooms.party import Guest

FIXTURES = Path(__file__).parents[1] / "fixtures" / "rooms"
EXPECTED = json.loads((FIXTURES / "format-1.json").read_text(encoding="utf-8"))


def saved(name):
    return (FIXTURES / f"format-1-{name}.msgpack").read_bytes()


def holds(whole, part):
    """Later releases may add fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("name", EXPECTED)
async def test_a_room_of_format_1_shows_the_same_table_and_plays_on(party, name):
    party.code = read_room(saved(name)).code
    party.store.rooms[party.code] = Saved(1, saved(name))
    party.clock.time += 3600
    for seat in EXPECTED[name]:
        guest = await Guest(party, Ticket(party.code, "", seat["token"])).connect()
        party.guests.append(guest)
        assert holds(guest.state, seat["sees"])
        assert (guest.room["owner"], guest.history) == (seat["sees"]["room"]["host"], [])
    await party.finish_round()
    assert party.room.play.state.winners


def test_a_newer_format_is_refused():
    with pytest.raises(Refusal) as refusal:
        read_room(msgspec.msgpack.encode({"format": FORMAT + 1, "players": "another shape"}))
    assert refusal.value.code == "room_too_new"


@pytest.mark.parametrize("length", [0, 1, 40, -1])
def test_a_cut_room_is_unreadable(length):
    with pytest.raises(Refusal) as refusal:
        read_room(saved("turn")[:length])
    assert refusal.value.code == "room_unreadable"


@pytest.mark.parametrize(
    "change",
    [
        lambda room: room.update(game="chess", state="another shape"),
        lambda room: room["options"].update(gravity=True),
        lambda room: room["options"].update(stacking="twos"),
        lambda room: room["players"]["p2"].update(bot="master"),
        lambda room: room["players"]["p2"].update(avatar="dragon"),
    ],
    ids=["game", "option", "value", "level", "avatar"],
)
def test_a_room_with_something_that_only_a_later_release_knows_is_too_new(change):
    room = msgspec.msgpack.decode(saved("turn"))
    change(room)
    with pytest.raises(Refusal) as refusal:
        read_room(msgspec.msgpack.encode(room))
    assert refusal.value.code == "room_too_new"
