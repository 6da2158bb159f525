from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch


class NoWildOrDrawFinish(HouseRule):
    """A round can be won with an action card, but not with a wild or a draw card."""

    option = Switch("no_wild_or_draw_finish", group="last_card", part_of="finish_on_number")
    error = "the last card cannot be a wild or a draw card"

    def why_unplayable(self, seat: int, card: int) -> str | None:
        face = self.faces[card]
        if len(self.state.hands[seat]) == 1 and (self.is_wild(face) or self.is_draw_card(face)):
            return "no_wild_or_draw_finish"
        return super().why_unplayable(seat, card)
