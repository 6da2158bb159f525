from collections.abc import Callable

from msgspec import Struct

from takkart.engine.cards import Face
from takkart.engine.decisions import Drawn, Turn
from takkart.engine.events import DrawReason, RuleActed
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.moves import Move
from takkart.engine.options import Switch
from takkart.engine.state import Debt, Decision, RuleState
from takkart.engine.views import TableView

REVENGE = Switch("revenge", group="draw_cards")


class Avengers(Struct, RuleState, tag=str.lower):
    """Those who took a debt on their last turn."""

    seats: list[int] = []


class Revenge(HouseRule):
    """A draw card counts double if its player took a debt on their last turn."""

    option = REVENGE
    state_type = Avengers

    def draw_until(
        self, seat: int, enough: Callable[[list[int]], bool], why: DrawReason, face_up: bool = False
    ) -> list[int]:
        drawn = super().draw_until(seat, enough, why, face_up)
        if why == "owed":
            self.set_revenge(seat, bool(drawn))
        return drawn

    def punish_challenger(self, challenger: int, debt: Debt) -> None:
        held = len(self.state.hands[challenger])
        super().punish_challenger(challenger, debt)
        self.set_revenge(challenger, len(self.state.hands[challenger]) > held)

    def debt_for(self, seat: int, face: Face) -> Debt:
        debt = super().debt_for(seat, face)
        if seat in self.rule_state(Avengers).seats and self.draws(face):
            debt.count += self.draws(face)
            self.emit(RuleActed(seat, REVENGE.name))
        return debt

    def play(self, seat: int, move: Move) -> None:
        super().play(seat, move)
        self.set_revenge(seat, False)

    def give_turn(self, seat: int, decision: Decision | None = None) -> None:
        state = self.state
        drew_and_played_nothing = isinstance(state.decision, Turn | Drawn) and not state.fresh
        if drew_and_played_nothing:
            self.set_revenge(state.turn, False)
        super().give_turn(seat, decision)

    def set_revenge(self, seat: int, has_it: bool) -> None:
        avengers = self.rule_state(Avengers)
        avengers.seats = [other for other in avengers.seats if other != seat] + [seat] * has_it

    def add_to_view(self, table: TableView) -> None:
        super().add_to_view(table)
        for seat in self.rule_state(Avengers).seats:
            if not self.is_over and seat not in self.state.out:
                table.seats[seat].marks[REVENGE.name] = True
