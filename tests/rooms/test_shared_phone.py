"""Several people on one phone."""

import pytest


@pytest.fixture
def share(party):
    async def share(game="classic", people=2, **options):
        [phone] = await party.open(1, game, **options)
        for _ in range(people - 1):
            await phone.do("add_local")
        return phone

    return share


def behind_curtain(phone):
    return phone.me["curtain"], phone.me["seat"], phone.hand


async def test_a_hand_is_sent_only_between_the_lift_and_the_end_of_its_turn(party, share):
    phone = await share()
    await party.stage("red-1 red-2 red-3", "green-1 green-2 green-3")
    assert behind_curtain(phone) == (0, None, []) and phone.me["moves"] == []
    assert await phone.refused("move", **phone.move_fields("draw")) == "curtain_down"
    assert await phone.refused("move", **phone.move_fields("draw", seat=0)) == "curtain_down"
    assert await phone.refused("lift", seat=1) == "not_your_turn"
    await phone.do("lift", seat=0)
    assert behind_curtain(phone) == (None, 0, ["red-1", "red-2", "red-3"])
    await phone.move("play", "red-1")
    assert behind_curtain(phone) == (1, None, [])


async def test_the_curtain_stays_up_for_another_turn_and_falls_on_a_reload(party, share):
    phone = await share()
    await party.stage("red-skip red-2 red-3 red-4", "green-1 green-2")
    await phone.do("lift", seat=0)
    await phone.move("play", "red-skip")
    assert phone.me["seat"] == 0
    await phone.connect()
    assert behind_curtain(phone) == (0, None, [])


async def test_calls_and_catches_are_made_on_the_open_table(party, share):
    phone = await share()
    await party.stage("red-1 red-2", "green-1 green-2 green-3")
    await phone.do("lift", seat=0)
    await phone.move("play", "red-1")
    assert phone.me["moves"] == [
        {"do": "uno", "seat": 0},
        {"do": "catch", "target": [0], "seat": 1},
    ]
    await phone.move("catch", target=0, seat=1)
    assert (phone.counts, behind_curtain(phone)) == ([3, 3], (1, None, []))


async def test_a_claim_is_answered_on_the_open_table_with_no_time_limit(party, share):
    phone = await share("liars", people=3)
    await party.stage("blue-5* red-1 red-2 red-3", "green-1 green-2", "blue-1 blue-2")
    await phone.do("lift", seat=0)
    await phone.move("play", "blue-5", claim="red-5")
    await party.wait(600)
    assert behind_curtain(phone) == (None, None, [])
    assert phone.me["moves"] == [
        {"do": do, "seat": seat} for seat in (1, 2) for do in ("believe", "challenge")
    ]
    await phone.move("challenge", seat=2)
    assert phone.counts == [5, 2, 2]


async def test_a_challenged_hand_waits_for_the_challengers_curtain(party, share):
    phone = await share()
    await party.stage("wild-draw4 blue-1 blue-2 blue-3", "green-1 green-2")
    await phone.do("lift", seat=0)
    await phone.move("play", "wild-draw4", color="blue")
    await phone.do("lift", seat=1)
    await phone.move("challenge")
    await phone.do("lift", seat=0)
    await phone.move("play", "blue-1")
    assert not phone.heard("shown")
    await phone.do("lift", seat=1)
    assert [event["cards"] for event in phone.heard("shown")] == [["blue-1", "blue-2", "blue-3"]]


async def test_nobody_on_the_phone_sees_their_own_backs(party, share):
    phone = await share("flip")
    await party.join()
    hands = [f"red-{n}/pink-{n} blue-{n}/teal-{n}" for n in (1, 2, 3)]
    await party.stage(*hands, discard="red-7/pink-7", draw="")
    assert ["backs" in seat for seat in phone.table["seats"]] == [False, False, True]
    await phone.do("lift", seat=0)
    assert ["backs" in seat for seat in phone.table["seats"]] == [False, True, True]


async def test_a_shared_phone_is_not_offered_a_jump_in(party, share):
    phone = await share(jump_in=True)
    await party.stage("blue-1 blue-2 blue-3", "red-7 green-1 green-2")
    assert phone.me["moves"] == []
    card = party.room.play.state.hands[1][0]
    jump = phone.move_fields("play", card=card, seat=1)
    assert await phone.refused("move", **jump) == "curtain_down"


