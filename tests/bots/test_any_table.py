"""What holds for every level, in every game, with random options and numbers of players."""

from collections import defaultdict
from random import Random

import pytest

from takkart.bots import ALL_LEVELS, LEVELS
from takkart.bots.arena import MAX_MOVES, next_move, share_events
from takkart.engine.catalog import GAMES
from takkart.engine.views import view_from
from takkart.protocol.events import Joined, TimedOut
from tests.bots.tables import random_deal, seated
from tests.engine.random_play import reloaded

every_game = pytest.mark.parametrize("game_id", GAMES)


def mixed_table(game_id, number, levels=ALL_LEVELS):
    rng = Random(f"{game_id} {number}")
    rules, game = random_deal(game_id, rng)
    seats = range(len(game.state.hands))
    levels = [rng.choice(levels) for _ in seats]

    def bots():
        return [seated(levels[seat], rules, seat, len(seats), number) for seat in seats]

    return rng, rules, game, bots


def redealt(rules, game, seat, rng):
    """A round that looks the same from this seat, with all the hidden cards dealt again."""
    twin = reloaded(rules, game)
    state = twin.state
    held = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
    face_down = [card for owner, card in state.decision.face_down(twin) if owner != seat]
    backs_shown = {*held, *state.pile[-1:]} if twin.backs() else set()
    alike = defaultdict(list)
    for card in ([] if game.hands_are_open else held) + face_down + state.pile:
        alike[twin.back(card) if card in backs_shown else None].append(card)
    for cards in alike.values():
        names = rng.sample([state.deck[card] for card in cards], len(cards))
        for card, name in zip(cards, names, strict=True):
            state.deck[card] = name
    twin.read_faces()
    return twin


@every_game
def test_redealing_the_hidden_cards_never_changes_a_choice(game_id):
    changed = 0
    for number in range(6):
        rng, rules, game, new_bots = mixed_table(game_id, number, ("hard", "hard", *LEVELS))
        bots, twins = new_bots(), new_bots()
        for _ in range(150):
            events = game.take_events()
            for seat, pair in enumerate(zip(bots, twins, strict=True)):
                for bot in pair:
                    bot.observe([event for event in events if event.is_for((seat,))])
            if game.is_over:
                break
            seat = rng.choice(game.waiting())
            other = redealt(rules, game, seat, rng)
            changed += other.state.deck != game.state.deck
            move = bots[seat].choose(view_from(game, seat))
            assert twins[seat].choose(view_from(other, seat)) == move
            game.apply(seat, move)
    assert changed > 100


@every_game
def test_rounds_are_played_to_their_end_with_legal_moves(game_id):
    for number in range(25):
        rng, _, game, new_bots = mixed_table(game_id, number)
        bots = new_bots()
        for _ in range(MAX_MOVES):
            share_events(game, bots)
            if game.is_over:
                break
            game.apply(*next_move(game, bots, rng))
        assert game.is_over


@every_game
def test_a_bot_plays_on_after_missed_repeated_and_unknown_events(game_id):
    for number in range(15):
        rng, rules, game, new_bots = mixed_table(game_id, number, ("normal", "hard"))
        bots, past = new_bots(), [Joined("p1", "Fox"), TimedOut(0)]
        for _ in range(150):
            events = game.take_events()
            past += events
            for seat, bot in enumerate(bots):
                if rng.random() < 0.03:
                    bot.sit(rules, seat, [f"p{other}" for other in range(len(bots))])
                heard = [event for event in events if rng.random() < 0.7]
                heard += rng.sample(past, rng.random() < 0.3)
                bot.observe([event for event in heard if event.is_for((seat,))])
            if game.is_over:
                break
            seat, move = next_move(game, bots, rng)
            assert any(choice.covers(move) for choice in game.moves(seat))
            game.apply(seat, move)
