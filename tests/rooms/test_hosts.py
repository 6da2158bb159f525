"""Whose room it is, who acts as its host, and what a stranger with the code can do."""

import pytest

from takkart.engine.catalog import Rules
from takkart.protocol.bodies import Arrival
from tests.rooms.party import Guest

HANDS = ("blue-1 blue-2 blue-3", "green-1 green-2 green-3", "blue-4 blue-5 blue-6")


def roles(guest):
    return guest.room["owner"], guest.room["host"]


@pytest.mark.parametrize("watch", [True, False])
@pytest.mark.parametrize("phase", ["playing", "round_over"])
async def test_a_stranger_gets_nothing_from_a_sleeping_match(party, watch, phase):
    ann, bob = await party.open(turn_seconds=10, target=500)
    await party.stage("red-1", HANDS[1])
    if phase == "round_over":
        await ann.move("play", "red-1")
    step = ann.table["step"]
    await party.sleep(ann, bob)
    eve = await party.join(watch=watch)
    await party.wait(3600)
    puppet = await party.join(wants=ann.id)
    assert roles(eve) == (ann.id, ann.id) and eve.table["step"] == step
    assert await eve.refused("approve", player=puppet.id) == "not_host"
    assert await eve.refused("remove", player=bob.id) == "not_host"
    assert await eve.refused("start") == await eve.refused("end") == "not_host"


async def can_only_leave_out(party, host, guest):
    await host.do("remove", player=guest.id)
    assert host.sees(guest)["absent"] and party.room.people.phones[guest.id].token_hash
    assert await host.refused("remove", player=guest.id) == "not_host"
    puppet = await party.join(wants=guest.id)
    assert await host.refused("approve", player=puppet.id) == "not_host"


async def test_whoever_came_while_a_player_was_away_cannot_give_or_remove_their_seat(party):
    ann, bob = await party.open()
    await bob.do("add_local")
    await party.sleep(ann, bob)
    eve = await party.join()
    await party.wait(30)
    assert eve.room["host"] == eve.id
    for guest in (ann, bob):
        await can_only_leave_out(party, eve, guest)
    await bob.connect()
    assert eve.room["host"] == bob.id and bob.me["seats"] == [0, 1]


async def test_a_spectator_who_sits_down_has_only_just_come(party):
    ann, bob = await party.open()
    eve = await party.join(watch=True)
    await party.sleep(ann, bob)
    assert eve.room["host"] == ann.id
    await eve.do("watch", watch=False)
    await party.wait(30)
    assert eve.room["host"] == eve.id
    await can_only_leave_out(party, eve, bob)


async def test_a_stranger_who_comes_first_after_a_crash_came_while_all_were_away(party):
    _, bob = await party.open()
    await party.kill(party.hubs[0])
    eve = await party.join(hub=party.start_process())
    await party.wait(60)
    assert eve.room["host"] == eve.id
    await can_only_leave_out(party, eve, bob)


async def test_the_role_returns_to_the_owner_who_cannot_be_removed(party):
    ann, bob = await party.open()
    await party.sleep(ann, seconds=40)
    assert roles(bob) == (ann.id, bob.id)
    await bob.do("remove", player=ann.id)  # It only leaves her out.
    assert await bob.refused("hand_over", player=bob.id) == "not_host"
    await ann.connect()
    assert roles(bob) == (ann.id, ann.id)
    assert [event["player"] for event in bob.heard("host")] == [bob.id, ann.id]


async def test_a_host_who_was_there_may_remove_a_guest_who_is_away(party):
    ann, bob, cat = await party.open(3)
    await party.sleep(ann, bob)
    await cat.do("remove", player=bob.id)
    assert len(cat.room["players"]) == 2


async def test_the_role_passes_when_a_bot_takes_the_hosts_seat_and_any_tap_brings_it_back(party):
    ann, bob = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2])
    await party.wait(10)
    await bob.move("draw")
    assert bob.room["host"] == ann.id
    await party.wait(10)
    assert roles(bob) == (ann.id, bob.id)
    await ann.do("pause", paused=True)
    assert roles(bob) == (ann.id, ann.id)


