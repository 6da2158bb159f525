"""Bots wait until the page has shown what happened."""

from random import Random

import pytest

from takkart.live.hub import Hub
from takkart.rooms.clocks.pace import FAIR_SECONDS, FOLLOW_UP_SECONDS, THINKING_SECONDS
from takkart.rooms.state.change import ProcessContext

REST = "red-2 red-3 red-4"
BOT = "green-1 green-2 green-3"


async def against_bots(party, game="classic", bots=2, **options):
    [ann] = await party.open(1, game, **options)
    for _ in range(bots):
        await ann.do("add_bot", level="easy")
    return ann


async def seconds_until_a_move(party):
    began, moves = party.clock.now(), party.room.play.move_count
    while party.room.play.move_count == moves:
        await party.wait(0.01)
    return pytest.approx(party.clock.now() - began, abs=0.011)


def thinking(party):
    return THINKING_SECONDS[party.room.play.step % len(THINKING_SECONDS)]


@pytest.mark.parametrize(
    ("face", "fields", "moments"),
    [
        ("red-1", {}, 0),
        ("wild", {"color": "blue"}, 0),
        ("red-reverse", {}, 0.22 + 0.7),
        ("red-skip", {}, 0.22 + 0.7),
        ("red-draw2", {}, 0.22 + 0.9),
    ],
)
async def test_a_bot_thinks_after_the_long_moments_and_during_the_short(
    party, face, fields, moments
):
    ann = await against_bots(party)
    await party.stage(f"{face} {REST}", BOT, BOT)
    await ann.move("play", face, **fields)
    assert moments + thinking(party) == await seconds_until_a_move(party)


async def test_a_bot_waits_for_the_deal(party):
    ann = await against_bots(party)
    await ann.do("start")
    assert party.room.clocks.moments_end >= party.clock.now() + 1.2


async def test_a_bot_waits_for_a_big_debt(party):
    ann = await against_bots(party)
    await party.stage(f"wild-draw4 {REST}", BOT, BOT)
    await ann.move("play", "wild-draw4", color="blue")
    assert await seconds_until_a_move(party) == 0.22 + 0.35 + 1.4 + FOLLOW_UP_SECONDS


async def test_a_bot_waits_for_a_verdict_that_was_given_on_another_process(party):
    ann = await against_bots(party, bots=0, turn_seconds=0)
    bob = await party.join(hub=party.start_process())
    await ann.do("add_bot", level="easy")
    await party.stage("wild-draw4 blue-2 blue-3", BOT, BOT)
    await ann.move("play", "wild-draw4", color="blue")
    await bob.move("challenge")
    await party.kill(bob.hub)
    assert 2.4 + 1.4 + thinking(party) == await seconds_until_a_move(party)


async def test_the_wait_scales_with_the_bot_pace(party):
    party.hubs[0] = Hub(party.store, ProcessContext("slow", Random(1), bot_pace=2), party.clock)
    ann = await against_bots(party)
    await party.stage(f"red-skip {REST}", BOT, BOT)
    await ann.move("play", "red-skip")
    assert 2 * (0.92 + thinking(party)) == await seconds_until_a_move(party)


async def test_a_bot_plays_soon_after_its_own_call(party):
    ann = await against_bots(party, bots=1)
    await party.stage(REST, "red-1 red-5", turn=1)
    await seconds_until_a_move(party)
    assert ann.heard("uno")
    assert await seconds_until_a_move(party) == 0.8 + FOLLOW_UP_SECONDS


async def test_no_moment_makes_a_bot_miss_its_clock(party):
    ann = await against_bots(party, "liars", bots=1, doubt_seconds=3)
    await party.stage("red-1* red-2", BOT)
    await ann.move("play", "red-1", claim="red-1")
    await party.wait(FAIR_SECONDS - 0.1)
    await ann.move("uno")
    await party.wait(5)
    answers = ann.heard("believed") + ann.heard("challenged")
    assert answers and "why" not in answers[0]


@pytest.mark.parametrize(("pace", "share"), [("slow", 1.8), ("normal", 1), ("fast", 0.4)])
async def test_the_table_chooses_how_long_bots_think(party, pace, share):
    ann = await against_bots(party, bot_pace=pace)
    await party.stage(f"red-1 {REST}", BOT, BOT)
    await ann.move("play", "red-1")
    assert share * thinking(party) == await seconds_until_a_move(party)


async def test_fast_bots_take_about_half_a_second_a_move(party):
    ann = await against_bots(party, bots=3, bot_pace="fast")
    await party.stage(f"red-1 {REST}", *[f"red-5 red-6 red-8 {BOT}"] * 3)
    await ann.move("play", "red-1")
    await party.wait(3 * 0.4)
    assert ann.table["turn"] != 0
    await party.wait(3 * 0.2)
    assert ann.table["turn"] == 0


async def test_fast_bots_still_leave_two_seconds_to_call(party):
    [ann] = await party.open(1, bot_pace="fast")
    await ann.do("add_bot", level="hard")
    await party.stage("red-1 red-2", BOT)
    await ann.move("play", "red-1")
    await party.wait(2)
    assert not ann.heard("caught")
    await party.wait(0.2)
    assert ann.heard("caught")


async def test_slow_bots_answer_a_claim_before_its_clock_runs_out(party):
    ann = await against_bots(party, "liars", doubt_seconds=3, bot_pace="slow")
    await party.stage(REST, "red-1* green-2 green-3", BOT, turn=1)
    await seconds_until_a_move(party)
    await party.wait(2.8)
    assert ann.heard("believed") == [{"type": "believed", "seat": 2}]
