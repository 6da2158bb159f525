"""The odds of what a hidden hand holds."""

from collections import Counter
from collections.abc import Iterable

from takkart.bots.knowledge import CardSet


class HandGuess:
    """Each card is any unseen one that it could be, whatever the others are."""

    def __init__(self, hand: Iterable[CardSet], unseen: CardSet) -> None:
        self.pool: CardSet = 0
        """All that any of its cards could be."""
        self._groups = []
        for card, copies in Counter(hand).items():
            could_be = card & unseen or card or unseen
            self.pool |= could_be
            self._groups.append((could_be, could_be.bit_count(), copies))

    def lacks(self, wanted: CardSet) -> float:
        """The chance that it holds none of these."""
        chance = 1.0
        for could_be, count, copies in self._groups:
            chance *= (1 - (could_be & wanted).bit_count() / count) ** copies
        return chance

    def holds(self, wanted: CardSet) -> float:
        """How many of these it holds, on average."""
        held = 0.0
        for could_be, count, copies in self._groups:
            held += copies * (could_be & wanted).bit_count() / count
        return held


def share(wanted: CardSet, among: CardSet) -> float:
    return (wanted & among).bit_count() / among.bit_count() if among else 0.0
