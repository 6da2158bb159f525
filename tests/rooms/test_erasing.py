"""Somebody who leaves a kept table for good takes all that is theirs, and nothing else."""

import pytest

from takkart.engine.replay import outcome_of
from tests.rooms.family import invited, kept_table, records, standings, stored, win
from tests.rooms.party import refusal_of


@pytest.mark.parametrize("how", ["leaves", "leaves in mid-round", "is removed while away"])
async def test_leaving_for_good_erases_a_name_and_a_record_everywhere(party, how):
    ann, bob, _ = await kept_table(party, "Ann", "Robertson", "Cy")
    await bob.do("say", text="my secret")
    await win(party, ann)
    await bob.do("rename", name="Bobbington")
    await win(party, bob)
    assert b"Bobbington" in stored(party) and b"Robertson" in stored(party)
    if how == "is removed while away":
        await bob.drop()
        await ann.do("remove", player=bob.id, forget=True)
    else:
        if "mid-round" in how:
            await party.stage("red-1", "blue-1", "blue-2")
        await bob.do("leave", forget=True)
    for _ in range(2):
        assert not any(text in stored(party) for text in (b"Bobbington", b"Robertson", b"secret"))
        await party.finish_round()
    assert await refusal_of(bob.connect()) == "bad_token"

    after = await standings(party)
    assert bob.id not in str(after) and after.matches[-1].others == 1
    more = "mid-round" in how
    assert await records(party) == {"Ann": (2 + more, 1 + more), "Cy": (2 + more, 0)}


async def test_the_others_keep_their_rounds_and_their_chat(party):
    ann, bob = await kept_table(party, "Ann", "Bob", hand_size=3)
    await ann.do("say", text="mine")
    for number in (1, 2, 3):
        if number == 3:
            guest = await invited(party, "Guesterson", avatar="zebra")
            await guest.do("say", text="theirs")
        await ann.do("start")
        await party.finish_round()
    await guest.do("leave", forget=True)
    await bob.connect()
    assert [event["text"] for event in bob.history if event["type"] == "said"] == ["mine"]
    assert bob.room["rounds"] == [1, 2, 3]
    rounds = [await party.hubs[0].record(party.code, bob.ticket.token, n) for n in (1, 2, 3)]
    assert [one.players for one in rounds] == [["Ann", "Bob"]] * 2 + [["Ann", "Bob", "Zebra"]]
    assert all(outcome_of(one).winners for one in rounds)


async def test_a_removed_member_who_never_played_leaves_nothing_behind(party):
    ann, troll = await kept_table(party, "Ann", "Trollington")
    await troll.do("say", text="rubbish")
    await ann.do("remove", player=troll.id)
    assert ann.heard("removed")[0]["name"] == "Trollington"
    assert b"Trollington" not in stored(party) and b"rubbish" not in stored(party)
