from takkart.engine.cards import Face
from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch


class NoChallenge(HouseRule):
    """With the challenge off, wild draw cards are free to play."""

    option = Switch("challenge", True, group="draw_cards")

    def can_be_challenged(self, face: Face) -> bool:
        return False
