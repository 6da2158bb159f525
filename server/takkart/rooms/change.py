"""One change to a room, and all that has to be saved and sent for it."""

from dataclasses import dataclass, field
from random import Random

from takkart.engine.events import Event
from takkart.rooms.events import PlayerEvent
from takkart.rooms.model import Player, Room


@dataclass(frozen=True)
class Venue:
    """What a room takes from the process that serves it."""

    process: str
    chance: Random
    bot_pace: float = 1.0
    rate_limits: bool = True


@dataclass(slots=True)
class Change:
    """The room is changed in place, so whoever refuses must do so before touching it."""

    room: Room
    now: float
    venue: Venue
    events: list[Event] = field(default_factory=list)
    journal: str = ""
    moves: int = 0
    closes_round: int = 0
    quiet: bool = False
    """Nothing that a player can see has changed."""
    routine: bool = False
    """Only the table has changed, so no frame needs the room. True of most moves."""
    saved: bool = False

    def announce(self, what: type[PlayerEvent], player: Player) -> None:
        self.events.append(what(player.id, player.name))
