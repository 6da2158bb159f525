"""What holds in every round of every game, whatever its options and its number of players."""

import random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from takkart.engine.catalog import GAMES
from takkart.engine.moves import CALLS, Move, Verb
from takkart.engine.notation import parse_line, read_move, write_move
from takkart.engine.views import public_table
from takkart.protocol.errors import CODES
from takkart.refusal import Refusal
from tests.engine.random_play import RandomRound, by_name, cards_in_play, reloaded

pytestmark = pytest.mark.parametrize("game_id", GAMES)

VERBS = get_args(Verb)


def rounds(game_id, first, count):
    return (RandomRound(game_id, number) for number in range(first, first + count))


def listed(game, seat):
    return [move for choice in game.moves(seat) for move in choice.expand()]


def test_no_card_is_lost_or_doubled(game_id):
    for played in rounds(game_id, 0, 25):
        game, deck = played.game, sorted(played.rules.deck(len(played.seats)))
        for _ in played.turns():
            assert sorted(cards_in_play(game)) == list(range(len(deck)))
        assert sorted(game.state.deck[card] for card in cards_in_play(game)) == deck


def test_somebody_can_always_move_until_somebody_has_won(game_id):
    for played in rounds(game_id, 100, 20):
        game = played.game
        for _ in played.turns():
            assert game.waiting()
            for seat in game.waiting():
                assert any(move.do not in CALLS for move in listed(game, seat))
        assert game.state.winners
        assert not set(game.state.winners) & set(game.state.out)
        assert not game.waiting()
        assert not any(game.moves(seat) for seat in played.seats)


def test_every_listed_move_is_accepted(game_id):
    rng = random.Random(0)
    for played in rounds(game_id, 200, 8):
        for _ in played.turns():
            for seat in played.seats:
                for choice in played.game.moves(seat):
                    copy = reloaded(played.rules, played.game)
                    copy.apply(seat, rng.choice(list(choice.expand())))
                    assert copy.take_events()


def test_any_other_move_is_refused_and_changes_nothing(game_id):
    rng = random.Random(0)
    for played in rounds(game_id, 300, 6):
        game = played.game
        for seat, move in played.turns():
            before = msgspec.msgpack.encode(game.state)
            for mover, other in near_misses(game, seat, move, rng):
                if other not in listed(game, mover):
                    with pytest.raises(Refusal) as refusal:
                        game.apply(mover, other)
                    assert refusal.value.code in CODES
            assert msgspec.msgpack.encode(game.state) == before
            assert not game.take_events()


def near_misses(game, seat, move, rng):
    """A legal move with one thing changed, and a bare verb from anybody."""
    seats = len(game.state.hands)
    yield rng.randrange(seats), move
    yield rng.randrange(seats), Move(rng.choice(VERBS))
    for field, values in (
        ("do", VERBS),
        ("card", [None, *game.state.hands[seat]]),
        ("card", range(-1, len(game.state.deck) + 1)),
        ("color", [None, "black", *game.colors()]),
        ("claim", [None, rng.choice(game.faces).name]),
        ("target", [None, *range(-1, seats + 1)]),
    ):
        yield seat, replace(move, **{field: rng.choice(values)})


def test_a_round_that_is_saved_and_reloaded_at_every_move_goes_on_identically(game_id):
    for played in rounds(game_id, 400, 10):
        twin = reloaded(played.rules, played.game)
        for seat, move in played.turns():
            assert twin.state == played.game.state
            twin = reloaded(played.rules, twin)
            assert twin.moves(seat) == played.game.moves(seat)
            assert public_table(twin) == public_table(played.game)
            twin.apply(seat, move)


def test_hand_order_never_affects_play(game_id):
    rng = random.Random(0)
    for played in rounds(game_id, 500, 6):
        game, twin = played.game, reloaded(played.rules, played.game)
        for seat, move in played.turns():
            assert by_name(twin) == by_name(game)
            for hand in twin.state.hands:
                rng.shuffle(hand)
            assert in_words(twin, seat) == in_words(game, seat)
            twin.apply(seat, read_move(twin, parse_line(write_move(game, seat, move))))
            unshuffled = reloaded(played.rules, game)
            unshuffled.apply(seat, move)
            assert twin.take_events() == unshuffled.take_events()


def in_words(game, seat):
    return {write_move(game, seat, move) for move in listed(game, seat)}


def test_every_record_replays_to_the_same_end(game_id):
    for played in rounds(game_id, 600, 15):
        for _ in played.turns():
            pass
        played.check_replay()
