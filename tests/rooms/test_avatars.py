"""Players' pictures, and the seats' names, avatars and ids that outlast them."""

import msgspec
import pytest

from takkart.protocol.values import AVATARS
from takkart.rooms.people.avatars import avatar_named
from takkart.rooms.saved import read_room
from tests.rooms.test_format import EXPECTED, saved


def avatars(guest):
    return [player["avatar"] for player in guest.room["players"]]


async def test_everybody_who_arrives_gets_the_avatar_that_they_ask_for(party):
    [ann] = await party.open(1)
    await party.join("Bob", avatar="zebra")
    await ann.do("add_bot", avatar="bee")
    await ann.do("add_local", name="Cy", avatar="seal")
    assert avatars(ann) == ["fox", "zebra", "bee", "seal"]
    assert [player["name"] for player in ann.room["players"]] == ["Fox", "Bob", "Bee", "Cy"]
    assert party.summary.avatars == ["fox", "bee", "seal", "zebra"]


async def test_a_taken_or_missing_avatar_is_replaced_by_the_names_animal_or_any_free_one(party):
    [ann] = await party.open(1)
    await party.join("Tiger", avatar="fox")
    await party.join("نهنگ")
    await party.join("Fox")
    await party.join(avatar="fox")
    assert avatars(ann) == ["fox", "tiger", "whale", "owl", "cat"]


async def test_whoever_gives_no_name_is_called_after_the_avatar_that_they_get(party):
    [ann] = await party.open(1)
    await ann.do("rename", name="Ann")
    await party.join("Cat", avatar="owl")
    for _ in range(8):
        await ann.do("add_bot")
    bots = ann.room["players"][2:]
    assert [bot["name"].lower() for bot in bots] == [bot["avatar"] for bot in bots]


@pytest.mark.parametrize(
    ("name", "avatar"),
    [("fox 2", "fox"), ("روباه ۲", "fox"), ("شير", "lion"), ("لاک پشت", "turtle"), ("Ann", None)],
)
def test_a_name_means_an_animal_however_it_is_typed(name, avatar):
    assert avatar_named(name) == avatar


def test_every_avatar_has_a_name():
    assert tuple(avatar_named(avatar.title()) for avatar in AVATARS) == AVATARS


async def test_the_name_and_the_avatar_change_apart_from_each_other(party):
    ann, bob = await party.open()
    await ann.do("start")
    await bob.do("rename", avatar="deer")
    assert (ann.room["names"], ann.room["avatars"]) == (["Fox", "Owl"], ["fox", "deer"])
    await bob.do("rename", name="Cat")
    await bob.do("rename", avatar="deer")
    assert (ann.room["names"], avatars(ann)) == (["Fox", "Cat"], ["fox", "deer"])
    assert await bob.refused("rename", name="Bob", avatar="fox") == "avatar_taken"
    assert await bob.refused("rename", name="x" * 25, avatar="bee") == "name_too_long"
    assert await bob.refused("rename", avatar="dragon") == "bad_request"
    assert await bob.refused("rename") == "bad_request"
    assert await ann.refused("add_bot", avatar="dragon") == "bad_request"


async def test_a_spectator_keeps_nobody_from_an_avatar_and_gets_a_free_one_on_sitting_down(party):
    [ann] = await party.open(1)
    tv, _ = [await party.join(name, watch=True, avatar="bee") for name in ("Parrot", "TV")]
    await ann.do("rename", avatar="bee")
    await tv.do("rename", name="Parrot", avatar="bee")
    assert avatars(ann) == ["bee"] * 3
    await tv.do("watch", watch=False)
    assert avatars(ann) == ["bee", "parrot", "bee"]


async def test_a_seat_keeps_its_id_name_and_avatar_after_its_player_has_left(party):
    ann, bob = await party.open()
    assert (ann.room["seats"], ann.room["avatars"]) == ([], [])
    await party.stage("blue-1 blue-2", "red-1", turn=1)
    await bob.move("play", "red-1")
    await bob.do("leave")
    room = ann.room
    assert (room["champions"], room["seats"]) == ([bob.id], [ann.id, bob.id])
    assert (room["names"], room["avatars"]) == (["Fox", "Owl"], ["fox", "owl"])
    assert await ann.refused("rename", avatar="owl") == "avatar_taken"
    assert ann.sees(await party.join(avatar="owl"))["avatar"] == "owl"


async def test_ten_who_wait_differ_from_ten_who_have_left_but_still_sit(party):
    ann, *others = await party.open(10)
    await ann.do("start")
    for guest in others:
        await guest.do("leave")
        await party.join(avatar="owl")
    assert len(set(avatars(ann))) == len(avatars(ann)) == 19


async def test_what_is_said_and_who_is_away_carry_the_avatar(party):
    ann, bob = await party.open()
    await bob.do("say", text="hi")
    await bob.drop()
    assert ann.heard("said")[0]["avatar"] == party.summary.away[0].avatar == "owl"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_room_of_format_1_opens_with_the_animals_that_its_names_mean(name):
    room = read_room(saved(name))
    by_name = {player.name: player.avatar for player in room.people.players.values()}
    assert by_name == {"Fox": "fox", "Owl": "owl", "روباه": "panda", "Cat": "cat"}
    assert room.match.avatars == [by_name[name] for name in room.match.names]


def test_in_format_1_a_seat_whose_player_has_gone_gets_an_avatar_too():
    fields = msgspec.msgpack.decode(saved("over"))
    del fields["players"]["p4"]
    fields["phones"].pop("p4", None)
    fields["players"]["p1"]["name"] = fields["names"][0] = "Ann"
    assert read_room(msgspec.msgpack.encode(fields)).match.avatars == ["panda", "owl", "fox", "cat"]
