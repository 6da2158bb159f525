from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch


class DrawUntilPlayable(HouseRule):
    """One draw takes cards until one fits, or none is left."""

    option = Switch("draw_until_playable", group="turn")

    def draw_on_turn(self, seat: int) -> list[int]:
        return self.draw_until(seat, lambda drawn: self.fits(drawn[-1]), "turn")
