"""`easy`, which the other levels are measured against. A change here changes every figure."""

from collections.abc import Sequence

from takkart.bots.base import Bot
from takkart.engine.catalog import Rules
from takkart.engine.events import Event
from takkart.engine.moves import CALLS, Move
from takkart.engine.views import View


class Easy(Bot):
    """A random playable card whenever it has one. It never challenges or catches."""

    def sit(self, rules: Rules, seat: int, players: Sequence[str]) -> None:
        """It needs no rules: the legal moves are enough."""

    def observe(self, events: Sequence[Event]) -> None:
        """It remembers nothing."""

    def decide(self, view: View) -> Move | None:
        choices = [c for c in view.moves if c.do not in (*CALLS, "challenge")]
        moves = [move for choice in choices for move in choice.expand()]
        # The card first, or a wild would be four times as likely for its four colours.
        if cards := sorted({move.card for move in moves if move.card is not None}):
            card = self.rng.choice(cards)
            moves = [move for move in moves if move.card == card]
        return self.rng.choice(moves) if moves else None
