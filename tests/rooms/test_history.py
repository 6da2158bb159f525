"""What a new socket is told of the past, and what it is not."""

from typing import get_args

import pytest

from takkart.engine.catalog import GAMES
from takkart.protocol.events import AnyEvent
from takkart.rooms.play.history import MESSAGES_KEPT, PAGE_EVENTS, PAGES_KEPT
from tests.rooms.party import Party

HANDS = ("wild-draw4 red-1 red-2", "green-1 green-2 green-3", "blue-4 blue-5 blue-6")


def all_heard(guest):
    return [event for frame in guest.frames for event in frame.get("events", ())]


def kinds(events):
    return [event["type"] for event in events]


@pytest.mark.parametrize("game", GAMES)
async def test_after_a_restart_each_viewer_is_told_just_what_they_heard(game):
    party = Party(rate_limits=False)
    await party.open(3, game, hand_size=4)
    await party.join(watch=True)
    await party.guests[0].do("start")
    for number in range(30):
        for guest in party.guests[:3]:
            await guest.take_turn(party.rng)
        await party.rng.choice(party.guests).do("say", text=str(number))
    heard = {guest: all_heard(guest) for guest in party.guests}
    await party.kill(party.hubs[0])
    party.start_process()
    for guest, events in heard.items():
        await guest.connect()
        first_kept = next(
            event for event in guest.history if event["type"] not in ("joined", "said", "host")
        )
        length = len(guest.history) - guest.history.index(first_kept)
        assert length > 30 and guest.history[-length:] == events[-length:]
        assert guest.frames[-1]["events"] == []
    await party.kill(party.hubs[0])


async def test_it_tells_what_a_bot_did_in_my_seat_and_comes_only_once(party):
    ann, bob = await party.open(turn_seconds=0)
    await party.stage(*HANDS[:2], turn=1)
    await party.sleep(bob, seconds=35)
    await bob.connect()
    assert kinds(bob.history) == ["joined", "host", "joined", "stand_in", "drew"]
    assert kinds(bob.frames[-1]["events"]) == ["returned"]
    await ann.move("draw")
    assert "history" not in bob.frames[-1]


async def test_a_private_event_comes_back_only_to_its_seat(party):
    ann, bob, cat = await party.open(3)
    await party.stage(*HANDS)
    await ann.move("play", "wild-draw4", color="blue")
    await bob.move("challenge")
    assert "shown" in kinds((await bob.connect()).history)
    others = [await cat.connect(), await party.join(watch=True), await party.join()]
    for guest in others:
        assert "challenged" in kinds(guest.history) and "red-1" not in str(guest.frames)
    await bob.drop()
    asker = await party.join(wants=bob.id)
    await ann.do("say", text="a secret")
    assert asker.history == all_heard(asker) == []


async def test_a_shared_phone_gets_no_private_event_behind_its_curtain(party):
    ann, bob = await party.open()
    await bob.do("add_local")
    await party.stage(*HANDS)
    await ann.move("play", "wild-draw4", color="blue")
    await bob.do("lift", seat=1)
    await bob.move("challenge")
    await bob.connect()
    assert "challenged" in kinds(bob.history) and "shown" not in kinds(bob.history)
    await bob.do("remove", player=bob.id)
    assert "shown" not in kinds((await bob.connect()).history)


async def test_an_earlier_rounds_play_is_not_told_to_whoever_has_that_seat_now(party):
    ann, bob, cat = await party.open(3)
    await party.stage(*HANDS)
    await ann.move("play", "wild-draw4", color="blue")
    await bob.move("challenge")
    await bob.do("say", text="well played")
    await ann.do("end")
    await ann.do("arrange", players=[ann.id, cat.id, bob.id])
    past = ["joined", "host", "joined", "joined", "said"]
    assert kinds((await cat.connect()).history) == past
    await ann.do("start")
    assert kinds((await cat.connect()).history)[:6] == [*past, "dealt"]
    assert "shown" not in kinds(cat.history)


async def test_it_is_bounded_and_play_does_not_push_the_chat_out():
    party = Party(rate_limits=False)
    ann, _ = await party.open()
    await ann.do("start")
    for number in range(MESSAGES_KEPT + 5):
        await ann.do("say", text=str(number))
    for number in range(PAGES_KEPT * PAGE_EVENTS * 2):
        await ann.do("pause", paused=number % 2 == 0)
    history = (await ann.connect()).history
    assert [e["text"] for e in history[:MESSAGES_KEPT]] == [
        str(5 + n) for n in range(MESSAGES_KEPT)
    ]
    assert 0 <= len(history) - MESSAGES_KEPT - PAGES_KEPT * PAGE_EVENTS < PAGE_EVENTS
    assert len(party.store.parts) == MESSAGES_KEPT + PAGES_KEPT
    await party.kill(party.hubs[0])


@pytest.mark.parametrize("damage", [b"", b"\xc1", b"\x93\x93\x00\x00\x00\x00\x92\x90\x91\xa4flew"])
async def test_a_damaged_part_costs_only_its_own_events(party, damage):
    ann, _ = await party.open()
    for text in "ab":
        await ann.do("say", text=text)
    party.store.parts[party.code, "said0"] = damage
    assert [e["text"] for e in (await ann.connect()).history if "text" in e] == ["b"]


SAVED_ORDER = """
dealt seat face, played seat face color, jumped_in seat, drew seat count why cards, passed seat,
skipped seat, again seat, reversed seat, owes seat count color, deflected seat, color seat color,
uno seat, caught seat target, challenged seat target guilty face,
shown seat target color cards only, took_back seat face, swapped seat target, rotated seat,
gave seat target, gift seat target face only, flipped seat face side, claimed seat face color,
believed seat why, stood seat face color, offered seat, discarded seat cards, out seat,
reshuffled count, round_over why seats, timed_out seat, stand_in seat, returned seat, match_over,
joined player name, left player name, removed player name, host player name, owner player name,
paused player name, resumed player name, said player name avatar text reaction
"""


def test_the_fields_of_an_event_keep_the_order_in_which_they_are_saved():
    """A new field goes at the end, with a default."""
    fields = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in get_args(AnyEvent)}
    for tag, *saved in map(str.split, SAVED_ORDER.split(",")):
        assert list(fields[tag][: len(saved)]) == saved
