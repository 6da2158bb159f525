"""Asking for the seat of a player who is away."""

import pytest

from takkart.protocol.bodies import NewPlayer
from takkart.protocol.values import WORDS
from takkart.rooms.people.requests import MAX_IN_A_ROOM
from tests.rooms.party import refusal_of, why_out

HANDS = ("wild-draw4 red-1 red-2", "green-1 green-2 green-3")


async def test_an_away_seat_is_handed_over_only_when_the_host_approves(party):
    ann, bob = await party.open()
    await party.stage(*HANDS)
    await ann.do("moderate", locked=True)
    await bob.drop()
    again = await party.join(wants=bob.id)
    assert (again.table, again.history, ann.sees(again)["wants"]) == (None, [], bob.id)
    assert await again.refused("say", text="hi") == "not_seated"
    await ann.do("approve", player=again.id)
    assert (again.me["player"], again.hand) == (bob.id, HANDS[1].split())
    assert len(ann.room["players"]) == 2
    assert await why_out(bob) == "seat_moved"


async def test_an_owner_who_lost_their_browser_gets_the_room_back_with_the_seat(party):
    ann, bob = await party.open()
    await ann.drop()
    assert [player.id for player in party.summary.away] == [ann.id]
    again = await party.join(wants=ann.id)
    await party.wait(30)
    await bob.do("approve", player=again.id)
    assert bob.room["owner"] == bob.room["host"] == again.id == ann.id


async def test_a_seat_whose_owner_came_back_is_not_handed_over(party):
    ann, bob = await party.open()
    await bob.drop()
    again = await party.join(wants=bob.id)
    await bob.connect()
    assert await ann.refused("approve", player=again.id) == "seat_not_away"


@pytest.mark.parametrize("is_connected", [True, False])
@pytest.mark.parametrize(
    "reason", ["seat_not_away", "seat_gone", "request_declined", "request_expired"]
)
async def test_a_request_ends_and_the_asker_is_told_why(party, reason, is_connected):
    ann, bob = await party.open()
    await bob.drop()
    asker = await party.join(wants=bob.id)
    await party.wait(179)
    if not is_connected:
        await asker.drop()
    await {
        "seat_not_away": bob.connect,
        "seat_gone": lambda: ann.do("remove", player=bob.id),
        "request_declined": lambda: ann.do("remove", player=asker.id),
        "request_expired": lambda: party.wait(1),
    }[reason]()
    assert asker.id not in party.room.people.players
    assert not is_connected or (asker.closed, asker.close_reason) == (4003, reason)
    assert await why_out(asker) == reason


async def test_joining_asking_and_leaving_over_and_over_leaves_nothing_behind(party):
    [ann] = await party.open(1)
    sizes = []
    for _ in range(40):
        eve = await party.join()
        await eve.drop()
        await party.hubs[0].join(party.code, NewPlayer(reclaim=eve.id))
        await (await eve.connect()).do("leave")
        sizes.append(len(party.saved.room))
    assert len(ann.room["players"]) == 1 and max(sizes) < max(sizes[:10]) + 20


async def test_a_flood_does_not_throw_out_the_real_request_and_each_has_its_own_word(party):
    ann, bob = await party.open()
    await bob.drop()
    real, *false = askers = [await party.join(wants=bob.id) for _ in range(3)]
    for _ in range(20):
        assert await refusal_of(party.join(wants=bob.id)) == "rate_limited"
    words = [ann.sees(asker)["word"] for asker in askers]
    assert words == [asker.sees(asker)["word"] for asker in askers] and len(set(words)) == 3
    await ann.do("approve", player=real.id)
    assert real.id == bob.id
    assert {asker.close_reason for asker in false} == {"request_declined"}


async def test_a_flood_that_came_first_does_not_keep_another_address_out(party):
    _, bob = await party.open()
    await bob.drop()
    for _ in range(3):
        await party.join(wants=bob.id, address="eve")
    real = await party.join(wants=bob.id, address="bob")
    assert await refusal_of(party.join(wants=bob.id, address="eve")) == "rate_limited"
    assert real.is_online


async def test_a_request_whose_asker_has_gone_gives_way(party):
    _, bob = await party.open()
    await bob.drop()
    await party.sleep(*[await party.join(wants=bob.id) for _ in range(3)])
    assert (await party.join(wants=bob.id)).is_online


async def test_a_room_has_fewer_requests_than_there_are_words(party):
    _, *others = await party.open(6)
    await party.sleep(*others)
    for number in range(MAX_IN_A_ROOM):
        await party.join(wants=others[number % 5].id)
    assert await refusal_of(party.join(wants=others[4].id)) == "rate_limited"
    assert len(WORDS) > MAX_IN_A_ROOM


async def test_the_door_offers_only_a_seat_that_somebody_can_give(party):
    [ann] = await party.open(1)
    await ann.do("add_bot")
    await party.stage(*HANDS, turn=1)
    assert (party.summary.away, party.summary.unattended) == ([], False)
    await ann.drop()
    await party.join()
    assert (party.summary.away, party.summary.unattended) == ([], True)
    await party.join(wants=ann.id)
    await party.wait(600)
    assert party.room.play.move_count == 0
