"""Everything that a round is, as plain data that can be saved and resumed anywhere."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec
from msgspec import Struct

if TYPE_CHECKING:
    from takkart.engine.moves import Choice, Move
    from takkart.engine.round import Round
    from takkart.engine.views import TableView


def decode_tagged(base: type, saved: Any) -> object:
    """The `dec_hook` for anything that holds a `State`, since rules bring types of their own."""
    return msgspec.convert(saved, _union_of_subclasses(base))


@cache
def _union_of_subclasses(base: type) -> Any:
    def subclasses(kind: type) -> list[type]:
        direct: list[type] = kind.__subclasses__()
        return [found for sub in direct for found in (sub, *subclasses(sub))]

    return reduce(or_, subclasses(base))


class Tagged:
    """A base of saved types: `class Kind(Struct, Base, tag=str.lower)`.

    The class's name, in lower case, is saved with it. So it must be unique, and never change.
    """

    __slots__ = ()
    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.name = cls.__name__.lower()
        _union_of_subclasses.cache_clear()


class RuleState(Tagged):
    """What one house rule remembers. Every field needs a default, which is its first value."""

    __slots__ = ()


class Decision(Tagged):
    """What the round waits for. Its name is `ask` in the protocol."""

    __slots__ = ()

    public: ClassVar[bool] = False
    """Whether it can be answered without looking at a hand."""

    def waiting(self, game: Round) -> list[int]:
        """The seats that have to answer."""
        return [game.state.turn]

    def choices(self, game: Round, seat: int) -> list[Choice]:
        """The answers open to a seat that is waited for."""
        raise NotImplementedError

    def answer(self, game: Round, seat: int, move: Move) -> None:
        raise NotImplementedError

    def why_unplayable(self, game: Round, card: int) -> str | None:
        """The error code that keeps this card from being played now, if any."""
        return "illegal_move"

    def seconds(self, game: Round) -> int | None:
        """A time limit of its own, in place of the turn clock."""
        return None

    def face_down(self, game: Round) -> Sequence[tuple[int, int]]:
        """The (seat, card) pairs that have left a hand and are on no pile yet."""
        return ()

    def add_to_view(self, game: Round, table: TableView) -> None:
        """Add to the view what everybody may know of it."""


class Suspect(Struct):
    """The player of a wild draw card, as things stood when they played it."""

    seat: int
    hand: list[int]
    color: str


class Debt(Struct):
    """Cards that the next player has to draw."""

    count: int
    face: str
    """The last draw card played."""
    until: str | None = None
    """In place of a count: cards are owed until one of this colour comes."""
    suspect: Suspect | None = None
    """Set while the card may be challenged."""


class State(Struct, kw_only=True, omit_defaults=True):
    """A card is its index in `deck`, which is shuffled. Both piles end with their top card."""

    seed: str
    shuffles: int = 0
    deck: list[str]
    hands: list[list[int]]
    pile: list[int]
    discard: list[int]
    side: int = 0

    top: str = ""
    """The face that has to be matched, which a lie can make differ from the top card's own."""
    masked: bool = False
    """`top` is a claim, and nobody saw the card."""
    color: str | None = None
    color_before: str | None = None
    fresh: bool = True
    """Nobody has drawn or challenged since the top card was played."""

    turn: int = 0
    direction: int = 1
    decision: Decision
    debt: Debt | None = None
    fined: int | None = None
    """A seat that draws one card when this turn ends."""
    empty_draws: int = 0
    reshuffles: int = 0

    called: list[int] = []
    exposed: list[int] = []
    """The seats that missed their call, and can be caught."""
    out: list[int] = []
    winners: list[int] = []
    points: list[int] = []
    rule_states: list[RuleState] = []
