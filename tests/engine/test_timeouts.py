"""The move that is made for a player whose time has run out."""

import pytest

from takkart.engine.catalog import GAMES
from takkart.engine.notation import write_move
from takkart.engine.timeouts import timeout_move
from tests.engine.positions import played
from tests.engine.random_play import RandomRound

WILD_CHALLENGE = {"game": "liars", "options": {"wild_challenge": True}}
HAFT = {"game": "haft", "discard": "hearts-9", "draw": "", "filler": "clubs-3 clubs-4"}


@pytest.mark.parametrize(
    ("hands", "moves", "table", "mildest"),
    [
        ("red-1 red-2 | _", "", {}, "0 draw"),
        ("_ | _", "0 draw", {"draw": "red-1"}, "0 pass"),
        ("wild-draw4 red-1 | _", "0 play wild-draw4 color=red", {}, "1 draw"),
        ("blue-1 blue-2 red-1 | _", "", {"discard": "wild"}, "0 color color=blue"),
        ("wild red-skip red-4 | _", "", {"options": {"forced_play": True}}, "0 play red-4"),
        (
            "_ | _",
            "0 draw",
            {"game": "nomercy", "draw": "wild-draw6"},
            "0 play wild-draw6 color=green",
        ),
        ("red-5 blue-5 | _", "0 play red-5", {"options": {"multi_play": True}}, "0 pass"),
        ("red-7 _ | _ | _", "0 play red-7", {"game": "liars", "direction": -1}, "0 swap target=2"),
        ("red-5* _ | _", "0 play red-5* claim=red-5", {"game": "liars"}, "1 believe"),
        (
            "wild-challenge _ | _ blue-9",
            "0 play wild-challenge color=blue",
            WILD_CHALLENGE,
            "1 offer blue-9",
        ),
        (
            "wild-challenge _ | _",
            "0 play wild-challenge color=blue; 1 offer green-1",
            WILD_CHALLENGE,
            "0 pass",
        ),
        ("hearts-2 _ | _ | _", "0 play hearts-2", HAFT, "0 give clubs-3 target=1"),
        ("wild-roulette _ | _", "0 play wild-roulette", {"game": "nomercy"}, "1 color color=green"),
    ],
)
def test_the_mildest_move(hands, moves, table, mildest):
    game, _ = played(hands=hands, moves=moves, **table)
    [seat] = game.waiting()
    assert write_move(game, seat, timeout_move(game, seat)) == mildest


@pytest.mark.parametrize("game_id", GAMES)
def test_every_decision_has_one_and_it_risks_no_penalty(game_id):
    for number in range(10):
        round_ = RandomRound(game_id, number)
        game = round_.game
        for _ in round_.turns():
            for seat in game.waiting():
                move = timeout_move(game, seat)
                assert move.do not in ("challenge", "uno", "catch")
                assert any(choice.covers(move) for choice in game.moves(seat))
