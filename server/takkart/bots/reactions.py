"""A rival's reaction to what everybody has just seen."""

from collections.abc import Iterator, Sequence
from typing import Literal

from takkart.engine.events import Caught, Challenged, Drew, Event, KnockedOut, RoundOver

Feeling = Literal["won", "lost", "proud", "hurt"]

# Smaller draws are too common to be worth a reaction.
BIG_DRAW = 4

# By rival, each one of the catalog's reactions. A feeling that is left out gets none.
REACTIONS: dict[str, dict[Feeling, str]] = {
    "beginner": {"won": "🎉", "lost": "👏", "proud": "😮", "hurt": "😮"},
    "hasty": {"won": "🎉", "lost": "😮", "proud": "🔥", "hurt": "😢"},
    "hoarder": {"won": "🎉", "lost": "😢", "proud": "👍", "hurt": "😮"},
    "attacker": {"won": "🔥", "lost": "😡", "proud": "🔥", "hurt": "😡"},
    "bluffer": {"won": "😂", "lost": "😮", "proud": "😂", "hurt": "😢"},
    "watcher": {"won": "🎉", "lost": "👏", "proud": "👍", "hurt": "😮"},
    "counter": {"won": "👍", "lost": "👏", "hurt": "😮"},
    "champion": {"won": "🔥", "lost": "👏", "proud": "👍"},
}


def reaction(level: str, seat: int, events: Sequence[Event]) -> str | None:
    """To the events of one move. The plain levels never react."""
    feelings = list(_feelings(seat, events))
    return REACTIONS.get(level, {}).get(feelings[-1]) if feelings else None


def _feelings(seat: int, events: Sequence[Event]) -> Iterator[Feeling]:
    """Only public events are read, so a reaction can give no card away."""
    for event in events:
        match event:
            case RoundOver() if event.seats:
                yield "won" if seat in event.seats else "lost"
            case Caught() if seat in (event.seat, event.target):
                yield "proud" if seat == event.seat else "hurt"
            # In Liar's, where the real face is named, a challenge comes every few moves.
            case Challenged(face=None) if seat in (event.seat, event.target):
                yield "proud" if event.guilty == (seat == event.seat) else "hurt"
            case Drew() if event.seat == seat and event.why != "turn" and event.count >= BIG_DRAW:
                yield "hurt"
            case KnockedOut() if event.seat == seat:
                yield "hurt"
