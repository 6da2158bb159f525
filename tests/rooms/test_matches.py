"""Configuring, dealing, and rounds adding up to a match."""

import pytest

from takkart.engine import records
from takkart.engine.shuffle import seed_hash
from takkart.rooms import commands
from takkart.rooms.play import rounds
from takkart.rooms.play.seating import next_dealer


async def win(party, host, *losing_hands):
    await party.stage("red-1", *losing_hands)
    await host.move("play", "red-1")


def scores(guest):
    return [seat["score"] for seat in guest.table["seats"]]


async def test_with_no_target_each_round_is_a_game_and_wins_are_tallied(party):
    ann, bob = await party.open()
    for _ in range(2):
        await win(party, ann, "wild")
        assert (ann.room["phase"], ann.room["champions"]) == ("match_over", [ann.id])
        assert scores(ann) == [50, 0]
    assert (bob.sees(ann)["wins"], ann.table["round"], ann.room["rounds"]) == (2, 2, [1, 2])


async def test_rounds_go_on_to_the_target_and_a_rematch_starts_from_nothing(party):
    ann, _ = await party.open(target=100)
    await win(party, ann, "wild")
    assert ann.room["phase"] == "round_over"
    assert await ann.refused("configure", game="flip") == "game_in_progress"
    await win(party, ann, "wild")
    assert (ann.room["phase"], scores(ann)) == ("match_over", [100, 0])
    await ann.do("start")
    assert (scores(ann), ann.table["round"], ann.room["champions"]) == ([0, 0], 3, [])


async def test_the_eliminated_sit_out_until_the_next_match(party):
    ann, bob, cat = await party.open(3, target=50, scoring="elimination")
    await win(party, ann, "wild", "blue-5")
    await ann.do("start")
    assert (bob.me["seat"], cat.me["seat"], scores(ann)) == (None, 1, [0, 5])
    await win(party, ann, "wild")
    assert ann.room["champions"] == [ann.id]
    await ann.do("start")
    assert bob.me["seat"] == 1


async def test_a_newcomer_does_not_lead_a_lowest_score_match(party):
    ann, _ = await party.open(target=100, scoring="lowest")
    await win(party, ann, "blue-9")
    await party.join()
    await ann.do("start")
    assert scores(ann) == [0, 9, 9]


async def test_the_deal_moves_on_and_the_seed_was_fixed_when_it_was_dealt(party):
    ann, *_ = await party.open(3)
    for number in range(1, 5):
        await ann.do("start")
        promised = ann.room["seed_hash"]
        await ann.do("end")
        record = await party.hubs[0].record(party.code, ann.ticket.token, number)
        assert seed_hash(record.seed) == promised and record.seed not in str(ann.frames)
    dealers = [event["seat"] for event in ann.heard("dealt")]
    assert dealers == [(dealers[0] + turn) % 3 for turn in range(4)]


async def test_shuffled_seats_change_but_partners_stay_together_for_a_match(party):
    ann, *_ = await party.open(6, teams=True, shuffle_seats=True, target=5000)
    orders, teams = set(), set()
    for _ in range(6):
        await ann.do("start")
        names = ann.room["names"]
        orders.add(tuple(names))
        teams |= {frozenset(names[seat::3]) for seat in range(3)}
        await party.finish_round()
    assert len(orders) > 1 and len(teams) == 3


async def test_the_host_can_abandon_a_match(party):
    ann, bob = await party.open(target=500)
    assert await ann.refused("end") == "no_game"
    await ann.do("start")
    assert await ann.refused("start") == "game_in_progress"
    assert await bob.refused("end") == "not_host"
    await ann.do("end")
    assert (bob.room["phase"], bob.room["champions"]) == ("match_over", [])


async def test_changing_the_game_keeps_the_options_that_it_takes(party):
    ann, _ = await party.open(stacking="same", hand_size=5)
    await win(party, ann, "wild")
    await ann.do("configure", game="haft")
    assert (ann.room["options"], ann.room["phase"], ann.table) == ({"hand_size": 5}, "lobby", None)
    assert ann.room["rules"]["uno_penalty"] == 1
    await ann.do("configure", options={"hints": False})
    assert (ann.room["game"], ann.room["options"]) == ("haft", {"hints": False})