async def test_a_shared_phone_plays_beside_other_phones_and_bots_and_leaves_as_one(party, share):
    phone = await share("liars", wild_challenge=True)
    bob = await party.join()
    await phone.do("add_bot")
    await phone.do("start")
    assert await bob.refused("move", **bob.move_fields("uno", seat=0)) == "not_seated"
    await party.finish_round()
    await phone.do("leave")
    assert [player["bot"] for player in bob.room["players"]] == [None, "normal"]


async def test_one_persons_taps_do_not_cover_for_another_who_keeps_timing_out(party, share):
    phone = await share(turn_seconds=10)
    await party.stage("blue-1 blue-2 blue-3", "green-1 green-2 green-3")
    for _ in range(2):
        await phone.do("lift", seat=0)
        await phone.move("draw")
        await party.wait(10)
    assert phone.heard("stand_in") == [{"type": "stand_in", "seat": 1}]


async def test_the_phone_stays_when_the_one_who_brought_it_stops_playing(party, share):
    phone = await share(people=3)
    await phone.do("remove", player=phone.id)
    assert (phone.closed, phone.me["player"], phone.room["host"]) == (None, "p2", "p2")
    await phone.do("start")
    assert phone.me["seats"] == [0, 1]


def frames_with_drew(*guests):
    return [frame for guest in guests for frame in guest.frames if "drew" in frame.get("me", ())]


async def test_what_was_drawn_as_the_curtain_fell_is_in_the_answer_and_in_no_other_frame(
    party, share
):
    phone = await share()
    bob = await party.join()
    await party.stage("blue-1 blue-2", "green-1 green-2", "green-3 green-4")
    await phone.do("lift", seat=0)
    draw = phone.move_fields("draw")
    answer = await phone.send("move", id="draw", **draw)
    assert (answer["me"]["drew"], behind_curtain(phone)) == (["yellow-1"], (1, None, []))
    await phone.do("move", id="draw", **draw)
    await phone.connect()
    assert frames_with_drew(phone, bob) == [answer]


async def test_a_paid_debt_is_shown_to_its_payer_but_a_forced_draw_to_nobody(party, share):
    phone = await share(people=3)
    await party.stage("red-draw2 red-2 red-3", "green-1 green-2", "wild-draw4 blue-1 blue-2")
    await phone.do("lift", seat=0)
    await phone.move("play", "red-draw2")
    await phone.do("lift", seat=2)
    await phone.move("play", "wild-draw4", color="blue")
    await phone.do("lift", seat=0)
    assert not frames_with_drew(phone)
    await phone.move("draw")
    assert phone.me["drew"] == ["yellow-3", "yellow-4", "yellow-5", "yellow-6"]


async def test_drew_is_left_out_while_the_hand_shows_and_for_a_hand_that_was_passed(party, share):
    phone = await share(seven_zero=True)
    await party.stage("blue-1 blue-2", "green-1 green-2", draw="red-0")
    await phone.do("lift", seat=0)
    await phone.move("draw")
    await phone.move("play", "red-0")
    assert phone.heard("rotated") and not frames_with_drew(phone)


@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize("turn", [0, 1, 2])
async def test_when_one_of_two_stops_playing_the_others_hand_waits_for_a_lift(
    party, share, leaver, turn
):
    phone = await share(turn_seconds=0)
    await party.join()
    hands = ["blue-1 blue-2", "green-1 green-2", "blue-3 blue-4"]
    await party.stage(*hands, turn=turn)
    if turn == leaver:
        await phone.do("lift", seat=leaver)
    await phone.do("remove", player=f"p{leaver + 1}")
    other = 1 - leaver
    assert behind_curtain(phone) == (other, None, [])
    await phone.connect()
    assert behind_curtain(phone) == (other, None, [])
    assert await phone.refused("move", **phone.move_fields("draw")) == "curtain_down"
    await phone.do("lift", seat=other)
    await phone.connect()
    assert behind_curtain(phone) == (None, other, hands[other].split())
    assert "seats" not in phone.me


async def test_no_curtain_is_left_for_one_who_holds_the_phone_or_in_the_next_round(party, share):
    phone = await share(people=3)
    await party.stage("blue-1 blue-2", "green-1 green-2", "blue-3 blue-4")
    await phone.do("lift", seat=0)
    for player in ("p2", "p3"):
        await phone.do("remove", player=player)
    assert behind_curtain(phone) == (None, 0, ["blue-1", "blue-2"])
    await phone.do("end")
    await phone.do("add_local")
    await phone.do("start")
    await phone.do("remove", player="p4")
    await phone.do("end")
    await phone.do("add_bot")
    await phone.do("start")
    assert behind_curtain(phone)[:2] == (None, 0)
