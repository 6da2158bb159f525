"""The turn clock, stand-ins, the next host and the pause."""

import pytest

HANDS = ("blue-1 blue-2 blue-3", "green-1 green-2 green-3", "blue-4 blue-5 blue-6")


async def test_a_time_out_draws_and_passes_and_is_recorded_as_those_moves(party):
    ann, _ = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2], draw="red-1 red-2")
    assert (ann.table["ms_left"], ann.table["ms_total"]) == (10_000, 10_000)
    await party.wait(9.9)
    assert ann.table["turn"] == 0
    await party.wait(0.1)
    assert (ann.table["turn"], ann.counts) == (1, [4, 3])
    assert party.store.open_journals[party.code].splitlines()[1:] == ["0 draw", "0 pass"]


async def test_a_call_does_not_restart_the_clock(party):
    ann, _ = await party.open(turn_seconds=10)
    await party.stage("red-1 red-2", HANDS[1])
    await party.wait(4)
    await ann.move("uno")
    assert ann.table["ms_left"] == 6000


async def test_two_time_outs_in_a_row_bring_a_bot_until_the_next_tap(party):
    ann, bob = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2])
    await party.wait(10)
    assert "stand_in" not in bob.sees(ann)
    await bob.move("draw")
    await party.wait(10)
    assert bob.sees(ann)["stand_in"]
    await bob.move("draw")
    step = bob.table["step"]
    await party.wait(2)
    assert bob.table["step"] > step
    await ann.do("back")
    assert "stand_in" not in bob.sees(ann)
    assert bob.heard("returned") == [{"type": "returned", "seat": 0}]


async def test_a_move_between_two_time_outs_starts_the_count_again(party):
    ann, bob = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2])
    await party.wait(10)
    for guest in (bob, ann, bob):
        await guest.move("draw")
    await party.wait(10)
    assert len(bob.heard("timed_out")) == 2
    assert "stand_in" not in bob.sees(ann)


async def test_with_no_clock_a_bot_stands_in_after_30_seconds_away_and_hands_back(party):
    ann, bob = await party.open(turn_seconds=0)
    await party.stage(*HANDS[:2], turn=1)
    await party.wait(600)
    assert ann.table["turn"] == 1
    await bob.drop()
    await party.wait(29)
    assert (ann.table["turn"], ann.sees(bob)["online"]) == (1, False)
    await party.wait(1)
    assert (ann.table["turn"], ann.sees(bob)["stand_in"]) == (0, True)
    await bob.connect()
    await ann.move("draw")
    await party.wait(600)
    assert ann.table["turn"] == 1


async def test_the_clock_is_off_by_default_for_one_phone_only(party):
    [ann] = await party.open(1)
    await ann.do("add_bot")
    await ann.do("start")
    assert (ann.room["rules"]["turn_seconds"], ann.table["ms_left"]) == (0, None)
    await party.join()
    assert ann.table["ms_left"] is None
    await ann.do("end")
    await ann.do("start")
    assert (ann.room["rules"]["turn_seconds"], ann.table["ms_left"]) == (60, 60_000)


async def test_a_claim_stands_when_its_clock_runs_out_and_nobody_is_blamed(party):
    ann, bob, _ = await party.open(3, "liars", turn_seconds=0)
    await party.stage("blue-5* blue-1 blue-2", *HANDS[1:])
    await ann.move("play", "blue-5", claim="red-5")
    await party.wait(4)
    await bob.move("believe")
    await party.wait(2)
    assert (ann.table["top"], ann.table["turn"], ann.heard("timed_out")) == ("red-5", 1, [])


async def test_the_round_ends_on_points_when_its_time_is_up(party):
    ann, _ = await party.open(turn_seconds=0, round_minutes=1)
    await party.stage(HANDS[2], HANDS[0])
    await party.wait(60)
    assert (ann.room["phase"], ann.table["winners"]) == ("match_over", [1])
    assert party.store.journals[party.code, 1].endswith("\ntimeup\n")


async def test_an_empty_room_is_paused_and_resumes_with_its_clocks_whole(party):
    ann, bob = await party.open(turn_seconds=10, round_minutes=2)
    await ann.do("add_bot")
    await party.stage(*HANDS)
    await party.wait(8)
    await ann.drop()
    await bob.drop()
    assert not party.clock.is_set() and not party.hubs[0].rooms
    await party.wait(3600)
    await bob.connect()
    assert (bob.table["turn"], bob.counts, bob.room["host"]) == (0, [3, 3, 3], ann.id)
    assert (bob.table["ms_left"], bob.table["round_ms_left"]) == (10_000, 112_000)


async def test_nobody_loses_a_turn_to_a_server_that_was_down(party):
    ann, _ = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2])
    await party.kill(party.hubs[0])
    await party.wait(100)
    await ann.connect(party.start_process())
    assert (ann.table["turn"], ann.table["ms_left"]) == (0, 10_000)


