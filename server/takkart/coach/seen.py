"""What one seat has seen of a round, and what the coach remembers of it."""

from collections.abc import Iterator

from msgspec import Struct

from takkart.bots.habits import Habits
from takkart.bots.memory import Memory
from takkart.bots.situation import Situation
from takkart.engine.catalog import Rules
from takkart.engine.events import (
    ColorNamed,
    Drew,
    Event,
    Flipped,
    Played,
    Rotated,
    Stood,
    Swapped,
)
from takkart.engine.moves import CALLS, Move
from takkart.engine.notation import read_move
from takkart.engine.replay import Replay
from takkart.engine.views import View, view_from
from takkart.refusal import Refusal

UNNOTED = (*CALLS, "believe")
"""The coach learns nothing from the view before one of these moves."""


class OwnMove(Struct, gc=False):
    """A move of the seat itself, with its view just before. It comes before the move's events."""

    view: View
    move: Move


Seen = Event | OwnMove


class Observer:
    """Follows one round from one seat. It knows nothing of earlier rounds."""

    def __init__(self, rules: Rules, seat: int, players: int) -> None:
        self.rules, self.seat = rules, seat
        self.memory = Memory(rules, seat, [Habits() for _ in range(players)])
        self.drew_on: dict[int, str] = {}
        """By seat: the colour in force when it last drew on its turn, while that is a clue."""
        self.named: dict[int, str] = {}
        """By seat: the colour that it last named, while that is a clue."""

    def note(self, seen: Seen) -> None:
        if isinstance(seen, OwnMove):
            if seen.move.do not in UNNOTED:
                self.note_move(self.situation(seen.view), seen.move)
        elif seen.is_for((self.seat,)):
            self._note_clue(seen)
            self.memory.observe((seen,))

    def follow(self, replay: Replay) -> Iterator[None]:
        """Note all that the seat saw in a replay. Yields after each move."""
        for events, line in zip(replay.run(), [*replay.lines, None], strict=False):
            for event in events:
                self.note(event)
            if line and line.seat == self.seat:
                try:
                    move = read_move(replay.game, line)
                except Refusal:
                    return
                self.note(OwnMove(view_from(replay.game, self.seat), move))
            yield

    def situation(self, view: View) -> Situation:
        return Situation(view, self.memory)

    def note_move(self, now: Situation, move: Move) -> None:
        self.memory.note_own_move(now.view, move)

    def _note_clue(self, event: Event) -> None:
        if isinstance(event, Drew):
            self.drew_on.pop(event.seat, None)
            if event.why == "turn" and self.memory.color:
                self.drew_on[event.seat] = self.memory.color
                if self.named.get(event.seat) == self.memory.color:
                    del self.named[event.seat]
        elif isinstance(event, Played | Stood):
            if event.color:
                self.named[event.seat] = event.color
            color = event.color or self.memory.knowledge.kind(event.face).color
            if self.drew_on.get(event.seat) == color:
                self.drew_on.pop(event.seat, None)
        elif isinstance(event, ColorNamed):
            # At a roulette, a player names the colour that they hope to draw soon.
            self.named.pop(event.seat, None)
        elif isinstance(event, Flipped | Swapped | Rotated):
            self.drew_on.clear()
            self.named.clear()
