"""Classic: the game from which the others, and the house rules, differ."""

from collections.abc import Mapping
from typing import ClassVar

from takkart.engine.cards import COLORS, Face, copies, face_named, in_each, numbers
from takkart.engine.decisions import Color, Turn
from takkart.engine.events import Challenged, Dealt, GoesAgain, Shown, Skipped
from takkart.engine.hooks import hook
from takkart.engine.moves import not_none
from takkart.engine.options import HAND_SIZE, Option, Options, Value
from takkart.engine.round import Round
from takkart.engine.state import Debt, Suspect

ACTIONS = {"skip": 2, "reverse": 2, "draw2": 2}
DECK = in_each(COLORS, {"0": 1, **numbers(1, 9, 2), **ACTIONS}) + copies(
    {"wild": 4, "wild-draw4": 4}
)


class Classic(Round):
    id: ClassVar[str] = "classic"
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 10
    house_rules: ClassVar[tuple[str, ...] | None] = None
    """The house rules that a table may choose, by their options' names; None for all."""
    always_off: ClassVar[tuple[str, ...]] = ()
    """Switches that every game takes, but which here can only be off and so are not offered."""
    fixed: ClassVar[Options] = {}
    """House rules that are always on."""
    own_options: ClassVar[tuple[Option[Value], ...]] = ()
    """Options of this game alone, and table options that it redefines."""
    draw_cards: ClassVar[Mapping[str, int]] = {"draw2": 2, "wild-draw4": 4}

    # The cards

    @classmethod
    @hook
    def deck(cls, options: Options, players: int) -> list[str]:
        """The names of all the cards. Records depend on their order."""
        return DECK

    @classmethod
    @hook
    def has_card(cls, card: str) -> bool:
        """Whether a composed position may hold this card."""
        return card in DECK

    def colors(self) -> tuple[str, ...]:
        return COLORS

    @hook
    def is_wild(self, face: Face) -> bool:
        """Whether it fits any card."""
        return face.color is None

    def names_color(self, face: Face) -> bool:
        return self.is_wild(face)

    @hook
    def draws(self, face: Face) -> int:
        """How many cards it makes the next player draw."""
        return self.draw_cards.get(face.rank, 0)

    def is_draw_card(self, face: Face) -> bool:
        return face.rank in self.draw_cards

    def worth(self, face: Face) -> int:
        return int(face.rank) if face.is_number else 50 if self.is_wild(face) else 20

    def matches(self, face: Face) -> bool:
        state = self.state
        return (
            face.color == state.color
            or face.rank == face_named(state.top).rank
            or self.is_wild(face)
        )

    def fits(self, card: int) -> bool:
        return self.matches(self.faces[card])

    # The deal

    def deal(self, players: int, dealer: int) -> None:
        state = self.state
        # Shuffled apart from the pile, so that a card's id tells neither its face nor its place.
        state.deck = self.shuffle(self.deck(self.options, players))
        self.read_faces()
        size = HAND_SIZE.of(self.options)
        while not any(self.can_open(self.faces[card]) for card in state.pile):
            state.pile = self.shuffle(range(len(state.deck)))
            state.hands = [[state.pile.pop() for _ in range(size)] for _ in range(players)]
        while not self.can_open(self.faces[state.pile[-1]]):
            state.pile = self.shuffle(state.pile)
        card = state.pile.pop()
        self.put_on_discard(card, self.faces[card], None)
        self.emit(Dealt(dealer, face=state.top))
        self.apply_opening_card(dealer, self.top)

    @hook
    def can_open(self, face: Face) -> bool:
        """Whether it may be the opening card."""
        return not (self.is_wild(face) and self.is_draw_card(face))

    @hook
    def apply_opening_card(self, dealer: int, face: Face) -> None:
        """Carry out the opening card."""
        first = self.next_seat(dealer)
        if face.rank == "skip":
            self.skip(dealer)
        elif face.rank == "reverse":
            self.reverse_direction(dealer)
            self.give_first_turn(dealer)
        elif self.is_draw_card(face):
            self.draw(first, self.draws(face), "owed")
            self.pass_turn(first)
        else:
            self.give_first_turn(first)

    def give_first_turn(self, seat: int) -> None:
        """Give the first turn, whose player names the colour if the top card has none."""
        self.ask(seat, Turn() if self.state.color else Color(keeps_turn=True))

    # What the cards do

    def apply_card(self, seat: int, face: Face) -> None:
        if self.is_draw_card(face):
            self.charge_debt(self.next_seat(seat), self.debt_for(seat, face))
        elif face.rank == "skip":
            self.skip(seat)
        elif face.rank == "reverse":
            self.reverse(seat)
        elif face.rank == "skipall":
            self.go_again(seat)
        else:
            self.pass_turn(seat)

    def skip(self, seat: int) -> None:
        self.emit(Skipped(self.next_seat(seat)))
        self.pass_turn(self.next_seat(seat))

    def reverse(self, seat: int) -> None:
        self.reverse_direction(seat)
        if len(self.seats_in_round()) == 2:
            self.go_again(seat)
        else:
            self.pass_turn(seat)

    def go_again(self, seat: int) -> None:
        if self.state.hands[seat]:
            self.emit(GoesAgain(seat))
        self.give_turn(seat)

    @hook
    def debt_for(self, seat: int, face: Face) -> Debt:
        """What the next player owes for this draw card, with any stack under it."""
        state = self.state
        if state.debt:
            return Debt(state.debt.count + self.draws(face), face.name)
        debt = Debt(self.draws(face), face.name)
        if self.can_be_challenged(face):
            debt.suspect = Suspect(seat, state.hands[seat].copy(), not_none(state.color_before))
        return debt

    # The challenge

    @hook
    def can_be_challenged(self, face: Face) -> bool:
        """Whether the next player may call it a bluff."""
        return face.color is None

    def is_bluff(self, suspect: Suspect) -> bool:
        """A matching number, a matching symbol or another wild does not make it a bluff."""
        return any(self.faces[card].color == suspect.color for card in suspect.hand)

    def settle_challenge(self, challenger: int, debt: Debt) -> None:
        suspect = not_none(debt.suspect)
        self.state.debt = None
        guilty = self.is_bluff(suspect)
        accused, hand = suspect.seat, self.face_names(suspect.hand)
        self.emit(Challenged(challenger, accused, guilty=guilty))
        self.emit(Shown(challenger, accused, cards=hand, color=suspect.color, only=[challenger]))
        if guilty:
            self.punish_bluffer(suspect, debt)
            self.ask_or_finish(challenger, Turn())
        else:
            self.punish_challenger(challenger, debt)
            self.pass_turn(challenger)

    @hook
    def punish_bluffer(self, suspect: Suspect, debt: Debt) -> None:
        """What follows when a challenge finds a bluff."""
        self.pay_debt(suspect.seat, debt, "penalty")

    @hook
    def punish_challenger(self, challenger: int, debt: Debt) -> None:
        """What follows when a challenge finds an honest card."""
        self.draw(challenger, debt.count + 2, "penalty")