@pytest.mark.parametrize(
    ("fields", "option"),
    [
        ({"options": {"turbo": True}}, "turbo"),
        ({"options": {"hand_size": 11}}, "hand_size"),
        ({"options": {"teams": True, "mercy": 20}}, "teams"),
        ({"game": "haft", "options": {"jump_in": True}}, "jump_in"),
        ({"game": "liars"}, "game"),
        ({"game": "chess"}, "game"),
    ],
)
async def test_a_wrong_option_is_refused_by_name(party, fields, option):
    ann, *_ = await party.open(7)
    assert await ann.refused("configure", **fields) == "invalid_option"
    assert ann.frames[-1]["option"] == option


@pytest.mark.parametrize(
    ("people", "options", "code"),
    [
        (1, {}, "too_few_players"),
        (3, {"teams": True}, "invalid_option"),
        (10, {"hand_size": 10}, "invalid_option"),
    ],
)
async def test_a_deal_that_cannot_be_made_is_refused(party, people, options, code):
    ann, *_ = await party.open(people, **options)
    assert await ann.refused("start") == code


async def test_an_endless_round_is_ended_before_its_record_outgrows_the_limit(party, monkeypatch):
    longest_move = len('"9 play green-reverse* claim=wild-draw4 color=yellow",')
    assert rounds.MAX_MOVES * longest_move < records.MAX_BYTES * 0.9
    monkeypatch.setattr(rounds, "MAX_MOVES", 3)
    ann, _ = await party.open()
    await ann.do("start")
    await party.finish_round()
    assert ann.heard("round_over")[0]["why"] == "timeup"
    assert len(records.read_journal(party.store.journals[party.code, 1]).moves) == 4


async def test_a_saved_room_does_not_grow_with_its_history(party):
    ann, _ = await party.open(turn_seconds=0)
    for _ in range(commands.OTHER_IDS_KEPT):
        await ann.do("back")
    sizes = []
    for _ in range(25):
        await ann.do("start")
        sizes.append(len(party.saved.room))
        await party.finish_round()
    assert max(sizes[15:]) < max(sizes[8:15]) + 40
    assert ann.room["rounds"] == list(range(6, 26))


async def test_a_newcomer_takes_a_leavers_place_in_a_team_and_an_odd_one_waits(party):
    ann, bob, cat, dan = await party.open(4, teams=True, target=500)
    await win(party, ann, "blue-1", "blue-2", "blue-3")
    await cat.do("leave")
    assert await ann.refused("start") == "invalid_option"
    eve, fay = await party.join(), await party.join()
    await ann.do("start")
    assert [guest.me["seat"] for guest in (ann, bob, eve, dan, fay)] == [0, 1, 2, 3, None]
    assert scores(ann) == [4, 0, 4, 0]


async def test_the_last_survivor_wins_when_the_other_walks_away(party):
    ann, _, cat = await party.open(3, target=50, scoring="elimination")
    await win(party, ann, "wild", "blue-5")
    await cat.do("leave")
    assert (ann.room["phase"], ann.room["champions"]) == ("match_over", [ann.id])


async def test_someone_who_has_left_does_not_survive_an_elimination(party):
    ann, _, cat = await party.open(3, target=50, scoring="elimination")
    await party.stage("red-1", "wild", "blue-5")
    await cat.do("leave")
    await ann.move("play", "red-1")
    assert ann.room["champions"] == [ann.id]


async def test_sitting_out_does_not_keep_a_total_low(party):
    ann, _, cat = await party.open(3, target=500, scoring="lowest")
    await win(party, ann, "blue-2", "blue-1")
    await cat.do("watch", watch=True)
    await win(party, ann, "wild")
    await cat.do("watch", watch=False)
    await ann.do("start")
    assert scores(ann) == [0, 52, 52]


@pytest.mark.parametrize(
    ("seats", "dealer"), [("abcd", "d"), ("acd", "d"), ("abd", "d"), ("abc", "a"), ("abce", "e")]
)
def test_the_deal_goes_to_the_player_after_the_last_dealer(seats, dealer):
    assert seats[next_dealer(2, list("abcd"), list(seats))] == dealer


async def test_an_abandoned_game_is_nobodys_win(party):
    ann, bob = await party.open()
    await ann.do("start")
    await ann.do("end")
    assert (ann.room["champions"], ann.sees(ann)["wins"], ann.sees(bob)["wins"]) == ([], 0, 0)
