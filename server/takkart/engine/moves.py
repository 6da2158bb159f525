"""Moves, and the choices from which a player picks one."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")

Verb = Literal[
    "play", "draw", "pass", "color", "challenge", "believe", "uno", "catch", "swap", "give", "offer"
]

# These answer no decision, and may be made out of turn.
CALLS = ("uno", "catch")


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """One move. `card` is the id of a card in the hand, and `target` a seat."""

    do: Verb
    card: int | None = None
    color: str | None = None
    claim: str | None = None
    target: int | None = None


class Choice(Struct, omit_defaults=True, gc=False):
    """A set of legal moves: one value from each field, in any combination."""

    do: Verb
    card: Sequence[int] | None = None
    color: Sequence[str] | None = None
    claim: Sequence[str] | None = None
    target: Sequence[int] | None = None

    def covers(self, move: Move) -> bool:
        return (
            move.do == self.do
            and move.card in _values(self.card)
            and move.color in _values(self.color)
            and move.claim in _values(self.claim)
            and move.target in _values(self.target)
        )

    def expand(self) -> Iterator[Move]:
        for card, color, claim, target in product(
            _values(self.card), _values(self.color), _values(self.claim), _values(self.target)
        ):
            yield Move(self.do, card, color, claim, target)


def _values(field: Sequence[T] | None) -> Sequence[T | None]:
    return (None,) if field is None else field


def not_none(value: T | None) -> T:
    """A value that cannot be None here, such as a field of a move that was found legal."""
    assert value is not None
    return value
