from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch


class FinishOnNumber(HouseRule):
    """A round cannot be won with an action card or a wild."""

    option = Switch("finish_on_number", group="last_card")
    error = "the last card must be a number"

    def why_unplayable(self, seat: int, card: int) -> str | None:
        if len(self.state.hands[seat]) == 1 and not self.faces[card].is_number:
            return "finish_on_number"
        return super().why_unplayable(seat, card)
