from takkart.engine.cards import Face
from takkart.engine.events import Deflected
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch
from takkart.engine.state import Debt


class Deflect(HouseRule):
    """A reverse of the current colour sends a debt back, and a skip moves it on one seat."""

    option = Switch("deflect")

    def can_wait(self, debt: Debt) -> bool:
        return True

    def may_answer(self, debt: Debt, face: Face) -> bool:
        deflects = face.rank in ("skip", "reverse") and face.color == self.state.color
        return (deflects and not debt.until) or super().may_answer(debt, face)

    def act(self, seat: int, face: Face) -> None:
        debt = self.state.debt
        if not debt or self.is_draw_card(face):
            super().act(seat, face)
            return
        debt.suspect = None
        self.tell(Deflected(seat))
        if face.rank == "reverse":
            self.turn_direction(seat)
        self.demand(self.after(seat), debt)
