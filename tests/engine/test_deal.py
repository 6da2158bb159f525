"""The deal, and every card that can open a round."""

import pytest

from takkart.engine.catalog import Rules
from takkart.engine.games.haft import Haft
from takkart.engine.moves import Choice, Move
from takkart.engine.views import public_table
from tests.engine.random_play import cards_in_play

# With seat 3 of four dealing: the seat on turn, what it is asked, the direction and the hands.
PLAIN = (0, "turn", 1, [7, 7, 7, 7])
SKIP = (1, "turn", 1, [7, 7, 7, 7])
REVERSE = (3, "turn", -1, [7, 7, 7, 7])
COLOR = (0, "color", 1, [7, 7, 7, 7])
DRAW_ONE = (1, "turn", 1, [8, 7, 7, 7])
DRAW_TWO = (1, "turn", 1, [9, 7, 7, 7])

NUMBERS = dict.fromkeys("123456789", PLAIN)
ACTIONS = {"skip": SKIP, "reverse": REVERSE}
LIARS = NUMBERS | ACTIONS | {"0": PLAIN, "draw2": DRAW_TWO}
CLASSIC = LIARS | {"wild": COLOR}
BOXED = NUMBERS | ACTIONS | {"draw1": DRAW_ONE, "wild": COLOR}
HOUSE_RULES = {"stacking": "any", "deflect": True, "seven_zero": True, "multi_play": True}


def deals(game, options, count=300):
    rules = Rules(game, options)
    return (rules.deal(f"{number:064x}", 4, dealer=3) for number in range(count))


def start_of(game):
    table = public_table(game)
    return table.turn, table.ask, table.direction, [seat.cards for seat in table.seats]


@pytest.mark.parametrize(
    ("game_id", "options", "openings"),
    [
        ("classic", {}, CLASSIC),
        ("classic", HOUSE_RULES, CLASSIC),
        ("flip", {}, CLASSIC | {"wild-flip": COLOR}),
        ("flip", {"edition": "boxed"}, BOXED),
        ("liars", {"wild_challenge": True}, LIARS),
        ("haft", {}, dict.fromkeys("34569qk", PLAIN)),
        ("nomercy", {}, NUMBERS | {"0": PLAIN}),
    ],
)
def test_these_cards_and_no_others_open_a_round(game_id, options, openings):
    seen = set()
    for game in deals(game_id, options):
        if not game.state.side:
            seen.add(game.top.rank)
            assert start_of(game) == openings[game.top.rank]
            assert (len(game.state.discard), game.state.debt) == (1, None)
            assert not game.state.masked
    assert seen == set(openings)


def test_a_boxed_opening_flip_turns_the_game_dark_and_its_back_has_no_effect():
    seen = set()
    for game in deals("flip", {"edition": "boxed"}, count=600):
        light, dark = game.state.deck[game.state.discard[0]].split("/")
        assert bool(game.state.side) == light.endswith("flip")
        if game.state.side:
            assert game.state.top == dark
            assert start_of(game) == (COLOR if dark.startswith("wild") else PLAIN)
            seen.add("number" if game.top.is_number else "action" if game.top.color else "wild")
    assert seen == {"number", "action", "wild"}


def test_whoever_names_the_opening_colour_then_takes_the_turn():
    game = next(game for game in deals("classic", {}) if game.state.top == "wild")
    assert game.moves(0) == [Choice("color", color=("red", "yellow", "green", "blue"))]
    game.apply(0, Move("color", color="green"))
    assert (start_of(game), game.state.color) == (PLAIN, "green")


@pytest.mark.parametrize("dealer", range(3))
def test_the_seat_after_the_dealer_starts(dealer):
    assert Rules("nomercy", {}).deal("1" * 64, 3, dealer).state.turn == (dealer + 1) % 3


@pytest.mark.parametrize("size", [3, 10])
def test_the_hand_size_is_dealt(size):
    [game] = deals("nomercy", {"hand_size": size}, count=1)
    assert start_of(game)[-1] == [size] * 4
    assert len(game.state.pile) == 168 - 4 * size - 1


def test_a_haft_deal_is_repeated_until_the_pile_has_a_card_that_can_open(monkeypatch):
    monkeypatch.setattr(Haft, "deck", lambda *_: ["spades-7"] * 39 + ["hearts-3"])
    for game in deals("haft", {}, count=10):
        assert (game.state.top, start_of(game)) == ("hearts-3", PLAIN)
        assert sorted(cards_in_play(game)) == list(range(40))


def test_an_id_tells_neither_the_face_nor_the_place_of_its_card():
    games = list(deals("classic", {}, count=20))
    assert len({game.state.deck[0] for game in games}) > 10
    assert len({game.state.pile[-1] for game in games}) > 10
