"""What an attentive player remembers of a round: the discards, and clues about each hand."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any

from takkart.bots.guess import HandGuess
from takkart.bots.habits import Habits
from takkart.bots.knowledge import CardKnowledge, CardSet, knowledge_of
from takkart.engine.cards import SIDES
from takkart.engine.catalog import Rules
from takkart.engine.events import (
    Believed,
    Challenged,
    Claimed,
    ColorNamed,
    Dealt,
    Discarded,
    Drew,
    Event,
    Flipped,
    Gave,
    Gift,
    KnockedOut,
    Offered,
    Passed,
    Played,
    Reshuffled,
    Reversed,
    Rotated,
    Shown,
    Stood,
    Swapped,
    TookBack,
)
from takkart.engine.moves import Move
from takkart.engine.options import HAND_SIZE
from takkart.engine.views import CardView, View

# Above this rate, a player's draw no longer says that they hold no wild.
HOLDS_WILDS_BACK = 0.08


class Memory:
    """Events may be missed and clues may mislead, so the view overrides what is remembered."""

    def __init__(self, rules: Rules, seat: int, habits: Sequence[Habits]) -> None:
        self.rules, self.seat, self.habits = rules, seat, habits
        self.knowledge = knowledge_of(rules, len(habits), 0)
        self.hands: list[list[CardSet]] = [[] for _ in habits]
        """For each card of each hand, the cards that it could be."""
        self.discards: CardSet = 0
        self.backs: list[list[CardSet]] = [[] for _ in habits]
        """In Flip: the same for the other side, without the cards that were drawn unseen."""
        self.discarded_backs: CardSet = 0
        self.named: list[str | None] = [None] * len(habits)
        """The colour that each seat last named, until it draws on it."""
        self.top = ""
        self.color: str | None = None
        self.under: tuple[str, str | None] = "", None
        """The top card and the colour before the last play, for when it is taken back."""
        self.direction = 1
        self.out: set[int] = set()
        self.drawer: int | None = None
        """The seat that has just drawn on its turn, and may yet play that card."""
        self.suspect: tuple[int, float] | None = None
        """Who has just played a card open to challenge, and the chance that they had the colour."""
        self.claim: Claimed | None = None
        self.own_card: CardSet = 0
        """The last card that left this seat's hand, which events do not name if it was unseen."""

    def observe(self, events: Sequence[Event]) -> None:
        for event in events:
            if note := _HANDLERS.get(type(event)):
                note(self, event)

    def look(self, view: View) -> None:
        """Correct the memory by the view."""
        table = view.table
        if table.side and table.side != SIDES[self.knowledge.side]:
            self._turn_over()
        self.top, self.color, self.direction = table.top, table.color, table.direction
        self.out = {seat for seat, shown in enumerate(table.seats) if shown.out}
        knowledge = self.knowledge
        for seat, (hand, shown) in enumerate(zip(self.hands, table.seats, strict=True)):
            # A card stays in the remembered hand until its claim is settled.
            size = shown.cards + (table.claim is not None and table.claim.seat == seat)
            if shown.backs:
                of_back = self.other_side().of_face
                self.backs[seat] = [of_back[back] for back in shown.backs]
            if shown.hand:
                hand[:] = [knowledge.of_face[face] for face in shown.hand]
            elif len(hand) > size:
                hand[:] = [knowledge.all] * size
            else:
                hand += [knowledge.all] * (size - len(hand))
        self.hands[self.seat] = [self._could_be(card) for card in view.hand]

    def other_side(self) -> CardKnowledge:
        return knowledge_of(self.rules, len(self.hands), 1 - self.knowledge.side)

    def after_flip(self, seat: int, size: int) -> list[CardSet]:
        """What a hand of this size could be on the other side."""
        known, unknown = self.backs[seat], self.knowledge.all
        return (
            _blurred(known, size) if len(known) > size else known + [unknown] * (size - len(known))
        )

    def note_own_move(self, view: View, move: Move) -> None:
        for card in view.hand:
            if card.id == move.card:
                self.own_card = self._could_be(card)

    def _could_be(self, card: CardView) -> CardSet:
        return self.knowledge.of_face[card.face] & (
            self.knowledge.liars if card.liar else ~self.knowledge.liars
        )

    def unseen(self) -> CardSet:
        """The cards that are in the pile or in other hands, for all that this seat knows."""
        unseen = self.knowledge.all & ~self.discards
        # Of two copies of a face, this hand has the one that no other hand is known to hold.
        elsewhere = 0
        for seat, hand in enumerate(self.hands):
            if seat != self.seat:
                elsewhere = reduce(or_, hand, elsewhere)
        for card in self.hands[self.seat]:
            unseen ^= _one_of(card & unseen & ~elsewhere or card & unseen)
        return unseen or self.knowledge.all

    def _dealt(self, event: Dealt) -> None:
        self.hands = [[self.knowledge.all] * HAND_SIZE.of(self.rules.options) for _ in self.hands]
        self.discards = _one_of(self.knowledge.of_face[event.face])
        self._set_top(event.face, None)

    def _played(self, event: Played) -> None:
        seat, face, knowledge = event.seat, event.face, self.knowledge
        self._discard(seat, knowledge.of_face[face] & ~knowledge.liars)
        self.suspect = None
        if knowledge.kind(face).can_be_challenged:
            self.suspect = seat, self._chance_of_color(seat)
        self.under = self.top, self.color
        self._set_top(face, event.color)
        self.named[seat] = event.color or self.named[seat]

    def _drew(self, event: Drew) -> None:
        seat, knowledge = event.seat, self.knowledge
        hand, fitting = self.hands[seat], 0
        self.drawer = None
        if event.why == "turn" and self.top:
            self.drawer = seat if event.count else None
            fitting = knowledge.matching(knowledge.kind(self.top).rank, self.color)
            holds_back = self.habits[seat].holds_back
            holds_back.note(False)
            if holds_back.rate < HOLDS_WILDS_BACK:
                fitting |= knowledge.wilds
            hand[:] = [card & ~fitting or card for card in hand]
            if self.named[seat] == self.color:
                self.named[seat] = None
        elif event.why == "owed" and self.suspect:
            self.habits[seat].doubts.note(False)
        self.suspect = None
        if event.cards:
            hand += [knowledge.of_face[face] for face in event.cards]
        else:
            hand += [knowledge.all & ~fitting] * event.count

    def _passed(self, event: Passed) -> None:
        seat, knowledge = event.seat, self.knowledge
        if seat == self.drawer and self.hands[seat] and self.top:
            self.hands[seat][-1] = (
                knowledge.matching(knowledge.kind(self.top).rank, self.color) | knowledge.wilds
            )
            self.habits[seat].holds_back.note(True)
        self.drawer = None

    def _named(self, event: ColorNamed) -> None:
        self.color = self.named[event.seat] = event.color

    def _claimed(self, event: Claimed) -> None:
        self.claim = event

    def _believed(self, event: Believed) -> None:
        self.habits[event.seat].doubts.note(False)

    def _stood(self, event: Stood) -> None:
        self._take_unseen(event.seat, self.knowledge.liars)
        self._set_top(event.face, event.color)
        self.claim = None

    def _challenged(self, event: Challenged) -> None:
        accused, guilty = event.target, event.guilty
        self.habits[event.seat].doubts.note(True)
        if self.suspect:
            # Weighted by surprise: a guilty hand of ten cards says less than one of two.
            held = self.suspect[1]
            self.habits[accused].bluffs.note(guilty, 1 - held if guilty else held)
        elif self.claim and event.face:
            self.habits[accused].lies.note(guilty)
            self._discard(accused, self.knowledge.of_face[event.face] & self.knowledge.liars)
            if not guilty:
                self._set_top(event.face, self.claim.color)
        self.suspect = self.claim = None

    def _shown(self, event: Shown) -> None:
        self.hands[event.target] = [self.knowledge.of_face[face] for face in event.cards]

    def _offered(self, event: Offered) -> None:
        self._take_unseen(event.seat, self.knowledge.all)

    def _took_back(self, event: TookBack) -> None:
        card = self.knowledge.of_face[event.face]
        self.discards ^= _one_of(card & self.discards & (self.knowledge.liars or card))
        self.hands[event.seat].append(card)
        if self.knowledge.kind(event.face).can_be_challenged:
            self.top, self.color = self.under

    def _discarded(self, event: Discarded) -> None:
        for face in event.cards:
            self._discard(event.seat, self.knowledge.of_face[face])

    def _gave(self, event: Gave) -> None:
        self.drawer = None
        self._take_unseen(event.seat, self.knowledge.all)
        self.hands[event.target].append(self.knowledge.all)

    def _gift(self, event: Gift) -> None:
        self.hands[event.target][-1:] = [self.knowledge.of_face[event.face]]

    def _swapped(self, event: Swapped) -> None:
        self._exchange({event.seat: event.target, event.target: event.seat})

    def _rotated(self, event: Rotated) -> None:
        seats = [seat for seat in range(len(self.hands)) if seat not in self.out][:: self.direction]
        self._exchange(dict(zip(seats, seats[1:] + seats[:1], strict=True)))

    def _reversed(self, event: Reversed) -> None:
        self.direction *= -1

    def _went_out(self, event: KnockedOut) -> None:
        self.out.add(event.seat)

    def _flipped(self, event: Flipped) -> None:
        if event.side != SIDES[self.knowledge.side]:
            self._turn_over()
        top = self.knowledge.of_face[event.face]
        if not top & self.discards:
            self.discards |= _one_of(top)
        self._set_top(event.face, None)

    def _reshuffled(self, event: Reshuffled) -> None:
        self.discards, self.discarded_backs = _one_of(self.knowledge.of_face[self.top]), 0

    def _chance_of_color(self, seat: int) -> float:
        """That the seat holds the current colour. A bot that has just sat down cannot tell."""
        if not self.color or not self.hands[seat]:
            return 0.5
        lacks = HandGuess(self.hands[seat], self.unseen()).lacks(
            self.knowledge.of_color[self.color]
        )
        return min(1 - lacks, 0.9)

    def _turn_over(self) -> None:
        """The backs that were seen are the faces now. Which face had which back is not known."""
        turned = [self.after_flip(seat, len(hand)) for seat, hand in enumerate(self.hands)]
        self.hands, self.backs = turned, self.hands
        self.discards, self.discarded_backs = self.discarded_backs, self.discards
        self.knowledge = self.other_side()

    def _set_top(self, face: str, color: str | None) -> None:
        self.top, self.color = face, color or self.knowledge.kind(face).color

    def _exchange(self, takers: dict[int, int]) -> None:
        hands, backs, named = self.hands.copy(), self.backs.copy(), self.named.copy()
        for giver, taker in takers.items():
            self.hands[taker], self.backs[taker] = hands[giver], backs[giver]
            self.named[taker] = named[giver]

    def _discard(self, seat: int, card: CardSet) -> None:
        if backs := self.backs[seat]:
            # A card that is played as soon as it is drawn takes none of the known backs with it.
            self.backs[seat] = backs if seat == self.drawer else _blurred(backs, len(backs) - 1)
        held = self._take(seat, card)
        left = card & ~self.discards
        self.discards |= _one_of(left & held or left)

    def _take(self, seat: int, card: CardSet) -> CardSet:
        """Take from the hand whichever of its cards was likeliest to be this one."""
        hand, drawer, self.drawer = self.hands[seat], self.drawer, None
        if not hand:
            return card
        if seat == drawer:
            return hand.pop()
        possible = [held for held in hand if held & card]
        if not possible:
            # They drew while they could have played, so the other clues are worth nothing either.
            self.habits[seat].holds_back.note(True)
            hand[:] = [self.knowledge.all] * (len(hand) - 1)
            return card
        taken = min(possible, key=int.bit_count)
        hand.remove(taken)
        return taken

    def _take_unseen(self, seat: int, among: CardSet) -> None:
        """One of these left the hand face down, so those that stay can no longer be told apart."""
        if seat == self.seat or seat == self.drawer:
            self._take(seat, self.own_card)
            return
        hand = self.hands[seat]
        suspects = [card for card in hand if card & among] or hand
        hand[:] = [card for card in hand if card not in suspects]
        hand += _blurred(suspects, len(suspects) - 1)


_HANDLERS: dict[type[Event], Callable[[Memory, Any], None]] = {
    Dealt: Memory._dealt,
    Played: Memory._played,
    Drew: Memory._drew,
    Passed: Memory._passed,
    ColorNamed: Memory._named,
    Claimed: Memory._claimed,
    Believed: Memory._believed,
    Stood: Memory._stood,
    Challenged: Memory._challenged,
    Shown: Memory._shown,
    Offered: Memory._offered,
    TookBack: Memory._took_back,
    Discarded: Memory._discarded,
    Gave: Memory._gave,
    Gift: Memory._gift,
    Swapped: Memory._swapped,
    Rotated: Memory._rotated,
    Reversed: Memory._reversed,
    KnockedOut: Memory._went_out,
    Flipped: Memory._flipped,
    Reshuffled: Memory._reshuffled,
}


def _blurred(cards: list[CardSet], count: int) -> list[CardSet]:
    """`count` of these cards, where it is not known which."""
    return [reduce(or_, cards, 0)] * count


def _one_of(cards: CardSet) -> CardSet:
    return cards & -cards