async def test_a_host_who_stays_away_is_followed_by_a_connected_player(party):
    ann, bob = await party.open()
    await party.join(watch=True)
    cat = await party.join()
    await bob.drop()
    await ann.drop()
    await party.wait(29)
    assert cat.room["host"] == ann.id
    await party.wait(1)
    assert cat.room["host"] == cat.id


async def test_a_host_who_leaves_is_followed_at_once(party):
    ann, bob = await party.open()
    await ann.do("add_bot")
    await ann.do("leave")
    assert (bob.room["host"], ann.closed) == (bob.id, 4003)


async def test_bots_leave_people_time_to_call(party):
    [ann] = await party.open(1)
    await ann.do("add_bot", level="hard")
    await party.stage("red-1 red-2", HANDS[1])
    await ann.move("play", "red-1")
    await party.wait(2.5)
    assert {"do": "uno"} in ann.me["moves"] and not ann.heard("caught")
    await party.wait(0.2)
    assert ann.heard("caught") == [{"type": "caught", "seat": 1, "target": 0}]


async def test_a_bot_moves_at_a_human_pace(party):
    [ann] = await party.open(1)
    await ann.do("add_bot", level="easy")
    await party.stage(*HANDS[:2], turn=1)
    await party.wait(0.9)
    assert ann.table["turn"] == 1
    await party.wait(0.8)
    assert ann.table["turn"] == 0


async def test_a_tv_does_not_keep_a_sleeping_table_playing_and_is_never_its_host(party):
    ann, bob = await party.open()
    tv = await party.join(watch=True)
    await party.stage(*HANDS[:2])
    await ann.drop()
    await bob.drop()
    await party.wait(3600)
    assert (tv.counts, tv.table["ms_left"], tv.room["host"]) == ([3, 3], None, ann.id)
    await bob.connect()
    assert (tv.table["ms_left"], tv.room["host"]) == (60_000, ann.id)
    await party.wait(30)
    assert tv.room["host"] == bob.id


async def test_a_host_who_chooses_to_watch_stays_host_and_can_watch_bots(party):
    [ann] = await party.open(1)
    await ann.do("watch", watch=True)
    for _ in range(2):
        await ann.do("add_bot")
    await ann.do("start")
    await party.finish_round()
    assert (await party.join()).room["host"] == ann.id


async def test_reconnecting_is_no_tap_and_does_not_delay_a_stand_in(party):
    ann, bob = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2])
    for _ in range(2):
        await party.wait(10)
        await ann.connect()
        await bob.move("draw")
    assert bob.sees(ann)["stand_in"]


async def test_one_players_reloads_do_not_renew_anothers_time_away(party):
    ann, bob = await party.open(turn_seconds=0)
    await party.stage(*HANDS[:2])
    await ann.drop()
    for _ in range(2):
        await party.wait(16)
        await bob.connect()
    assert bob.room["host"] == bob.id and bob.sees(ann)["stand_in"]


async def test_a_deadline_that_fell_just_before_the_server_came_back_costs_no_turn(party):
    ann, _ = await party.open(turn_seconds=10)
    await party.stage(*HANDS[:2])
    await party.kill(party.hubs[0])
    await party.wait(11)
    await ann.connect(party.start_process())
    await party.wait(1)
    assert not ann.heard("timed_out")


async def test_the_30_seconds_of_a_killed_processs_player_count_from_the_kill(party):
    [ann] = await party.open(1, turn_seconds=0)
    bob = await party.join(hub=party.start_process())
    await party.stage(*HANDS[:2], turn=1)
    await party.kill(bob.hub)
    await party.wait(30)
    assert ann.sees(bob)["stand_in"]


@pytest.mark.parametrize("hand", ["red-7 blue-1 blue-2", "blue-1 blue-2 blue-3"])
async def test_a_bot_waits_as_long_for_a_jump_in_whether_or_not_anybody_has_one(party, hand):
    [ann] = await party.open(1, jump_in=True)
    await ann.do("add_bot", level="easy")
    await party.stage(hand, HANDS[1], turn=1)
    await party.wait(1.9)
    assert ann.table["turn"] == 1
    await party.wait(0.2)
    assert ann.table["turn"] == 0


async def test_a_belief_that_the_clock_made_says_so(party):
    ann, bob, _ = await party.open(3, "liars")
    await party.stage("blue-5* blue-1 blue-2", *HANDS[1:])
    await ann.move("play", "blue-5", claim="red-5")
    await bob.move("believe")
    await party.wait(6)
    assert [(e["seat"], e.get("why")) for e in ann.heard("believed")] == [(1, None), (2, "timeout")]
