from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch


class ForcedPlay(HouseRule):
    """Whoever can play must, also a card just drawn. A debt may still be drawn."""

    option = Switch("forced_play", group="turn")
    may_keep_drawn_card = False

    def may_draw(self, could_play: bool) -> bool:
        return not could_play
