"""Positions in which a sensible player has one good move."""

import pytest

from takkart.bots import LEVELS
from takkart.engine.catalog import Rules
from takkart.engine.moves import Move
from takkart.engine.views import view_from
from tests.bots.tables import FIVE, Scene, choices

thinking = pytest.mark.parametrize("level", ["normal", "hard"])

LIARS_PILE = "green-1 yellow-1 green-2 yellow-2 green-3 yellow-3"


@pytest.mark.parametrize("level", LEVELS)
def test_calls_before_playing_its_last_card_but_one(level):
    scene = Scene(level, ["red-1 red-2", FIVE], "red-7")
    assert scene.bot.choose(view_from(scene.game, 0)) == Move("uno")


@pytest.mark.parametrize("level", LEVELS)
def test_calls_late_after_jumping_in(level):
    scene = Scene(level, ["red-7 blue-2", FIVE, FIVE], "red-7", turn=1, jump_in=True)
    assert scene.choice() == "play red-7"
    assert scene.after("0 play red-7").bot.choose(view_from(scene.game, 0)) == Move("uno")


def test_easy_picks_evenly_among_cards_and_never_draws_by_choice():
    made = choices("easy", ["red-1 wild blue-2", FIVE], "red-7", times=400)
    assert len(made) == 5
    assert 160 < made["play red-1"] < 240


def test_easy_never_challenges_or_catches():
    hands, lines = [FIVE, "wild-draw4 red-1"], ["1 play wild-draw4 color=red"]
    assert set(choices("easy", hands, "red-7", turn=1, lines=lines)) == {"draw"}


@thinking
def test_catches(level):
    scene = Scene(level, [FIVE, "red-1 red-2", FIVE], "red-7", turn=1)
    assert scene.after("1 play red-1").choice() == "catch target=1"


@thinking
def test_keeps_a_wild_for_last(level):
    assert Scene(level, ["wild red-1 blue-2", FIVE], "red-7").choice() == "play red-1"


@thinking
def test_names_its_longest_color(level):
    scene = Scene(level, ["blue-1 blue-2 blue-3 blue-4 green-5", FIVE], "wild")
    assert scene.choice() == "color color=blue"


@thinking
def test_keeps_to_a_color_that_its_opponent_drew_on(level):
    hands = ["red-9 red-5 red-2 blue-9 blue-5 blue-3", "green-8"]
    scene = Scene(level, hands, "red-7")
    assert scene.after("0 play red-9", "1 draw").choice().startswith("play red")


@thinking
def test_attacks_a_player_who_is_nearly_out(level):
    scene = Scene(level, ["red-draw2 red-9 blue-1 blue-2", "green-8", FIVE], "red-7")
    assert scene.choice() == "play red-draw2"


@thinking
def test_spares_its_partner(level):
    hands = ["red-7 blue-1 blue-2 blue-3 green-1", FIVE, "green-8", "green-9 blue-9"]
    scene = Scene(level, hands, "red-5", teams=True, seven_zero=True)
    assert scene.after("0 play red-7").choice() == "swap target=3"


@thinking
def test_passes_a_stack_on(level):
    hands = ["blue-draw2 blue-1 green-2", f"red-draw2 {FIVE}"]
    scene = Scene(level, hands, "red-7", turn=1, stacking="same")
    assert scene.after("1 play red-draw2").choice() == "play blue-draw2"


@thinking
@pytest.mark.parametrize(
    ("hands", "best"),
    [
        (["red-7 red-1 blue-2 blue-3 green-4 green-5 yellow-6", "blue-9 green-9"], "play red-7"),
        (["red-7 red-1 blue-2", f"{FIVE} {FIVE}"], "play red-1"),
    ],
)
def test_swaps_only_for_a_smaller_hand(level, hands, best):
    assert Scene(level, hands, "red-5", seven_zero=True).choice() == best


@thinking
def test_does_not_jump_in_to_lose_a_small_hand_however_often_it_is_asked(level):
    hands = ["red-7 blue-1 blue-2", FIVE]
    scene = Scene(level, hands, "red-7", turn=1, jump_in=True, seven_zero=True)
    assert {scene.choice() for _ in range(20)} == {None}


@thinking
def test_keeps_a_number_to_finish_on(level):
    scene = Scene(level, ["wild red-1", FIVE], "red-7", finish_on_number=True)
    assert scene.choice() == "play wild color=red"


@thinking
def test_sheds_points_when_they_count(level):
    hands = ["red-1 red-9 blue-2 green-3", "green-8 green-7"]
    assert Scene(level, hands, "red-5", target=500, scoring="lowest").choice() == "play red-9"


@thinking
def test_gives_a_plain_card_to_whoever_is_nearly_out(level):
    hands = ["hearts-2 clubs-j spades-7 clubs-4", "clubs-5 clubs-6 clubs-9", "spades-5"]
    scene = Scene(level, hands, "hearts-5", game="haft", pile="")
    assert scene.after("0 play hearts-2").choice() == "give clubs-4 target=2"


