"""Outages, clocks that jump, and strangers who knock: none of them costs a table anything."""

import asyncio
import heapq
from functools import partial
from itertools import pairwise

import pytest

from takkart.live import timer
from takkart.protocol.bodies import NewPlayer, Ticket
from takkart.refusal import Refusal
from takkart.store.base import REPLACED, ROOM_SECONDS
from tests.rooms.party import Guest

HOUR = 3600


def step_clock(party, seconds):
    """Timers are not moved by the time of day: each still comes after the time it had left."""
    party.clock.time += seconds
    party.clock.timers[:] = [(when + seconds, *rest) for when, *rest in party.clock.timers]
    heapq.heapify(party.clock.timers)


@pytest.mark.parametrize("down", [2, 9.9, 10.2, 11.3, 12.9, 40])
@pytest.mark.parametrize("processes", [1, 2])
async def test_no_turn_is_lost_to_an_outage(party, down, processes):
    [ann] = await party.open(1, turn_seconds=10)
    await party.join(hub=party.start_process() if processes > 1 else None)
    await party.stage("red-1 red-2", "blue-1 blue-2")
    move = ann.move_fields("play", "red-1")
    party.store.is_down = True
    assert (await ann.send("move", "again", **move))["code"] == "store_unavailable"
    await party.wait(down)
    party.store.is_down = False
    await party.wait(5)
    await ann.do("move", id="again", **move)
    assert (ann.hand, ann.heard("timed_out")) == (["red-2"], [])


@pytest.mark.parametrize("step", [-HOUR, -30 * HOUR, HOUR, 25 * HOUR])
async def test_bots_and_clocks_go_on_when_the_clock_steps(party, step):
    [ann] = await party.open(1, turn_seconds=30, round_minutes=10)
    await ann.do("add_bot")
    await party.stage("red-1 green-2 green-3", "red-5 blue-6 blue-8")
    await ann.move("play", "red-1")
    step_clock(party, step)
    await party.wait(6)
    assert (ann.table["top"], ann.heard("timed_out")) == ("red-5", [])
    assert ann.table["round_ms_left"] == pytest.approx(600_000, abs=10_000)
    await party.wait(31)
    assert len(ann.heard("timed_out")) == 1


async def test_a_move_just_after_the_clock_steps_ahead_does_not_end_the_round(party):
    ann, _ = await party.open(round_minutes=10)
    await party.stage("red-1 red-2", "blue-1 blue-2")
    step_clock(party, HOUR)
    await ann.move("play", "red-1")
    await party.wait(5)
    assert ann.table["round_ms_left"] > 590_000


async def test_a_server_that_starts_with_an_earlier_clock_runs_the_bots(party):
    [ann] = await party.open(1)
    await ann.do("add_bot")
    await party.stage("red-1 green-2", "red-5 blue-6 blue-8")
    await ann.move("play", "red-1")
    await party.kill(party.hubs[0])
    step_clock(party, -HOUR)
    await ann.connect(party.start_process())
    await party.wait(6)
    assert ann.table["top"] == "red-5"


@pytest.mark.parametrize("is_closed", [False, True])
async def test_a_game_that_a_jump_has_expired_is_put_back_unless_it_was_closed(party, is_closed):
    ann, bob = await party.open()
    await party.stage("red-1 red-2", "blue-1 blue-2")
    step_clock(party, ROOM_SECONDS + HOUR)
    del party.store.rooms[party.code]
    if is_closed:
        ann.live.on_notice(REPLACED)
        await party.settle()
        assert (ann.closed, party.saved) == (4004, None)
    else:
        await ann.move("play", "red-1")
        assert (bob.closed, bob.table["top"]) == (None, "red-1")


async def test_a_move_waits_for_no_wrong_token_and_no_refused_join(party):
    ann, _ = await party.open()
    await party.stage("red-1 red-2", "blue-1 blue-2")
    await ann.do("moderate", locked=True)
    load, may_answer = party.store.load, asyncio.Event()

    async def slow_load(code):
        await may_answer.wait()
        return await load(code)

    party.store.load = slow_load
    strangers = [Guest(party, Ticket(party.code, "", f"wrong {n}")) for n in range(190)]
    knocks = [stranger.connect() for stranger in strangers]
    knocks += [party.hubs[0].join(party.code, NewPlayer()) for _ in range(10)]
    knocking = asyncio.gather(*knocks, return_exceptions=True)
    for _ in range(5):
        await asyncio.sleep(0)
    assert not ann.live.lock.locked()
    await ann.move("play", "red-1")

    may_answer.set()
    errors = await knocking
    assert all(isinstance(error, Refusal) for error in errors)
    assert {error.code for error in errors} == {"bad_token", "room_locked"}
    for stranger in strangers:
        await stranger.stack.aclose()


async def test_timers_that_are_due_together_leave_turns_of_the_loop_between_them(monkeypatch):
    monkeypatch.setattr(timer, "LATEST_SECONDS", HOUR)
    clock, fired, counts = timer.WallClock(), [], [0]
    for number in range(100):
        clock.call_at(0, partial(fired.append, number))
    while len(fired) < 100:
        await asyncio.sleep(0)
        counts.append(len(fired))
    assert max(after - before for before, after in pairwise(counts)) <= timer.TIMERS_A_TURN
