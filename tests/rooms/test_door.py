"""The key guards a kept table. With only the code, somebody asks and learns nothing."""

import pytest

from takkart.protocol.bodies import NewPlayer
from takkart.protocol.codec import encode
from takkart.refusal import Refusal
from tests.rooms.family import TITLE, door, invited, kept_table, key_of, names, standings
from tests.rooms.party import refusal_of, why_out


def said(guest):
    return [e.get("text") or e["reaction"] for e in guest.history if e["type"] == "said"]


@pytest.mark.parametrize("watch", [True, False])
async def test_with_only_the_code_a_newcomer_asks_and_learns_nothing_until_let_in(party, watch):
    ann, bob = await kept_table(party, "Annabel", "Bobbington")
    await ann.do("say", text="our secret")
    eve = await party.join("Eve", watch=watch)
    await bob.do("say", text="another secret")
    await ann.do("start")
    assert eve.ticket.asks and eve.sees(eve)["word"] == bob.sees(eve)["word"]
    assert await eve.refused("say", text="hi") == await eve.refused("start") == "not_seated"
    assert await eve.refused("approve", player=eve.id) == "not_seated"
    assert await refusal_of(party.hubs[0].load_for(party.code, eve.ticket.token)) == "not_seated"
    learnt = str(eve.frames) + encode(await door(party)).decode()
    for secret in ("Annabel", "Bobbington", "secret", TITLE, await key_of(party), "top"):
        assert secret not in learnt
    assert len((await standings(party)).players) == 2

    await bob.do("approve", player=eve.id)
    assert eve.room["title"] == TITLE and eve.sees(eve).get("watch", False) == watch
    assert said(await eve.connect()) == []


@pytest.mark.parametrize("ending", ["declined", "expired", "given up"])
async def test_an_asker_learns_nothing_when_the_request_ends(party, ending):
    [ann] = await kept_table(party, "Annabel")
    eve = await party.join("Annabel")
    await {
        "declined": lambda: ann.do("remove", player=eve.id),
        "expired": lambda: party.wait(180),
        "given up": lambda: eve.do("leave"),
    }[ending]()
    assert eve.closed == 4003 and names(eve) == names(ann) == ["Annabel"]
    assert TITLE not in str(eve.frames) and ann.id not in str(eve.frames)


async def test_the_code_alone_gets_no_further_unless_somebody_is_there_who_may_answer(party):
    ann, bob = await kept_table(party, "Ann", "Bob")
    key = await key_of(party)
    await invited(party, "TV", watch=True)
    await party.sleep(ann, bob)
    await invited(party, wants=bob.id)  # Somebody who only asks is no member.
    closed = await door(party)
    assert (closed.locked, closed.title, closed.away, closed.avatars) == (True, None, [], [])
    assert (await door(party, has_key=True)).title == TITLE
    for way in ({}, {"watch": True}, {"wants": ann.id}, {"key": key[:-1]}, {"key": "کلید"}):
        assert await refusal_of(party.join(**way)) == "room_locked"

    await ann.connect()
    assert not (await door(party)).locked and (await door(party)).away == []
    assert (await party.join(wants="p99")).ticket.asks  # As for the id of a member.
    await ann.do("moderate", locked=True)
    assert (await door(party)).locked
    for wants in (None, bob.id, "p99"):
        assert await refusal_of(party.join(wants=wants)) == "room_locked"


async def test_an_old_key_is_no_key(party):
    ann, bob = await kept_table(party, "Ann", "Bob")
    old = await key_of(party)
    await ann.do("remove", player=bob.id)
    await ann.do("new_key")
    again = await party.join("Bob", key=old)
    assert again.ticket.asks and "title" not in again.room


async def test_a_newcomer_who_types_a_members_name_can_be_asked_if_that_is_who_they_are(party):
    ann, _ = await kept_table(party, "Ann", "Bob")
    await ann.do("add_local", name="Kid")
    await ann.do("moderate", locked=True)
    typed = NewPlayer(" KID ", key=await key_of(party), check_name=True)
    with pytest.raises(Refusal) as refusal:
        await party.hubs[0].join(party.code, typed)
    assert (refusal.value.code, refusal.value.player) == ("name_in_use", "p3")


async def test_a_place_is_asked_for_by_name_only_with_the_key(party):
    _, bob = await kept_table(party, "Ann", "Bob")
    hub, key = party.hubs[0], await key_of(party)
    asker = await hub.join(party.code, NewPlayer(reclaim_name="BOB", key=key))
    assert party.room.people.players[asker.player].wants == bob.id
    keyless = await hub.join(party.code, NewPlayer(reclaim_name="Bob"))
    assert party.room.people.players[keyless.player].wants == keyless.player
    assert (
        await refusal_of(hub.join(party.code, NewPlayer(reclaim_name="Zed", key=key)))
        == "player_not_found"
    )


async def test_without_the_key_it_is_the_member_who_is_asked_whether_a_namesake_is_them(party):
    ann, bob, cy = await kept_table(party, "Ann", "Bob", "Cy")
    await bob.drop()
    typed = NewPlayer("bob", check_name=True)
    assert (await party.hubs[0].join(party.code, typed)).asks
    first, second, third = [await party.join(name) for name in ("bob", "Bob", "Cy")]
    assert ann.sees(first)["namesake"] == bob.id and "namesake" not in first.sees(first)
    assert "namesake" not in ann.sees(third)  # Cy is there.
    for asker, place in ((first, ann.id), (third, cy.id)):
        assert await ann.refused("approve", player=asker.id, place=place) == "player_not_found"
    await ann.do("approve", player=first.id, place=bob.id)
    await ann.do("approve", player=second.id)
    assert (first.id, await why_out(bob)) == (bob.id, "seat_moved")
    assert second.sees(second)["name"] == "Bob 2"


async def test_in_any_room_a_newcomer_reads_only_what_was_said_since(party):
    ann, bob = await party.open()
    await ann.do("say", text="before")
    await ann.do("say", reaction="👍")
    cy = await party.join()
    await ann.do("say", text="after")
    assert said(await cy.connect()) == ["after"]
    await bob.drop()
    new_phone = await party.join(wants=bob.id)
    await ann.do("approve", player=new_phone.id)
    assert said(await new_phone.connect()) == ["before", "👍", "after"]


async def test_reactions_do_not_push_out_messages(party):
    ann, bob = await party.open()
    await ann.do("say", text="first")
    for _ in range(45):
        await party.wait(2)
        await bob.do("say", reaction="👍")
    await ann.do("say", text="last")
    assert said(await bob.connect()) == ["first", *["👍"] * 10, "last"]
