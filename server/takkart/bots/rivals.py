"""The ladder: rivals that each have a way of playing, and that slip less often rung by rung."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from takkart.bots.base import Bot, offered
from takkart.bots.easy import Easy
from takkart.bots.hard import Hard
from takkart.bots.styles import Attacker, Bluffer, ColorWatcher, Hasty, Hoarder
from takkart.engine.catalog import Rules
from takkart.engine.events import Event
from takkart.engine.moves import Move
from takkart.engine.views import View


@dataclass(frozen=True)
class Rival:
    id: str
    """Its level, as `new_bot` and the protocol know it."""
    avatar: str
    style: Callable[[Random], Bot]
    overlooks: float = 0
    """The share of its turns on which it draws although it meant to play."""
    forgets_call: float = 0
    catches: bool = True


LADDER = (
    Rival("beginner", "chick", Easy, overlooks=0.4, forgets_call=0.5, catches=False),
    Rival("hasty", "rabbit", Hasty, overlooks=0.27, forgets_call=0.3, catches=False),
    Rival("hoarder", "squirrel", Hoarder, overlooks=0.22, forgets_call=0.2),
    Rival("attacker", "tiger", Attacker, overlooks=0.16, forgets_call=0.1),
    Rival("bluffer", "fox", Bluffer, overlooks=0.11),
    Rival("watcher", "elephant", ColorWatcher, overlooks=0.06),
    Rival("counter", "owl", Hard, overlooks=0.05),
    Rival("champion", "lion", Hard),
)


class RivalBot(Bot):
    """Plays in the rival's style, with the rival's slips."""

    def __init__(self, rival: Rival, rng: Random) -> None:
        super().__init__(rng)
        self.rival, self.player = rival, rival.style(rng)
        self.has_forgotten = False

    def sit(self, rules: Rules, seat: int, players: Sequence[str]) -> None:
        self.has_forgotten = False
        self.player.sit(rules, seat, players)

    def observe(self, events: Sequence[Event]) -> None:
        self.player.observe(events)

    def decide(self, view: View) -> Move | None:
        if not self.rival.catches:
            view = replace(view, moves=[choice for choice in view.moves if choice.do != "catch"])
        move = self.player.decide(view)
        # A last card is never overlooked, and nor is any card once the pile is empty.
        may_slip = view.table.ask == "turn" and len(view.hand) > 1 and view.table.pile
        if move and move.do == "play" and may_slip and offered(view, "draw"):
            return Move("draw") if self.rng.random() < self.rival.overlooks else move
        return move

    def remembers_call(self, view: View) -> bool:
        """It is settled before the play, so that being asked again does not remind the bot."""
        if len(view.hand) > 1:
            self.has_forgotten = self.rng.random() < self.rival.forgets_call
        return not self.has_forgotten
