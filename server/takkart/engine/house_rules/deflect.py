from takkart.engine.cards import Face
from takkart.engine.events import Deflected
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch
from takkart.engine.state import Debt


class Deflect(HouseRule):
    """A reverse of the current colour sends a debt back, and a skip moves it on one seat."""

    option = Switch("deflect", group="draw_cards")

    def debtor_gets_turn(self, debt: Debt) -> bool:
        return True

    def answers_debt(self, debt: Debt, face: Face) -> bool:
        deflects = face.rank in ("skip", "reverse") and face.color == self.state.color
        return (deflects and not debt.until) or super().answers_debt(debt, face)

    def apply_card(self, seat: int, face: Face) -> None:
        debt = self.state.debt
        if not debt or self.is_draw_card(face):
            super().apply_card(seat, face)
            return
        debt.suspect = None
        self.emit(Deflected(seat))
        if face.rank == "reverse":
            self.reverse_direction(seat)
        self.charge_debt(self.next_seat(seat), debt)
