"""What one member can make the room send is small."""

import json

import pytest

from takkart.protocol.bodies import NewPlayer
from tests.rooms.party import refusal_of

REPEATED = {
    "rename": lambda n: {"name": "🦊" * 23 + "ab"[n % 2]},
    "watch": lambda n: {"watch": n % 2 == 0},
    "back": lambda n: {},
    "configure": lambda n: {"options": {"hand_size": 5 + n % 2}},
    "moderate": lambda n: {"locked": n % 2 == 0},
    "say": lambda n: {"text": "🦊" * 200},
}


def bytes_sent(frames):
    return sum(len(json.dumps(f, ensure_ascii=False, separators=",:").encode()) for f in frames)


async def crowd(party, spectators=49):
    guests = await party.open(9)
    for _ in range(spectators):
        await party.hubs[0].join(party.code, NewPlayer("🦉" * 24, watch=True))
    return guests


@pytest.mark.parametrize("command", REPEATED)
async def test_eight_seats_at_the_sockets_limit_send_a_ninth_little(party, command):
    *senders, witness = await crowd(party)
    await party.wait(10)
    witness.frames.clear()
    for number in range(50):
        for guest in senders:
            await guest.send(command, **REPEATED[command](number))
        await party.wait(0.2)
    assert 0 < bytes_sent(witness.frames) / 10 < 35_000


async def test_only_the_last_ten_spectators_who_are_away_are_listed(party):
    tv = (await party.open(1), await party.join(watch=True))[1]
    for _ in range(30):
        last = await party.hubs[0].join(party.code, NewPlayer(watch=True))
    assert len(tv.room["players"]) == 12 and tv.room["players"][-1]["id"] == last.player


async def test_a_host_can_set_a_table_quickly(party):
    [ann] = await party.open(1)
    for _ in range(9):
        await ann.do("add_bot")
    for number in range(15):
        await ann.do("configure", options={"hand_size": 5 + number % 2})
    await ann.do("start")


async def test_in_a_small_room_only_the_sockets_own_limit_is_met(party):
    _, bob, _ = await party.open(3)
    for _ in range(300):
        await bob.do("back")
        await party.wait(1 / 20)


async def test_new_sockets_count_and_a_move_never_does(party):
    ann, *_ = await party.open(10)
    await party.stage(*["blue-1 blue-2"] * 10)
    await party.wait(10)
    for _ in range(20):
        await ann.connect()
    assert await ann.refused("back") == "rate_limited"
    await ann.move("draw")
    assert await refusal_of(ann.connect()) == "rate_limited"
    await party.wait(0.5)
    await ann.connect()


async def test_lifting_a_curtain_counts_only_when_it_is_up_already(party):
    [ann] = await party.open(1)
    await ann.do("add_local")
    await party.stage("blue-1 blue-2", "green-1 green-2")
    answers = [await ann.send("lift", seat=0) for _ in range(205)]
    assert answers[-1]["code"] == "rate_limited"
    await ann.move("draw")
    await ann.do("lift", seat=1)


async def test_a_spectators_commands_are_limited_like_chat(party):
    await party.open()
    tv = await party.join(watch=True)
    for _ in range(5):
        await tv.do("rename", name="TV")
    assert await tv.refused("back") == "rate_limited"
    await tv.do("leave")


async def test_the_spectators_also_share_one_allowance(party):
    [ann] = await party.open(1)
    for guest in [await party.join(watch=True) for _ in range(12)] * 5:
        await guest.send("say", reaction="👍")
    assert len(ann.heard("said")) == 40
    await ann.do("say", reaction="👍")


async def test_a_clock_that_is_set_back_locks_nobody_out(party):
    [ann] = await party.open(1)
    await ann.do("say", text="hi")
    party.clock.time -= 3600
    await (await ann.connect()).do("say", text="hi")