@thinking
def test_names_the_color_with_most_cards_unseen_at_roulette(level):
    hands = ["red-1 red-2 yellow-1 yellow-2 green-1 green-2", f"wild-roulette {FIVE}"]
    scene = Scene(level, hands, "red-5", game="nomercy", turn=1)
    assert scene.after("1 play wild-roulette").choice() == "color color=blue"


@thinking
@pytest.mark.parametrize(("theirs", "safe"), [("pink", "teal"), ("teal", "pink")])
def test_remembers_the_backs_after_a_flip(level, theirs, safe):
    hands = ["wild-flip/wild-flip red-1/pink-1 blue-1/teal-1", f"green-2/{theirs}-2"]
    scene = Scene(level, hands, "red-3/wild", game="flip", pile="")
    assert scene.choice() is not None
    assert scene.after("0 play wild-flip").choice() == f"color color={safe}"


@thinking
def test_knows_no_pair_of_flip_by_heart(level):
    hands = [["red-1/teal-1 blue-1/teal-2", card] for card in Rules("flip", {}).deck(2)]
    scenes = (Scene(level, hand, "wild/teal-3", game="flip", pile="") for hand in hands)
    assert len({scene.choice() for scene in scenes}) == 1


@thinking
@pytest.mark.parametrize(("theirs", "safe"), [("red", "blue"), ("blue", "red")])
def test_reads_an_open_hand(level, theirs, safe):
    scene = Scene(level, ["red-1 blue-1", f"{theirs}-2"], "wild", open_hands=True)
    assert scene.choice() == f"color color={safe}"


@thinking
@pytest.mark.parametrize(("held", "answer"), [("red-1", "challenge"), ("blue-1", "draw")])
def test_challenges_an_open_hand_only_for_a_bluff(level, held, answer):
    hands, lines = [FIVE, f"wild-draw4 {held} green-5 green-6"], ["1 play wild-draw4 color=green"]
    made = choices(level, hands, "red-7", turn=1, lines=lines, times=10, open_hands=True)
    assert set(made) == {answer}


@thinking
def test_doubts_a_last_card_and_a_card_that_it_holds_itself(level):
    table = {
        "game": "liars",
        "pile": LIARS_PILE,
        "turn": 1,
        "lines": ["1 play blue-1* claim=red-3"],
    }
    last = choices(level, [FIVE, "blue-1*"], "red-5", **table)
    held = choices(level, [f"red-3* {FIVE}", f"blue-1* {FIVE}"], "red-5", **table)
    assert set(last) == set(held) == {"challenge"}


@thinking
def test_doubts_other_claims_only_at_times(level):
    table = {
        "game": "liars",
        "pile": LIARS_PILE,
        "turn": 1,
        "lines": ["1 play blue-1* claim=red-3"],
    }
    made = choices(level, [FIVE, f"blue-1* {FIVE}"], "red-5", **table)
    assert made["believe"] > made["challenge"] > 0


@thinking
def test_varies_its_lies(level):
    made = choices(level, [f"blue-1* {FIVE}", FIVE], "red-5", game="liars", pile=LIARS_PILE)
    assert sum("claim" in move for move in made) > 4


@thinking
def test_offers_a_true_card_if_it_has_one(level):
    hands = ["blue-1 red-2 green-3", f"wild-challenge {FIVE}"]
    scene = Scene(level, hands, "red-5", game="liars", turn=1, wild_challenge=True)
    assert scene.after("1 play wild-challenge color=red").choice() == "offer red-2"


def test_normal_bluffs_now_and_then():
    made = choices("normal", ["wild-draw4 red-1 blue-2 blue-3", "green-8 green-9"], "red-7")
    assert made["play red-1"] > made["play wild-draw4 color=blue"] > 0


def test_hard_goes_out_in_one_run():
    scene = Scene("hard", ["red-skip red-reverse blue-skip blue-4", "green-8"], "red-7")
    for card in ("red-reverse", "red-skip", "blue-skip", "blue-4"):
        assert scene.choice() == f"play {card}"
        scene.after(f"0 play {card}")
    assert scene.game.state.winners == [0]


def test_hard_may_draw_instead_of_spending_a_wild():
    hands = ["wild blue-1 green-2 yellow-3 blue-4", f"{FIVE} blue-8 blue-6"]
    assert Scene("hard", hands, "red-7").choice() == "draw"


@pytest.mark.parametrize(("held", "answer"), [("red-1", "challenge"), ("blue-1", "draw")])
def test_hard_learns_who_bluffs(held, answer):
    scene = Scene("hard", [FIVE, f"wild-draw4 {held} green-5 green-6"], "red-7", turn=1)
    for _ in range(12):
        scene.after("1 play wild-draw4 color=green", "0 challenge").again()
    assert scene.after("1 play wild-draw4 color=green").choice() == answer
