"""Moves as a record writes them: `SEAT VERB [FACE] [key=value …]`."""

import re
from functools import lru_cache
from typing import cast, get_args

from msgspec import Struct

from takkart.engine.cards import card_named
from takkart.engine.moves import Move, Verb
from takkart.engine.round import Round
from takkart.refusal import Refusal

TIME_UP = "timeup"

_LINE = re.compile(r"([0-9]{1,2}) (\w+)(?: ([^\s=]+))?((?: (?:color|claim|target)=[\w-]+)*)")


class Line(Struct, frozen=True):
    """A written move, which names its card by face."""

    seat: int
    do: Verb
    face: str | None
    color: str | None
    claim: str | None
    target: int | None


@lru_cache(maxsize=4096)
def parse_line(text: str) -> Line | None:
    """None stands for `timeup`. Text that is no move raises ValueError."""
    text = " ".join(text.split())
    if text == TIME_UP:
        return None
    found = _LINE.fullmatch(text)
    if not found or found[2] not in get_args(Verb):
        raise ValueError("it is not SEAT VERB [FACE] [key=value ...]")
    if found[3] and found[2] not in ("play", "give", "offer"):
        raise ValueError(f"{found[2]} names no card")
    pairs = [pair.split("=") for pair in found[4].split()]
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("it gives a key twice")
    target = fields.get("target")
    if target is not None and not re.fullmatch("[0-9]{1,2}", target):
        raise ValueError("its target is not a seat")
    return Line(
        int(found[1]),
        cast(Verb, found[2]),
        found[3],
        fields.get("color"),
        fields.get("claim"),
        None if target is None else int(target),
    )


def short_name(game: Round, card: int) -> str:
    """The active face, with its star."""
    star = "*" if card_named(game.state.deck[card]).liar else ""
    return game.faces[card].name + star


def write_move(game: Round, seat: int, move: Move, face_only: bool = False) -> str:
    """To be called before the move is made, while its card is still in the hand.

    Two cards with one face are told apart by their backs, unless `face_only` is set.
    """
    line = f"{seat} {move.do}"
    hand, deck = game.state.hands[seat], game.state.deck
    if move.card is not None and move.card in hand:
        name = short_name(game, move.card)
        if (
            not face_only
            and name != deck[move.card]
            and any(deck[card] != deck[move.card] for card in _cards_named(game, seat, name))
        ):
            name = deck[move.card]
        line += f" {name}"
    for key, value in (("claim", move.claim), ("color", move.color), ("target", move.target)):
        if value is not None:
            line += f" {key}={value}"
    return line


def read_move(game: Round, line: Line) -> Move:
    """The move that a line means. Of several cards that it could name, a legal one is taken."""
    if line.face is None:
        return Move(line.do, None, line.color, line.claim, line.target)
    moves = [
        Move(line.do, card, line.color, line.claim, line.target)
        for card in _cards_named(game, line.seat, line.face)
    ]
    if not moves:
        raise Refusal("round_over" if game.is_over else "card_not_held")
    if len(moves) == 1:
        return moves[0]
    legal = game.moves(line.seat)
    return next((move for move in moves if any(c.covers(move) for c in legal)), moves[0])


def _cards_named(game: Round, seat: int, name: str) -> list[int]:
    """The cards of a hand that go by this name, sorted so that hand order never matters."""
    deck = game.state.deck
    cards = [
        card
        for card in game.state.hands[seat]
        if deck[card] == name or (name in deck[card] and short_name(game, card) == name)
    ]
    return sorted(cards, key=deck.__getitem__)
