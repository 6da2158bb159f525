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
    name: str
    avatar: str
    style: Callable[[Random], Bot]
    overlooks: float = 0
    """The share of its turns on which it draws although it meant to play."""
    forgets_call: float = 0
    catches: bool = True


LADDER = (
    Rival("beginner", "Pip", "chick", Easy, overlooks=0.4, forgets_call=0.5, catches=False),
    Rival("hasty", "Dash", "rabbit", Hasty, overlooks=0.27, forgets_call=0.3, catches=False),
    Rival("hoarder", "Hazel", "squirrel", Hoarder, overlooks=0.22, forgets_call=0.2),
    Rival("attacker", "Raja", "tiger", Attacker, overlooks=0.16, forgets_call=0.1),
    Rival("bluffer", "Sly", "fox", Bluffer, overlooks=0.11),
    Rival("watcher", "Tembo", "elephant", ColorWatcher, overlooks=0.06),
    Rival("counter", "Sage", "owl", Hard, overlooks=0.05),
    Rival("champion", "Rostam", "lion", Hard),
)

# In No Mercy and Liar's a needless draw costs little. So that the rungs differ there too, a rival
# takes a debt that it could pass on, or makes a claim at random, this many times as often.
COSTLY_SLIPS = 3
# With more random claims than this, nearly every claim is caught, and a round hardly ends.
MAX_RANDOM_CLAIMS = 0.3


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
        return (self._slip(view) or move) if move and move.do == "play" else move

    def _slip(self, view: View) -> Move | None:
        """What it does by mistake instead of the play that it meant, if anything."""
        # It never slips with a last card, and nor once the pile is empty.
        if len(view.hand) == 1 or not view.table.pile or not offered(view, "draw"):
            return None
        rate = self.rival.overlooks
        if view.table.ask == "owing":
            return Move("draw") if self.rng.random() < COSTLY_SLIPS * rate else None
        if self.rng.random() < rate:
            return Move("draw")
        claims = [move for choice in view.moves if choice.claim for move in choice.expand()]
        is_careless = claims and self.rng.random() < min(COSTLY_SLIPS * rate, MAX_RANDOM_CLAIMS)
        return self.rng.choice(claims) if is_careless else None

    def remembers_call(self, view: View) -> bool:
        """It is settled before the play, so that being asked again does not remind the bot."""
        if len(view.hand) > 1:
            self.has_forgotten = self.rng.random() < self.rival.forgets_call
        return not self.has_forgotten
