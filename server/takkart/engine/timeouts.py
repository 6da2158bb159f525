"""What is done for a player whose time has run out."""

from collections import Counter

from takkart.engine.moves import CALLS, Move
from takkart.engine.round import Round

PASSIVE_MOVES = ("pass", "believe", "draw")


def timeout_move(game: Round, seat: int) -> Move:
    """Pass, believe or draw; where a card, colour or seat must be picked, the most harmless."""
    moves = [move for c in game.moves(seat) if c.do not in CALLS for move in c.expand()]
    if passive := [move for move in moves if move.do in PASSIVE_MOVES]:
        return passive[0]
    held = Counter(game.faces[card].color for card in game.state.hands[seat])

    def harm(move: Move) -> tuple[bool, int, str, int, bool]:
        face = None if move.card is None else game.faces[move.card]
        return (
            # An offer of another colour is a lie, which can cost a card.
            face is not None and move.do == "offer" and face.color != game.state.color,
            game.worth(face) if face else 0,
            face.name if face else "",
            -held[move.color] if move.color else 0,
            move.target not in (None, game.next_seat(seat)),
        )

    return min(moves, key=harm)
