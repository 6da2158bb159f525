"""What anybody can know before the deal: which faces there are, and what each one does.

A set of cards is an int with one bit for each card, so that counting cards is `&` and `bit_count`.
The bits are in the order of the faces' names, on each side by itself. So they say nothing of which
two faces share a card in Flip, and have nothing to do with the ids of a live round.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from takkart.bots.trials import CardKind, Trials
from takkart.engine.cards import card_named, face_named
from takkart.engine.catalog import Rules
from takkart.engine.options import Value

CardSet = int


class CardKnowledge:
    """One side of the deck, under a table's rules."""

    def __init__(self, rules: Rules, players: int, side: int) -> None:
        self.side = side
        self._trials = trials = Trials(rules, side)
        self.colors = trials.game.colors()
        self.draws_until_playable = trials.draws_until_playable()
        self.hand_limit = trials.hand_limit()
        deck = sorted((c.faces[side].name, c.liar) for c in map(card_named, rules.deck(players)))
        self.all: CardSet = (1 << len(deck)) - 1
        self.liars: CardSet = 0
        self.of_face: dict[str, CardSet] = defaultdict(int)
        for place, (name, liar) in enumerate(deck):
            self.of_face[name] |= 1 << place
            self.liars |= liar << place
        self._draw_cards = list(filter(trials.game.draws, map(face_named, self.of_face)))
        self._by_rank: dict[str, CardKind] = {}
        self._by_name: dict[str, CardKind] = {}
        self._matching: dict[tuple[str, str | None], CardSet] = {}
        self.of_color: dict[str | None, CardSet] = defaultdict(int)
        self.of_rank: dict[str, CardSet] = defaultdict(int)
        for name, cards in self.of_face.items():
            self.of_color[self.kind(name).color] |= cards
            self.of_rank[self.kind(name).rank] |= cards
        self.average_worth = sum(self.kind(name).worth for name, _ in deck) / len(deck)
        self.wilds = self.of_color.pop(None, 0)
        self.attacks = self._where(lambda kind: kind.draws > 0)
        self.stalls = self._where(lambda kind: kind.stalls)
        self.exchanges = self._where(lambda kind: kind.swaps or kind.rotates)

    def kind(self, name: str) -> CardKind:
        """Also of a face that only a composed position holds."""
        if name not in self._by_name:
            face = face_named(name)
            if face.rank not in self._by_rank:
                self._by_rank[face.rank] = self._trials.kind(face, self._draw_cards)
            color = None if self._trials.game.is_wild(face) else face.color
            self._by_name[name] = replace(self._by_rank[face.rank], name=name, color=color)
        return self._by_name[name]

    def matching(self, rank: str, color: str | None) -> CardSet:
        """The cards that match a top card, apart from the wilds."""
        key = rank, color
        if key not in self._matching:
            faces = self._trials.matches(self._by_rank[rank].name, color, self.of_face)
            self._matching[key] = sum(self.of_face[face] for face in faces) & ~self.wilds
        return self._matching[key]

    def _where(self, holds: Callable[[CardKind], bool]) -> CardSet:
        return sum(self.of_rank[rank] for rank, kind in self._by_rank.items() if holds(kind))


def knowledge_of(rules: Rules, players: int, side: int) -> CardKnowledge:
    return cached_knowledge(rules.game.id, tuple(rules.chosen.items()), players, side)


@lru_cache(maxsize=256)
def cached_knowledge(
    game: str, chosen: tuple[tuple[str, Value], ...], players: int, side: int
) -> CardKnowledge:
    return CardKnowledge(Rules(game, dict(chosen)), players, side)
