"""What a house rule is."""

from typing import ClassVar

from takkart.engine.games.classic import Classic
from takkart.engine.options import Option, Options, Value


class HouseRule(Classic):
    """Mixed in over the game whenever its option is not at the default.

    It overrides what it changes, and `super()` reaches the other rules and then the game.
    """

    option: ClassVar[Option[Value]]

    @staticmethod
    def check_options(options: Options) -> None:
        """Refuse options that cannot go with this rule."""

    @staticmethod
    def check_players(players: int) -> None:
        """Refuse a number of players that this rule cannot seat."""
