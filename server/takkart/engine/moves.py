"""Moves, and the choices from which a player picks one."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")

Verb = Literal[
    "play", "draw", "pass", "color", "challenge", "believe", "uno", "catch", "swap", "give", "offer"
]

# Shouted across the table: they answer no decision, and wait for no turn.
CALLS = ("uno", "catch")


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    do: Verb
    card: int | None = None
    color: str | None = None
    claim: str | None = None
    target: int | None = None


class Choice(Struct, omit_defaults=True, gc=False):
    """A family of legal moves: one value from each field, in any combination."""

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


def not_none(field: T | None) -> T:
    """A field that its move is known to have, because a choice covered the move."""
    assert field is not None
    return field
