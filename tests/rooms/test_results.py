"""One answer to who won, and a room that loses nothing between games."""

import pytest

from takkart.coach.review import review
from takkart.engine.catalog import GAMES
from takkart.engine.replay import outcome_of
from tests.rooms.family import DAY, kept_table, records


@pytest.mark.parametrize("game", GAMES)
async def test_nobody_wins_or_scores_a_round_that_the_host_ends(party, game):
    ann, bob = await party.open(2, game, target=500)
    await ann.do("start")
    for guest in (ann, bob) * 2:
        await guest.take_turn(party.rng)
    await ann.do("end")
    assert (ann.room["champions"], ann.table["winners"], ann.table["ask"]) == ([], [], "over")
    assert [(seat["points"], seat["score"]) for seat in ann.table["seats"]] == [(0, 0)] * 2
    assert ann.heard("round_over") == [{"type": "round_over", "why": "ended", "seats": []}]
    record = await party.hubs[0].record(party.code, ann.ticket.token, 1)
    outcome = outcome_of(record)
    assert (outcome.winners, outcome.points, outcome.turn, outcome.refused) == (
        [],
        [0, 0],
        None,
        None,
    )
    assert not {chance.chance for chance in review(record, 0).chances} & {0, 1}


@pytest.mark.parametrize("how", ["watches", "goes home"])
async def test_a_leader_who_sits_out_is_listed_and_is_the_champion(party, how):
    ann, bob, cy = await kept_table(party, "Ann", "Bob", "Cy", target=500)
    await party.stage("wild wild", "wild wild", "red-1", turn=2)
    await cy.move("play", "red-1")
    await (cy.do("watch", watch=True) if how == "watches" else cy.do("leave"))
    await ann.do("configure", options={"target": 100})
    await party.stage("red-1", "wild wild")
    assert (ann.sees(cy)["total"], ann.sees(cy)["seat"]) == (200, None)
    await ann.move("play", "red-1")
    assert (bob.room["champions"], bob.sees(cy)["wins"]) == ([cy.id], 1)
    assert await records(party) == {"Cy": (1, 1), "Ann": (1, 0), "Bob": (1, 0)}


async def test_where_the_lowest_total_wins_sitting_out_is_no_way_to_win(party):
    ann, _, cy = await party.open(3, target=100, scoring="lowest")
    await party.stage("blue-1", "blue-2", "red-1", turn=2)
    await cy.move("play", "red-1")
    await cy.do("watch", watch=True)
    await party.stage("red-1", "wild wild")
    await ann.move("play", "red-1")
    assert (ann.room["champions"], ann.sees(cy)["total"]) == ([ann.id], 102)


async def test_an_unfinished_match_lasts_a_week(party):
    ann, _ = await party.open(target=0)
    save, lives = party.store.save, []
    party.store.save = lambda write: lives.append(write.seconds) or save(write)
    await ann.do("start")
    await ann.do("pause", paused=True)
    assert lives[-1] == ann.room["lasts"] == party.summary.lasts == 7 * DAY
    await ann.do("end")
    assert lives[-1] == ann.room["lasts"] == DAY


async def test_a_room_remembers_its_rules_for_each_game(party):
    classic = {"stacking": "same", "jump_in": True, "seven_zero": True}
    ann, _ = await party.open(**classic)
    await ann.do("configure", game="liars")
    await ann.do("configure", options={"doubt_seconds": 9})
    await ann.do("configure", game="classic")
    assert ann.room["options"] == classic
    await ann.do("configure", game="liars")
    assert ann.room["options"] == {"doubt_seconds": 9}


async def test_on_a_shared_phone_each_person_comes_back_for_themselves(party):
    ann, dad = await party.open(turn_seconds=0)
    await dad.do("add_local")
    await party.stage("red-1 red-2", "blue-1 blue-2", "red-3 red-4")
    await dad.drop()
    for player in (dad.id, "p3"):
        await ann.do("stand_in", player=player)
    async with party.hubs[0].use(party.code) as live:  # As after two time-outs.
        await live.update(
            lambda c: [setattr(p, "timeouts", 2) for p in c.room.people.on_phone(dad.id)]
        )
    await dad.connect()

    def asleep():
        return [player["seat"] for player in ann.room["players"] if player.get("stand_in")]

    await dad.do("say", text="whose turn is it?")
    assert asleep() == [1, 2] and await dad.refused("back", seat=0) == "not_seated"
    await dad.do("back", seat=2)
    assert asleep() == [1]
    await dad.do("back", seat=1)
    assert asleep() == []
