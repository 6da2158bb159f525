"""Joining, leaving, removing, locking, and watching."""

import pytest

from takkart.protocol.bodies import NewPlayer
from tests.rooms.party import Guest, refusal_of, why_out

HANDS = ("wild-draw4 red-1 red-2", "green-1 green-2 green-3", "blue-4 blue-5 blue-6")


async def test_a_late_joiner_watches_and_is_seated_at_the_next_deal(party):
    ann, _ = await party.open()
    await ann.do("start")
    cat = await party.join()
    assert (cat.me["seat"], cat.me["hand"], cat.me["moves"], len(cat.counts)) == (None, [], [], 2)
    assert await cat.refused("move", **cat.move_fields("draw")) == "not_seated"
    await party.finish_round()
    await ann.do("start")
    assert (cat.me["seat"], len(cat.counts)) == (2, 3)


async def test_a_spectator_sees_no_hand_and_is_not_dealt_in(party):
    ann, bob = await party.open()
    tv = await party.join(watch=True)
    await party.stage(*HANDS[:2])
    await ann.move("play", "wild-draw4", color="blue")
    await bob.move("challenge")
    assert bob.heard("shown")[0]["cards"] == ["red-1", "red-2"]
    assert not ann.heard("shown")
    assert tv.me["seat"] is None and "red-1" not in str(tv.frames[-2:])


async def test_a_player_and_a_spectator_can_trade_places_between_rounds(party):
    ann, bob = await party.open()
    tv = await party.join(watch=True)
    await ann.do("watch", watch=True)
    await tv.do("watch", watch=False)
    await ann.do("start")
    assert [guest.me["seat"] for guest in (ann, bob, tv)] == [None, 0, 1]
    assert await bob.refused("watch", watch=True) == "game_in_progress"


async def test_a_full_room_refuses_players_bots_and_locals(party):
    ann, *_ = await party.open(6, "liars")
    assert await refusal_of(party.join()) == "room_full"
    assert await ann.refused("add_bot") == await ann.refused("add_local") == "room_full"


async def test_spectators_who_are_long_gone_make_room_for_new_ones(party):
    await party.open()
    spectators = [await party.hubs[0].join(party.code, NewPlayer(watch=True)) for _ in range(50)]
    assert await refusal_of(party.join(watch=True)) == "room_full"
    await party.wait(30)
    await party.join(watch=True)
    assert spectators[0].player not in party.room.people.players


async def test_a_locked_room_lets_nobody_new_in_but_its_own_people_back(party):
    ann, bob = await party.open()
    assert await bob.refused("moderate", locked=True) == "not_host"
    await ann.do("moderate", locked=True)
    assert await refusal_of(party.join()) == "room_locked"
    assert await refusal_of(party.join(watch=True)) == "room_locked"
    assert (await bob.connect()).room["locked"]


async def test_a_removed_player_is_out_and_a_bot_answers_their_challenge(party):
    ann, bob, cat = await party.open(3)
    await party.stage(*HANDS)
    await ann.move("play", "wild-draw4", color="blue")
    assert await cat.refused("remove", player=bob.id) == "not_host"
    await ann.do("remove", player=bob.id)
    assert (bob.closed, cat.table["turn"], cat.me["moves"]) == (4003, 1, [])
    assert await refusal_of(bob.connect()) == "bad_token"
    await bob.drop()
    await party.wait(3)
    assert cat.table["owed"] == 0 and cat.counts[2] == 3
    await party.finish_round()
    assert [player["id"] for player in cat.room["players"]] == [ann.id, cat.id]
    assert len(cat.room["names"]) == 3


async def test_a_bystander_who_leaves_does_not_move_the_turn(party):
    ann, _, cat = await party.open(3)
    await party.stage(*HANDS)
    step = ann.table["step"]
    await cat.do("leave")
    await party.wait(10)
    assert (ann.table["turn"], ann.table["step"]) == (0, step)


async def test_the_last_person_to_leave_takes_the_room_along(party):
    [ann] = await party.open(1)
    await ann.do("add_bot")
    await ann.do("start")
    await ann.do("leave")
    assert party.saved is None


async def test_a_newer_socket_takes_over_and_the_older_one_closing_changes_nothing(party):
    ann, bob = await party.open()
    tab = await Guest(party, bob.ticket).connect(party.start_process())
    assert (bob.closed, tab.closed) == (4001, None)
    await bob.drop()
    assert ann.sees(bob)["online"]


async def test_names_can_be_changed_only_on_ones_own_phone(party):
    ann, bob = await party.open()
    await ann.do("start")
    await bob.do("rename", name=" fox ")
    assert ann.room["names"] == ["Fox", "fox 2"]
    assert await bob.refused("rename", name="x", player=ann.id) == "player_not_found"
    assert await bob.refused("rename", name="x" * 25) == "name_too_long"


async def test_chat_is_limited_in_length_and_pace_and_can_be_turned_off(party):
    ann, bob = await party.open()
    assert await bob.refused("say", text="x" * 201) == "text_too_long"
    assert await bob.refused("say", text="\u200b") == "bad_request"
    assert await bob.refused("say", reaction="<b>") == "bad_request"
    for _ in range(5):
        await bob.do("say", text="x" * 200)
    assert await bob.refused("say", reaction="👍") == "rate_limited"
    await party.wait(2)
    await ann.do("moderate", chat=False)
    assert await bob.refused("say", text="hi") == "chat_off"
    await bob.do("say", reaction="👍")
    assert len(ann.heard("said")) == 6


async def test_a_removed_browser_is_told_so_even_if_it_was_away_until_it_is_readmitted(party):
    ann, bob, cat = await party.open(3)
    await cat.drop()
    for guest in (bob, cat):
        await ann.do("remove", player=guest.id)
    assert (bob.closed, bob.close_reason, ann.room["removed"]) == (4003, "removed", 2)
    assert await why_out(cat) == "removed"
    await ann.do("moderate", readmit=True)
    assert await why_out(cat) is None and "removed" not in ann.room


@pytest.mark.parametrize("watch", [True, False])
async def test_in_flip_nobody_without_a_seat_gets_the_backs_of_hands(party, watch):
    ann, _ = await party.open(game="flip")
    await ann.do("start")
    second_tab = await party.join(watch=watch)
    await party.finish_round()
    assert "backs" in str(ann.frames) and "backs" not in str(second_tab.frames)
