"""Breaks, people who are away, changes between rounds, and the order of seats."""

import pytest

from takkart.protocol.bodies import NewPlayer
from tests.rooms.party import refusal_of
from tests.rooms.test_matches import scores, win

HANDS = ("blue-1 blue-2 blue-3", "green-1 green-2 green-3", "blue-4 blue-5 blue-6")


async def test_a_pause_stops_clocks_bots_and_moves_and_survives_a_restart(party):
    ann, bob = await party.open(turn_seconds=10, round_minutes=2)
    await ann.do("add_bot")
    await party.stage(*HANDS, turn=2)
    assert await bob.refused("pause", paused=True) == "not_host"
    await ann.do("pause", paused=True)
    await ann.do("pause", paused=True)
    assert len(bob.heard("paused")) == 1 and bob.table["ms_left"] is None
    assert await bob.refused("move", **bob.move_fields("draw")) == "paused"
    assert await bob.refused("pause", paused=False) == "not_host"
    await party.wait(1800)
    await party.kill(party.hubs[0])
    party.start_process()
    await (await ann.connect()).do("say", text="Dinner is over")
    await party.wait(1800)
    assert ann.room["paused"] and party.room.play.move_count == 0
    await ann.do("pause", paused=False)
    assert (ann.table["ms_left"], ann.table["round_ms_left"]) == (10_000, 120_000)
    await party.wait(2)
    assert party.room.play.move_count and "paused" not in ann.room


async def test_nobody_loses_their_seat_to_a_bot_for_being_away_in_a_pause(party):
    ann, bob = await party.open(turn_seconds=0)
    await party.stage(*HANDS[:2], turn=1)
    await ann.do("pause", paused=True)
    await party.sleep(bob, seconds=3600)
    await ann.do("pause", paused=False)
    await party.wait(29)
    assert "stand_in" not in ann.sees(bob)
    await party.wait(1)
    assert ann.sees(bob)["stand_in"]


@pytest.mark.parametrize(("closes_page", "seconds"), [(True, 30), (False, 300)])
async def test_a_pause_can_be_ended_without_the_host(party, closes_page, seconds):
    ann, bob = await party.open()
    await party.stage(*HANDS[:2])
    await ann.do("pause", paused=True)
    await party.sleep(*[ann] * closes_page, seconds=seconds)
    await bob.do("pause", paused=False)
    assert bob.heard("resumed")[0]["player"] == bob.id


async def test_a_pause_hides_a_shared_phones_hand_and_ends_with_its_match(party):
    [ann] = await party.open(1)
    await ann.do("add_local")
    assert await ann.refused("pause", paused=True) == "no_game"
    await party.stage(*HANDS[:2])
    await ann.do("lift", seat=0)
    await ann.do("pause", paused=True)
    assert (ann.hand, ann.me["curtain"]) == ([], 0)
    await ann.do("end")
    assert "paused" not in ann.room


async def test_a_pause_between_rounds_holds_the_next_deal_until_the_host_makes_it(party):
    ann, bob = await party.open(target=500)
    await win(party, ann, "wild")
    await ann.do("pause", paused=True)
    await party.wait(120)
    assert await bob.refused("start") == "not_host"
    await ann.do("start")
    assert "paused" not in ann.room and ann.table["ms_left"] == 60_000


async def test_a_table_chooses_how_long_to_wait_for_somebody_who_is_away(party):
    ann, bob = await party.open(turn_seconds=0, away_seconds=120)
    await party.stage(*HANDS[:2], turn=1)
    await party.sleep(bob, seconds=119)
    assert "stand_in" not in ann.sees(bob)
    await party.wait(1)
    assert ann.sees(bob)["stand_in"]


async def test_a_table_can_wait_until_the_host_gives_the_seat_to_a_bot(party):
    ann, bob, cat = await party.open(3, turn_seconds=0, away_seconds=0)
    await party.stage(*HANDS, turn=1)
    assert await ann.refused("stand_in", player=bob.id) == "seat_not_away"
    await party.sleep(bob, seconds=200)
    assert await cat.refused("stand_in", player=bob.id) == "not_host"
    await party.wait(3600)
    assert party.room.play.move_count == 0
    await ann.do("stand_in", player=bob.id)
    await party.wait(2)
    assert ann.table["turn"] == 2
    assert "stand_in" not in (await bob.connect()).sees(bob)


async def test_the_target_and_the_clocks_change_between_rounds_with_the_scores_kept(party):
    ann, _ = await party.open(target=500, hand_size=5)
    await win(party, ann, "wild")
    shorter = {"target": 100, "turn_seconds": 20, "round_minutes": 5, "away_seconds": 0}
    options = {"hand_size": 5, "jump_in": False, "bot_pace": "fast", **shorter}
    await ann.do("configure", game="classic", options=options)
    assert (ann.room["phase"], scores(ann)) == ("round_over", [50, 0])
    for other in (shorter, {**options, "jump_in": True}, {**options, "scoring": "lowest"}):
        assert await ann.refused("configure", options=other) == "game_in_progress"
    assert await ann.refused("configure", options={**options, "target": 1}) == "invalid_option"
    await ann.do("start")
    assert ann.table["ms_total"] == 20_000
    assert await ann.refused("configure", options=options) == "game_in_progress"
    await win(party, ann, "wild")
    assert (ann.room["champions"], scores(ann)) == ([ann.id], [100, 0])


