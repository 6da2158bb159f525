"""What anybody can know before the deal: which cards there are, and what each one does.

A set of cards is an int with one bit for each place in the unshuffled deck, so that counting
cards is `&` and `bit_count`. Those places have nothing to do with the ids of a live round.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from takkart.engine.cards import card_named, face_named
from takkart.engine.catalog import Rules
from takkart.engine.options import Value
from takkart.engine.state import Debt

CardSet = int

# About what it takes to draw until one colour of four comes.
DRAWS_FOR_A_COLOR = 4


class CardKind(Struct, frozen=True, kw_only=True, eq=False):
    """A face, and what playing it does."""

    name: str
    rank: str
    color: str | None
    """None for a wild, even one with a suit."""
    is_number: bool
    is_plain: bool
    """It does nothing at all."""
    worth: int
    draws: int
    can_be_challenged: bool
    """Playing it while holding the current colour is a bluff."""
    answers: frozenset[str]
    """The ranks that can be stacked on it."""
    skips: bool
    repeats: bool
    reverses: bool
    swaps: bool
    rotates: bool
    flips: bool
    gives: bool
    sheds: bool
    stalls: bool
    """With two players, the turn comes straight back."""


class CardKnowledge:
    """One side of the deck, under a table's rules."""

    def __init__(self, rules: Rules, players: int, side: int) -> None:
        self.rules, self.side = rules, side
        self.table = rules.empty_round(side=side)
        self.colors = self.table.colors()
        deck = [card_named(name) for name in rules.deck(players)]
        self.all: CardSet = (1 << len(deck)) - 1
        self.liars: CardSet = 0
        self.of_face: dict[str, CardSet] = defaultdict(int)
        self.of_back: dict[str, CardSet] = defaultdict(int)
        for place, card in enumerate(deck):
            self.of_face[card.faces[side].name] |= 1 << place
            self.of_back[card.faces[side - 1].name] |= 1 << place
            self.liars |= card.liar << place
        self._draw_cards = list(filter(self.table.draws, map(face_named, self.of_face)))
        self._by_rank: dict[str, CardKind] = {}
        self._by_name: dict[str, CardKind] = {}
        self.of_color: dict[str | None, CardSet] = defaultdict(int)
        self.of_rank: dict[str, CardSet] = defaultdict(int)
        for name, cards in self.of_face.items():
            self.of_color[self.kind(name).color] |= cards
            self.of_rank[self.kind(name).rank] |= cards
        worth = sum(self.kind(card.faces[side].name).worth for card in deck)
        self.average_worth = worth / len(deck)
        self.wilds = self.of_color.pop(None, 0)
        self.attacks = self._where(lambda kind: kind.draws > 0)
        self.stalls = self._where(lambda kind: kind.stalls)
        self.exchanges = self._where(lambda kind: kind.swaps or kind.rotates)

    def kind(self, name: str) -> CardKind:
        """Also of a face that only a composed position holds."""
        if name not in self._by_name:
            face = face_named(name)
            if face.rank not in self._by_rank:
                self._by_rank[face.rank] = self._simulate(name)
            color = None if self.table.is_wild(face) else face.color
            self._by_name[name] = replace(self._by_rank[face.rank], name=name, color=color)
        return self._by_name[name]

    def matching(self, rank: str, color: str | None) -> CardSet:
        """The cards that match a top card, wilds aside."""
        return (self.of_color[color] | self.of_rank[rank]) & ~self.wilds

    def _where(self, holds: Callable[[CardKind], bool]) -> CardSet:
        return sum(self.of_rank[rank] for rank, kind in self._by_rank.items() if holds(kind))

    def _simulate(self, name: str) -> CardKind:
        """Play the card in a trial round of three players, so that no rule is written twice."""
        face, table = face_named(name), self.rules.empty_round(side=self.side)
        debt = Debt(table.draws(face), name)
        answers = frozenset(f.rank for f in self._draw_cards if table.answers_debt(debt, f))
        state = table.state
        state.deck, state.hands, state.color = [f"{name}/{name}"], [[0], [0], [0]], self.colors[0]
        table.read_faces()
        table.place_and_apply(0, 0, face, state.color)
        seen = {state.decision.name, *(event.type for event in table.events)}
        hurts = table.is_draw_card(face) or "roulette" in seen
        return CardKind(
            name=name,
            rank=face.rank,
            color=face.color,
            is_number=face.is_number,
            is_plain=seen == {"turn"} and not table.is_wild(face),
            worth=self.table.worth(face),
            draws=(debt.count or DRAWS_FOR_A_COLOR) if hurts else 0,
            can_be_challenged=bool(state.debt and state.debt.suspect),
            answers=answers,
            skips="skipped" in seen,
            repeats="again" in seen,
            reverses="reversed" in seen,
            swaps="swap" in seen,
            rotates="rotated" in seen,
            flips="flipped" in seen,
            gives="give" in seen,
            sheds="discarded" in seen,
            stalls=hurts != ("reversed" in seen) or not seen.isdisjoint(("skipped", "again")),
        )


def knowledge_of(rules: Rules, players: int, side: int) -> CardKnowledge:
    return cached_knowledge(rules.game.id, tuple(rules.chosen.items()), players, side)


@lru_cache(maxsize=256)
def cached_knowledge(
    game: str, chosen: tuple[tuple[str, Value], ...], players: int, side: int
) -> CardKnowledge:
    return CardKnowledge(Rules(game, dict(chosen)), players, side)
