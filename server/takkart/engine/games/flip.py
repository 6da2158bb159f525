"""Flip: every card has a light and a dark face, and a flip card turns all cards over."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from takkart.engine.cards import COLORS, SIDES, Face, card_named, face_named
from takkart.engine.decisions import Color
from takkart.engine.events import Flipped, TookBack
from takkart.engine.games.classic import Classic
from takkart.engine.games.flip_editions import DARK_COLORS, EDITIONS, Edition
from takkart.engine.options import Options, Pick
from takkart.engine.state import Debt, Suspect
from takkart.engine.views import TableView

EDITION = Pick("edition", "plus", ("boxed",), group="game")


class Flip(Classic):
    id = "flip"
    own_options = (EDITION,)
    draw_cards: ClassVar[Mapping[str, int]] = {
        "draw1": 1,
        "draw2": 2,
        "draw5": 5,
        "wild-draw2": 2,
        "wild-draw4": 4,
        "wild-drawcolor": 2,
    }

    @cached_property
    def edition(self) -> Edition:
        return EDITIONS[EDITION.of(self.options)]

    @classmethod
    def deck(cls, options: Options, players: int) -> list[str]:
        return EDITIONS[EDITION.of(options)].deck

    @classmethod
    def has_card(cls, card: str) -> bool:
        light, _, dark = card.partition("/")
        editions = EDITIONS.values()
        return any(light in e.light for e in editions) and any(dark in e.dark for e in editions)

    def colors(self) -> tuple[str, ...]:
        return DARK_COLORS if self.state.side else COLORS

    def names_color(self, face: Face) -> bool:
        return self.is_wild(face) and face.rank != "wild-flip"

    def worth(self, face: Face) -> int:
        listed = self.edition.points[self.state.side].get(face.rank)
        return super().worth(face) if listed is None else listed

    def draws_until_color(self, face: Face) -> bool:
        """Whether it is drawn for until a colour comes, and so has no count to stack."""
        return face.rank == "wild-drawcolor" and self.edition.draws_for_color

    def draws(self, face: Face) -> int:
        return 0 if self.draws_until_color(face) else super().draws(face)

    def apply_opening_card(self, dealer: int, face: Face) -> None:
        if face.rank == "flip":
            self.turn_over(dealer)
            self.give_first_turn(self.next_seat(dealer))
        else:
            super().apply_opening_card(dealer, face)

    def apply_card(self, seat: int, face: Face) -> None:
        if face.rank not in ("flip", "wild-flip"):
            super().apply_card(seat, face)
            return
        self.turn_over(seat)
        if self.state.color is None and self.state.hands[seat]:
            self.ask(seat, Color(keeps_turn=False))
        else:
            self.pass_turn(seat)

    def turn_over(self, seat: int) -> None:
        """Both piles turn as whole blocks. The card that comes up has no effect."""
        state = self.state
        state.side = 1 - state.side
        state.pile.reverse()
        state.discard.reverse()
        self.read_faces()
        top = self.faces[state.discard[-1]]
        state.top, state.color = top.name, top.color
        self.emit(Flipped(seat, face=top.name, side=SIDES[state.side]))

    def debt_for(self, seat: int, face: Face) -> Debt:
        debt = super().debt_for(seat, face)
        if self.draws_until_color(face):
            debt.until = self.state.color
        return debt

    def punish_bluffer(self, suspect: Suspect, debt: Debt) -> None:
        if not self.edition.bluffer_draws:
            super().punish_bluffer(suspect, debt)
            return
        state = self.state
        self.emit(TookBack(suspect.seat, face=state.top))
        self.receive(suspect.seat, state.discard.pop())
        state.top, state.color = self.faces[state.discard[-1]].name, suspect.color
        self.draw(suspect.seat, self.edition.bluffer_draws[state.side], "penalty")

    def punish_challenger(self, challenger: int, debt: Debt) -> None:
        if self.edition.challenger_draws:
            # What a house rule added to the debt is owed too, or a challenge would be a way out.
            added = debt.count - self.draws(face_named(debt.face))
            self.draw(challenger, self.edition.challenger_draws[self.state.side] + added, "penalty")
        elif debt.until:
            self.pay_debt(challenger, debt, "penalty")
            self.draw(challenger, 2, "penalty")
        else:
            super().punish_challenger(challenger, debt)

    def close_catch_window(self) -> None:
        if not self.edition.exposure_lasts:
            super().close_catch_window()

    def back(self, card: int) -> str:
        return card_named(self.state.deck[card]).faces[1 - self.state.side].name

    def backs(self) -> list[list[str]]:
        return [sorted(map(self.back, hand)) for hand in self.state.hands]

    def add_to_view(self, table: TableView) -> None:
        super().add_to_view(table)
        table.side = SIDES[self.state.side]
        table.pile_back = self.back(self.state.pile[-1]) if self.state.pile else None
