from takkart.engine.house_rules.base import HouseRule
from takkart.engine.options import Switch


class OpenHands(HouseRule):
    """Everybody sees every hand, which is how a child is taught."""

    option = Switch("open_hands", group="help")
    hands_are_open = True
