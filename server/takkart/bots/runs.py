"""The end game: going out in one run of cards that each bring the turn straight back."""

from collections.abc import Sequence

from takkart.bots.trials import CardKind

# The search visits every subset of the hand at worst.
LONGEST_HAND = 7


class Runs:
    """Parts of the hand are ints here, with one bit for each of its cards."""

    def __init__(self, hand: Sequence[CardKind], duel: bool) -> None:
        self._hand = hand
        self._turn_keepers = sum(1 << at for at, kind in enumerate(hand) if keeps_turn(kind, duel))
        self._known: dict[int, int] = {}

    def openers(self, without: CardKind | None) -> list[CardKind]:
        """The cards that start a run through all the rest of the hand."""
        if len(self._hand) > LONGEST_HAND:
            return []
        part = (1 << len(self._hand)) - 1
        if without:
            part ^= 1 << self._hand.index(without)
        return self._kinds(self._openers(part))

    def _openers(self, part: int) -> int:
        if (part & ~self._turn_keepers).bit_count() > 1:
            return 0
        if part.bit_count() == 1:
            return part if self._kinds(part)[0].can_be_last else 0
        if part not in self._known:
            self._known[part] = sum(
                1 << at
                for at, kind in enumerate(self._hand)
                if (part & self._turn_keepers) >> at & 1 and self._leads_on(kind, part ^ 1 << at)
            )
        return self._known[part]

    def _leads_on(self, kind: CardKind, rest: int) -> bool:
        openers = self._openers(rest)
        if not openers or kind.color is None:
            return bool(openers)
        return any(
            then.color in (None, kind.color) or then.rank == kind.rank
            for then in self._kinds(openers)
        )

    def _kinds(self, part: int) -> list[CardKind]:
        return [kind for at, kind in enumerate(self._hand) if part >> at & 1]


def keeps_turn(kind: CardKind, duel: bool) -> bool:
    return kind.stalls if duel else kind.repeats
