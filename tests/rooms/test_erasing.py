"""Somebody who leaves a kept table for good takes all that is theirs, and nothing else."""

import json

import pytest

from takkart.engine.replay import outcome_of
from takkart.protocol.events import Left
from takkart.rooms.people import members
from tests.rooms.family import door, invited, kept_table, records, standings, stored, win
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


async def test_erasing_a_parent_keeps_the_record_of_the_child_on_their_phone(party):
    ann, dad = await kept_table(party, "Ann", "Dad")
    await dad.do("add_local", name="Kid")
    await win(party, ann)
    await ann.do("remove", player=dad.id, forget=True)
    assert await records(party) == {"Ann": (1, 1), "Kid": (1, 0)}


async def test_a_guest_cannot_take_a_removed_members_record_onto_their_phone(party):
    ann, sara = await kept_table(party, "Ann", "Sara")
    await win(party, sara)
    await ann.do("remove", player=sara.id)
    guest = await invited(party, "Guest")
    await guest.do("add_local", name="Sara")
    await guest.do("leave", forget=True)
    assert (await records(party))["Sara"] == (1, 1)


async def test_somebody_who_went_before_the_table_was_kept_is_erased_then(party):
    ann, _ = await party.open()
    await ann.do("add_bot", name="Robot")
    guest = await party.join("Guesterson")
    await guest.do("say", text="rubbish")
    await ann.do("start")
    await ann.do("end")
    for player in (guest.id, "p3"):
        await ann.do("remove", player=player)
    await ann.do("keep", title="Ours")
    assert b"Guesterson" not in stored(party) and b"rubbish" not in stored(party)
    assert "Robot" in (await party.hubs[0].record(party.code, ann.ticket.token, 1)).players


@pytest.mark.parametrize("then", ["erased", "let in", "added to a phone"])
async def test_a_member_who_was_removed_in_this_round_can_be_found(party, then):
    ann, sara, _ = await kept_table(party, "Ann", "Saralinda", "Cy")
    await win(party, ann)
    await party.stage("red-1 red-2", "blue-1 blue-2", "green-1 green-2")
    await ann.do("remove", player=sara.id)
    if then == "erased":
        await ann.do("remove", player=sara.id, forget=True)
        assert b"Saralinda" not in stored(party)
    elif then == "let in":
        again = await invited(party, wants=sara.id)
        await ann.do("approve", player=again.id)
        assert again.hand == ["blue-1", "blue-2"]
    else:
        await ann.do("add_local", name="Saralinda")
        assert ann.me["seats"] == [0, 1]
    await party.finish_round()
    assert len(await records(party)) == 3 - (then == "erased")


async def test_an_old_name_goes_from_a_record_that_has_no_ids(party):
    ann, bob = await kept_table(party, "Ann", "Robertson")
    await win(party, ann)
    head, _, moves = party.store.journals[party.code, 1].partition("\n")
    as_in_format_2 = {name: value for name, value in json.loads(head).items() if name != "people"}
    party.store.journals[party.code, 1] = f"{json.dumps(as_in_format_2)}\n{moves}"
    await bob.do("rename", name="Bob")
    await bob.do("leave", forget=True)
    assert (await party.hubs[0].record(party.code, ann.ticket.token, 1)).players == ["Ann", "Owl"]


async def test_the_records_of_removed_members_are_not_for_the_next_visitor(party):
    ann, bob = await kept_table(party, "Ann", "Bob")
    await win(party, ann)
    await ann.do("remove", player=bob.id)
    async with party.hubs[0].use(party.code) as live:  # As format 2 left such a table.
        await live.update(lambda c: members.remove(c, c.room.people.player(ann.id), Left))
        await live.update(lambda c: setattr(c.room.people, "owner", None))
    assert (
        await refusal_of(invited(party)) == await refusal_of(door(party, True)) == "room_not_found"
    )
