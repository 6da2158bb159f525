"""Each command is applied once, saved before it is sent, and the same on every process."""

from random import Random

import pytest

from takkart.engine.catalog import Rules
from takkart.live.hub import Hub
from takkart.protocol.bodies import Arrival
from takkart.rooms.clocks.deadlines import PATIENCE_SECONDS
from takkart.rooms.state.change import ProcessContext
from takkart.store.base import Saved

HANDS = ("blue-1 blue-2 blue-3", "green-1 green-2 green-3")


@pytest.fixture
async def pair(party):
    """Two players, each on a process of their own."""
    [ann] = await party.open(1, turn_seconds=10)
    bob = await party.join(hub=party.start_process())
    await party.stage(*HANDS)
    return ann, bob


async def test_three_taps_on_draw_draw_one_card(party, pair):
    ann, _ = pair
    draw = ann.move_fields("draw")
    await ann.do("move", **draw)
    assert [await ann.refused("move", **draw) for _ in range(2)] == ["stale", "stale"]
    assert ann.counts == [4, 3]


async def test_a_repeated_id_is_acknowledged_and_not_applied_on_any_process(party, pair):
    ann, bob = pair
    await ann.do("add_bot", id="once")
    await ann.connect(bob.hub)
    before = party.saved
    await ann.do("add_bot", id="once")
    assert party.saved == before
    await bob.do("say", id="once", text="an id is its sender's own")
    assert len(ann.heard("said")) == 1


async def test_nobody_sees_a_move_that_was_not_saved(party, pair):
    ann, bob = pair
    draw = ann.move_fields("draw")
    party.store.is_down = True
    assert (await ann.send("move", id="m", **draw))["code"] == "store_unavailable"
    assert {"type": "stalled"} in ann.frames
    await party.wait(60)
    party.store.is_down = False
    await party.wait(1)
    assert ann.frames[-1]["type"] == bob.frames[-1]["type"] == "state"
    assert ann.counts == bob.counts == [3, 3]
    await ann.do("move", id="m", **draw)
    assert bob.counts == [4, 3]


async def test_a_save_whose_reply_was_lost_reaches_everybody_once(party, pair):
    ann, bob = pair
    draw = ann.move_fields("draw")
    party.store.loses_reply = True
    assert (await ann.send("move", id="m", **draw))["code"] == "store_unavailable"
    await ann.do("move", id="m", **draw)
    assert ann.counts == bob.counts == [4, 3]


async def test_a_process_that_missed_a_notice_judges_a_move_on_the_saved_room(party, pair):
    ann, bob = pair
    party.store.listeners.clear()
    await ann.move("draw")
    await bob.do("move", step=ann.table["step"], move={"do": "draw"})
    assert bob.counts == [4, 4]


async def test_a_timer_that_two_processes_hold_acts_once(party, pair):
    await party.wait(10)
    for guest in pair:
        assert (guest.counts, len(guest.heard("timed_out"))) == ([4, 3], 1)


async def test_version_and_step_go_on_rising_when_the_store_loses_writes(party, pair):
    ann, bob = pair
    earlier = party.saved
    await ann.move("draw")
    await bob.move("draw")
    version, step = ann.state["v"], ann.table["step"]
    party.store.rooms[party.code] = earlier
    for listener in party.store.listeners:
        listener.on_gap()
    await party.settle()
    for guest in pair:
        assert guest.counts == [3, 3]
        assert guest.state["v"] > version and guest.table["step"] > step


async def test_the_players_of_a_killed_process_are_away_within_30_seconds(party):
    [ann] = await party.open(1)
    bob = await party.join(hub=party.start_process())
    await party.wait(PATIENCE_SECONDS)
    frames = len(ann.frames)
    await party.wait(600)
    assert ann.sees(bob)["online"] and len(ann.frames) == frames
    await party.kill(bob.hub)
    await party.wait(21)
    assert not ann.sees(bob)["online"]


async def test_a_room_on_one_process_is_not_written_to_while_it_idles(party):
    ann, _ = await party.open()
    await party.wait(PATIENCE_SECONDS)
    assert ann.room["overdue"]
    before = party.saved
    await party.wait(3600)
    assert party.saved == before


async def test_the_sockets_of_a_room_that_has_expired_are_closed(party, pair):
    party.store.rooms.clear()
    await party.wait(10)
    assert [guest.closed for guest in pair] == [4004, 4004]


@pytest.mark.parametrize(("share", "digits"), [(0.008, {6}), (0.04, {6, 7})])
async def test_codes_grow_only_when_over_one_in_a_hundred_is_taken(party, share, digits):
    taken = Random(5).sample(range(100_000, 1_000_000), int(900_000 * share))
    party.store.rooms = {str(code): Saved(1, b"") for code in taken}
    hub = Hub(party.store, ProcessContext("one", Random(6)), party.clock)
    codes = [(await hub.create(Rules("classic", {}), Arrival())).code for _ in range(400)]
    assert {len(code) for code in codes} == digits


async def test_the_events_of_a_save_whose_reply_was_lost_are_told_once(party):
    ann, bob = await party.open()
    await party.stage(*HANDS)
    party.store.loses_reply = True
    await ann.send("move", **ann.move_fields("draw"))
    await party.wait(5)
    assert len(ann.heard("drew")) == len(bob.heard("drew")) == 1


async def test_a_notice_with_an_event_of_a_later_release_still_brings_its_state(party, pair):
    ann, bob = pair
    notices = []
    bob.live.on_notice = notices.append
    await ann.move("draw")
    del bob.live.on_notice
    bob.live.on_notice(notices[0].replace(b"\xa4drew", b"\xa4flew"))
    await party.settle()
    assert (bob.counts, bob.heard("drew")) == ([4, 3], [])
