"""Playing alone in a room: the ladder's rivals, their reactions, and hints."""

import pytest

from takkart.bots import LADDER
from takkart.coach.review import review
from takkart.engine.catalog import GAMES
from takkart.engine.records import read_journal
from takkart.live import hints
from takkart.rooms.play import rounds
from tests.rooms.party import Party

FIVE = "yellow-9 yellow-8 green-9 green-8 blue-9"


async def against(party, *levels, game="classic", **options):
    [ann] = await party.open(1, game, **options)
    for level in levels:
        await ann.do("add_bot", level=level)
    return ann


async def hint_of(guest, **fields):
    return (await guest.send("hint", **fields))["me"]["hint"]


async def until_asked(party, guest):
    while party.room.match.phase == "playing" and guest.me["seat"] not in guest.table["waiting"]:
        await party.wait(1)


async def test_a_rival_has_its_own_name_and_avatar_unless_it_is_given_others(party):
    ann = await against(party, *(rival.id for rival in LADDER if rival.avatar != "fox"))
    await ann.do("add_bot", level="bluffer", name="ناقلا", avatar="seal")
    await ann.do("add_bot", level="beginner")
    await ann.connect(party.start_process())
    bots = [(bot["bot"], bot["name"], bot["avatar"]) for bot in ann.room["players"][1:]]
    assert bots[0] == ("beginner", "Pip", "chick")
    assert bots[-2] == ("bluffer", "ناقلا", "seal")
    assert bots[-1][:2] == ("beginner", "Pip 2")
    assert await ann.refused("add_bot", level="Beginner") == "bad_request"


@pytest.mark.parametrize(("level", "signs"), [("beginner", ["😮", "👏"]), ("hard", [])])
async def test_a_rival_reacts_to_a_catch_and_to_the_end_and_a_plain_bot_does_not(
    party, level, signs
):
    ann = await against(party, level)
    await party.stage("red-1", "red-2 blue-3", turn=1)
    await ann.live.update(lambda change: play_without_calling(change, seat=1))
    await ann.move("catch", target=1)
    await ann.move("play", "red-1")
    assert [(said["player"], said["reaction"]) for said in ann.heard("said")] == [
        ("p2", sign) for sign in signs
    ]


def play_without_calling(change, seat):
    play = next(choice for choice in change.room.game.moves(seat) if choice.do == "play")
    rounds.make_move(change, seat, next(play.expand()))


async def test_a_hint_is_a_move_that_can_be_sent_as_it_is_and_only_its_answer_has_it(party):
    ann = await against(party, "easy")
    tv = await party.join(watch=True)
    await party.stage("wild red-1 blue-2", FIVE)
    hint = await hint_of(ann, id="once")
    red = next(card["id"] for card in ann.me["hand"] if card["face"] == "red-1")
    assert hint == {"move": {"do": "play", "card": red}, "why": "keep_wild", "blanks": {}}
    assert await hint_of(ann, id="once") == hint
    await ann.do("move", step=ann.table["step"], move=hint["move"])
    assert "hint" not in ann.me
    assert not any("hint" in frame["me"] for frame in tv.frames)


async def test_there_is_no_hint_without_a_move_to_make(party):
    ann = await against(party, "easy")
    tv = await party.join(watch=True)
    assert await ann.refused("hint") == "no_game"
    await party.stage("red-1 red-2 red-3", FIVE, turn=1)
    assert await ann.refused("hint") == "not_your_turn"
    assert await tv.refused("hint") == "hint_not_allowed"
    await ann.do("end")
    assert await ann.refused("hint") == "round_over"


async def test_there_is_no_hint_against_a_person_even_while_a_bot_stands_in(party):
    ann, bob = await party.open(2, turn_seconds=0)
    await party.stage("red-1 red-2 red-3", FIVE, turn=1)
    assert await bob.refused("hint") == "hint_not_allowed"
    await party.sleep(bob, seconds=40)
    assert ann.sees(bob)["stand_in"]
    assert await ann.refused("hint") == "hint_not_allowed"
    await ann.do("remove", player=bob.id)
    await until_asked(party, ann)
    assert await hint_of(ann)


async def test_there_is_no_hint_on_a_shared_phone(party):
    ann = await against(party, "easy")
    await ann.do("add_local")
    await party.stage("red-1 red-2 red-3", FIVE, FIVE)
    await ann.do("lift", seat=0)
    assert await ann.refused("hint") == "hint_not_allowed"


async def hints_of_a_round(game, restarts=False):
    party = Party(seed=3, rate_limits=False)
    ann, given = await against(party, "hasty", game=game), []
    await ann.do("start")
    await until_asked(party, ann)
    while party.room.match.phase == "playing" and len(given) < 25:
        given.append(await hint_of(ann))
        if restarts:
            await ann.connect(party.start_process())
            assert await hint_of(ann) == given[-1]
        await ann.do("move", step=ann.table["step"], move=given[-1]["move"])
        await until_asked(party, ann)
    if party.room.match.phase == "playing":
        await ann.do("end")
    return given, read_journal(await party.store.journal(party.code, 1))


@pytest.mark.parametrize("game", GAMES)
async def test_hints_survive_a_restart_and_whoever_follows_them_makes_no_mistake(game):
    given, record = await hints_of_a_round(game, restarts=True)
    assert len(given) > 4
    assert review(record, 0).mistakes == []


async def test_a_hint_remembers_the_round_unless_the_round_is_very_long(monkeypatch):
    remembering, _ = await hints_of_a_round("classic")
    monkeypatch.setattr(hints, "MAX_MOVES", -1)
    forgetful, _ = await hints_of_a_round("classic")
    assert remembering[0] == forgetful[0]
    assert remembering != forgetful


async def test_a_damaged_journal_still_gives_a_hint(party):
    ann = await against(party, "easy")
    await party.stage("red-1 blue-2 blue-3", FIVE)
    party.store.open_journals[party.code] = "{"
    assert (await hint_of(ann))["why"] == "only_card"
