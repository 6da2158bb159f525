"""What a house rule is."""

from typing import ClassVar

from takkart.engine.games.classic import Classic
from takkart.engine.hooks import hook
from takkart.engine.options import Option, Options, Value
from takkart.engine.state import RuleState


class HouseRule(Classic):
    """Mixed in over the game whenever its option is not at the default.

    It overrides the hooks that it changes, and `super()` reaches the other rules and then the game.
    The settings below are read from the rule's class: `self` is all the rules at once.
    """

    option: ClassVar[Option[Value]]
    state_type: ClassVar[type[RuleState] | None] = None
    """What the rule remembers from move to move. `self.rule_state(THAT_TYPE)` gives it."""
    error: ClassVar[str | None] = None
    """If the rule forbids cards: why, in English. The error code is its option's name."""
    priority: ClassVar[int] = 0
    """Where two rules want the same card, the one with the higher priority is asked first."""

    @staticmethod
    @hook
    def check_options(options: Options) -> None:
        """Refuse options that cannot go with this rule."""

    @staticmethod
    @hook
    def check_players(players: int) -> None:
        """Refuse a number of players that this rule cannot seat."""