@pytest.mark.parametrize("target", [0, 500])
async def test_a_minute_after_a_round_any_player_may_deal(party, target):
    ann, bob = await party.open(target=target)
    tv = await party.join(watch=True)
    await party.stage("red-1", HANDS[1])
    await ann.move("play", "red-1")
    await party.wait(59)
    assert await bob.refused("start") == "not_host"
    await party.wait(1)
    assert bob.room["overdue"]
    assert await tv.refused("start") == await bob.refused("add_bot") == "not_host"
    assert await bob.refused("configure") == await bob.refused("pause", paused=True) == "not_host"
    await bob.do("start")
    assert (bob.room["phase"], bob.room["host"]) == ("playing", ann.id)
    assert "overdue" not in bob.room


async def test_a_player_who_may_deal_may_add_the_bot_that_a_team_lacks(party):
    ann, bob, cat, _ = await party.open(4, teams=True, target=500)
    await party.stage("red-1", "blue-1", "blue-2", "blue-3")
    await ann.move("play", "red-1")
    await cat.do("leave")
    await party.wait(60)
    await bob.do("add_bot")
    await bob.do("start")


async def test_a_lobby_waits_five_minutes_after_the_hosts_last_tap(party):
    ann, bob = await party.open()
    await party.wait(200)
    await ann.do("add_bot")
    await party.wait(299)
    assert await bob.refused("start") == "not_host"
    await party.wait(1)
    await bob.do("start")


async def test_with_no_clock_the_others_can_at_last_replace_a_host_who_walked_off(party):
    ann, bob = await party.open(turn_seconds=0)
    await party.stage(*HANDS[:2])
    assert await bob.refused("stand_in", player=ann.id) == "not_host"
    await party.wait(300)
    assert await ann.refused("stand_in", player=bob.id) == "seat_not_away"
    await bob.do("stand_in", player=ann.id)
    await party.wait(2)
    assert (bob.room["host"], bob.table["turn"]) == (bob.id, 1)


async def test_the_owner_hands_the_room_to_a_person_with_a_phone(party):
    ann, bob, cat = await party.open(3)
    await ann.do("add_bot")
    await ann.do("add_local")
    await cat.drop()
    asker = await party.join(wants=cat.id)
    for player in [*(player["id"] for player in ann.room["players"][3:5]), asker.id, "p99", ""]:
        assert await ann.refused("hand_over", player=player) == "player_not_found"
    await ann.do("hand_over", player=bob.id)
    assert roles(ann) == (bob.id, bob.id) and ann.heard("owner")[0]["player"] == bob.id
    assert await ann.refused("hand_over", player=ann.id) == "not_host"
    await bob.do("remove", player=ann.id)


async def test_a_spectator_who_is_given_the_room_is_its_host(party):
    ann, _ = await party.open()
    teacher = await party.join(watch=True)
    await ann.do("hand_over", player=teacher.id)
    await teacher.do("start")
    assert roles(ann) == (teacher.id, teacher.id)


async def test_an_owner_who_leaves_is_followed_by_a_player_and_not_by_a_newcomer(party):
    ann, bob = await party.open()
    await bob.drop()
    eve = await party.join()
    await ann.do("leave")
    assert roles(eve) == (bob.id, eve.id)


async def test_the_others_on_the_owners_phone_keep_the_room(party):
    ann, bob = await party.open()
    await ann.do("add_local")
    await ann.do("remove", player=ann.id)
    assert roles(bob) == ("p3", "p3") == (ann.id, ann.id)


async def test_a_tv_makes_a_room_for_the_first_player_who_connects(party):
    ticket = await party.hubs[0].create(Rules("classic", {}), Arrival(watch=True))
    party.code, party.guests = ticket.code, [await Guest(party, ticket).connect()]
    [tv] = party.guests
    assert roles(tv) == (tv.id, tv.id)
    ann = await party.join()
    assert roles(tv) == (ann.id, ann.id)


async def test_a_shared_phone_whose_holder_only_watches_is_a_players_phone(party):
    ann, mum = await party.open()
    await mum.do("add_local")
    await mum.do("watch", watch=True)
    await mum.do("add_local")
    await ann.do("start")
    for _ in range(10):
        await mum.do("back")
    await party.sleep(ann)
    assert mum.room["host"] == mum.id
    await ann.connect()
    await mum.drop()
    assert [player.id for player in party.summary.away] == [mum.id, "p3", "p4"]
    again = await party.join(wants=mum.id)
    await ann.do("approve", player=again.id)
    assert (again.id, again.me["seats"]) == (mum.id, [1, 2])