@pytest.mark.parametrize("rounds_away", [0, 1])
@pytest.mark.parametrize("way_back", ["join", "add_local"])
async def test_leaving_and_coming_back_does_not_lower_a_total(party, way_back, rounds_away):
    ann, bob, cat = await party.open(3, target=500, scoring="lowest")
    await win(party, ann, "blue-5", "wild wild wild")
    await cat.do("leave")
    for _ in range(rounds_away):
        await win(party, ann, "blue-0")
    await (party.join() if way_back == "join" else bob.do("add_local"))
    await ann.do("start")
    assert scores(ann) == [0, 5, 150]
    await ann.do("end")
    await ann.do("start")
    assert scores(ann) == [0, 0, 0]


async def test_nobody_enters_an_elimination_match_that_has_begun(party):
    ann, bob, cat = await party.open(3, target=50, scoring="elimination")
    await win(party, ann, "blue-5", "wild")
    await cat.do("leave")
    await party.join()
    await bob.do("add_local")
    await ann.do("add_bot")
    assert ann.room["lineup"] == [[ann.id], [bob.id]]
    await win(party, ann, "blue-5")
    await bob.do("leave")
    assert (ann.room["champions"], len(ann.room["lineup"])) == ([ann.id], 3)


@pytest.mark.parametrize("host_stays", [True, False])
async def test_those_long_away_give_up_their_place_until_they_are_back(party, host_stays):
    ann, bob, *guests = await party.open(10)
    await party.sleep(*guests, *[] if host_stays else [ann, bob], seconds=299)
    assert await refusal_of(party.join()) == "room_full"
    await party.wait(3600)
    assert party.summary.players == 2 * host_stays
    eve = await party.join()
    await bob.connect()
    await (await ann.connect()).do("start")
    assert ann.room["seats"] == [ann.id, bob.id, eve.id] and ann.sees(guests[0])["absent"]
    await ann.do("moderate", locked=True)
    await guests[0].connect()
    await ann.do("end")
    assert ann.room["lineup"] == [[ann.id], [bob.id], [guests[0].id], [eve.id]]


async def test_somebody_whose_place_was_taken_watches_until_one_is_free(party):
    ann, bob, *_ = await party.open(6, "liars")
    await party.sleep(bob, seconds=300)
    eve = await party.join(avatar="owl")
    assert (await bob.connect()).sees(bob)["watch"]
    await eve.do("leave")
    assert ann.sees(bob)["seat"] == 1 and "absent" not in ann.sees(bob)


async def test_a_match_keeps_its_players_however_long_they_are_away(party):
    ann, bob = await party.open(target=500)
    await win(party, ann, "wild")
    await party.sleep(bob, await party.join(), seconds=3600)
    await ann.do("start")
    assert ann.room["seats"] == [ann.id, bob.id]


async def test_newcomers_who_go_again_neither_grow_a_room_nor_push_out_its_first_people(party):
    ann, bob = await party.open()
    await party.sleep(ann, bob, seconds=300)
    for _ in range(12):
        for _ in range(10):
            await party.hubs[0].join(party.code, NewPlayer())
        await party.wait(300)
    assert (
        len(party.room.people.players) <= 60
        and {ann.id, bob.id} <= party.room.people.players.keys()
    )


async def test_the_host_arranges_the_seats_and_the_lobby_shows_the_teams(party):
    ann, bob, cat, dan = await party.open(4, teams=True)
    assert bob.room["lineup"] == [[ann.id, cat.id], [bob.id, dan.id]]
    order = [ann.id, dan.id, bob.id, cat.id]
    await ann.do("arrange", players=order)
    assert bob.room["lineup"] == [[ann.id, bob.id], [dan.id, cat.id]]
    assert [player["seat"] for player in bob.room["players"]] == [0, 2, 3, 1]
    await ann.do("start")
    assert bob.room["seats"] == order and "lineup" not in bob.room
    assert await ann.refused("arrange", players=order) == "game_in_progress"
    await ann.do("end")
    await dan.do("leave")
    eve = await party.join()
    assert bob.room["lineup"] == [[ann.id, cat.id], [bob.id, eve.id]]


async def test_an_order_that_is_not_exactly_the_players_is_refused(party):
    ann, bob = await party.open()
    tv = await party.join(watch=True)
    a, b = ann.id, bob.id
    for players in ([], [a], [a, a], [a, b, b], [a, b, tv.id], [a, "p9"], [a, 2], a, None):
        assert await ann.refused("arrange", players=players) == "bad_request"
    assert await bob.refused("arrange", players=[b, a]) == "not_host"


async def test_a_room_says_where_its_match_began(party):
    ann, _ = await party.open(target=100)
    for _ in range(3):
        await win(party, ann, "wild")
    assert (ann.table["round"], ann.room["earlier_rounds"]) == (3, 2)
