"""Nothing hidden shows: change what a player cannot see, and what they are sent stays the same."""

import random

import msgspec
import pytest

from takkart.engine.catalog import GAMES
from takkart.engine.moves import Move
from takkart.engine.views import public_table, view_from
from tests.engine.random_play import RandomRound, reloaded


def sent_to(game, seat):
    events = [event for event in game.events if event.is_for([seat])]
    return msgspec.json.encode((view_from(game, seat), events))


def redeal(game, cards, side, rng):
    """Shuffle one side's faces among these cards."""
    deck = game.state.deck
    names = [deck[card].split("/") for card in cards]
    faces = [name[side] for name in names]
    rng.shuffle(faces)
    for card, name, face in zip(cards, names, faces, strict=True):
        name[side] = face
        deck[card] = "/".join(name)
    game.read_faces()


def hidden_from(game, viewer, unseen):
    state = game.state
    held = [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand]
    face_down = [card for seat, card in state.decision.face_down(game) if seat != viewer]
    if game.hands_are_open:
        held = []
    return held + face_down + state.pile + [card for card in state.discard if card in unseen]


def views_of(game_id, first, count):
    """Each move of some rounds, with a viewer and the cards whose faces they cannot see."""
    rng = random.Random(0)
    for number in range(first, first + count):
        played = RandomRound(game_id, number)
        unseen = set()
        for seat, move in played.turns():
            viewer = rng.choice(played.seats)
            yield played, seat, move, viewer, hidden_from(played.game, viewer, unseen)
            if move.claim or move.do == "offer":
                unseen.add(move.card)


@pytest.mark.parametrize("game_id", GAMES)
def test_redealing_what_a_player_cannot_see_leaves_their_view_the_same(game_id):
    rng = random.Random(1)
    for played, _, _, viewer, hidden in views_of(game_id, 700, 4):
        game, twin = played.game, reloaded(played.rules, played.game)
        state = twin.state
        redeal(twin, hidden, state.side, rng)
        if twin.backs():
            redeal(twin, state.hands[viewer] + state.pile[:-1], 1 - state.side, rng)
        state.seed = "f" * 64
        assert sent_to(twin, viewer) == sent_to(game, viewer)


@pytest.mark.parametrize("game_id", GAMES)
def test_redealing_what_a_player_cannot_see_leaves_the_next_events_the_same(game_id):
    rng = random.Random(1)
    compared = moves = 0
    for played, seat, move, viewer, hidden in views_of(game_id, 800, 5):
        game, twin = reloaded(played.rules, played.game), reloaded(played.rules, played.game)
        game.apply(seat, move)
        # What the move brings to light has to be the same in both.
        shown = {*game.state.hands[viewer], move.card if move.do == "play" else None}
        if game.hands_are_open:
            shown.update(*game.state.hands)
        redeal(twin, [card for card in hidden if card not in shown], twin.state.side, rng)
        moves += 1
        # Under forced play, another hand may not be allowed to draw.
        if not any(choice.covers(move) for choice in twin.moves(seat)):
            continue
        twin.apply(seat, move)
        if course(twin, viewer) == course(game, viewer) and not opens_cards(game, viewer):
            compared += 1
            assert sent_to(twin, viewer) == sent_to(game, viewer)
    assert compared > 0.7 * moves


def course(game, viewer):
    """What anybody at a real table would see happen, which hidden cards may rightly change."""
    state = game.state
    sizes = [len(cards) for cards in (*state.hands, state.pile)]
    sizes += [event.count for event in game.events if event.type == "drew"]
    return sizes, state.hands[viewer], state.turn, state.decision.name, state.top, state.color


def opens_cards(game, viewer):
    """Whether the rules show this viewer cards that were hidden before the move."""
    kinds = {event.type for event in game.events}
    return bool(
        kinds & {"round_over", "flipped", "discarded"}
        or ("color" in kinds and game.state.top == "wild-roulette")
        or any(
            event.type == "challenged" and (event.seat == viewer or game.id == "liars")
            for event in game.events
        )
    )


def test_a_lie_looks_just_like_a_truth():
    lies = 0
    for number in range(900, 910):
        played = RandomRound("liars", number)
        for seat, move in played.turns():
            if move.claim and move.claim != played.game.faces[move.card].name:
                lies += 1
                lie, truth = (reloaded(played.rules, played.game) for _ in range(2))
                truth.state.deck[move.card] = f"{move.claim}*"
                truth.read_faces()
                others = lie.others(seat)
                for mover, step in [(seat, move), *((other, Move("believe")) for other in others)]:
                    lie.apply(mover, step)
                    truth.apply(mover, step)
                    assert public_table(lie) == public_table(truth)
                    assert all(sent_to(lie, other) == sent_to(truth, other) for other in others)
    assert lies > 100
