"""What a room asks of a bot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from takkart.engine.catalog import Rules
from takkart.engine.events import Event
from takkart.engine.moves import Choice, Move
from takkart.engine.views import View


class Bot(ABC):
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    @abstractmethod
    def sit(self, rules: Rules, seat: int, players: Sequence[str]) -> None:
        """Take a seat, at the deal or in mid-round. `players` are lasting ids, by seat."""

    @abstractmethod
    def observe(self, events: Sequence[Event]) -> None:
        """Follow the events that this seat may see. Any of them may have been missed."""

    @abstractmethod
    def decide(self, view: View) -> Move | None:
        """The move to make, the call aside."""

    def remembers_call(self, view: View) -> bool:
        return True

    def choose(self, view: View) -> Move | None:
        """One of `view.moves`; or None, if the table is not waiting for this seat."""
        may_call = offered(view, "uno") and self.remembers_call(view)
        if may_call and len(view.hand) == 1:
            return Move("uno")
        move = self.decide(view)
        return Move("uno") if may_call and move and move.card is not None else move


def offered(view: View, verb: str) -> Choice | None:
    for choice in view.moves:
        if choice.do == verb:
            return choice
    return None
