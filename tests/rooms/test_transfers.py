"""Moving to another device."""

import pytest

from takkart.engine.catalog import Rules
from takkart.protocol.bodies import Arrival, NewPlayer
from tests.rooms.party import Guest, refusal_of, why_out


def offer(guest):
    return guest.party.hubs[0].offer_transfer(guest.ticket.code, guest.ticket.token)


def redeem(party, transfer):
    return party.hubs[-1].join(party.code, NewPlayer(name="ignored", transfer=transfer))


@pytest.mark.parametrize("processes", [1, 2])
async def test_the_same_player_goes_on_with_a_new_token_even_in_a_locked_room(party, processes):
    ann, bob = await party.open(turn_seconds=0)
    await ann.do("moderate", id="1", locked=True)
    await ann.do("start")
    for _ in range(processes - 1):
        party.start_process()
    transfer = await offer(ann)
    assert transfer.encode() not in party.saved.room
    await party.wait(599)
    hand, ticket = ann.hand, await redeem(party, transfer)
    await party.settle()
    assert (ticket.player, ann.closed, ann.close_reason) == (ann.id, 4003, "seat_moved")
    assert await why_out(ann) == "seat_moved"
    tablet = await Guest(party, ticket).connect(party.hubs[-1])
    await tablet.do("moderate", id="1", locked=False)
    assert (tablet.me["seat"], tablet.hand) == (0, hand)
    assert (bob.room["host"], bob.room["locked"], bob.room["names"][0]) == (ann.id, False, "Fox")
    await tablet.drop()


async def test_a_shared_phone_moves_with_all_its_people_and_its_curtain_down(party):
    [ann] = await party.open(1)
    await ann.do("add_local")
    await party.stage("red-1 red-2", "blue-1 blue-2")
    await ann.do("lift", seat=0)
    tablet = await Guest(party, await redeem(party, await offer(ann))).connect()
    assert (tablet.me["seats"], tablet.me["curtain"], tablet.hand) == ([0, 1], 0, [])
    await tablet.drop()


async def test_a_used_old_replaced_or_foreign_transfer_changes_nothing(party):
    ann, bob, cat, dan = await party.open(4)
    other_room = await party.hubs[0].create(Rules("classic", {}), Arrival())
    old = await offer(ann)
    await party.wait(600)
    foreign = await party.hubs[0].offer_transfer(other_room.code, other_room.token)
    used, replaced, removed = await offer(bob), await offer(cat), await offer(dan)
    await redeem(party, used)
    await offer(cat)
    await ann.do("remove", player=dan.id)
    before = party.saved
    for transfer in (old, used, replaced, removed, foreign, "", ann.ticket.token):
        assert await refusal_of(redeem(party, transfer)) == "bad_token"
    assert party.saved == before


async def test_somebody_who_only_asks_for_a_seat_gets_no_transfer(party):
    _, bob = await party.open()
    await bob.drop()
    assert await refusal_of(offer(await party.join(wants=bob.id))) == "not_seated"
