"""The ladder's rivals in a room: how they arrive, and their reactions."""

from takkart.bots import RIVALS
from takkart.bots.reactions import reaction
from takkart.protocol.bodies import Arrival
from takkart.protocol.events import Said
from takkart.rooms.state.change import Change


def arrival_of(level: str, name: str | None, avatar: str | None) -> Arrival:
    """A rival has its own name and avatar, unless it is given others."""
    rival = RIVALS.get(level)
    return Arrival(name or rival.name, avatar or rival.avatar) if rival else Arrival(name, avatar)


def react(change: Change) -> None:
    if not change.move_count:
        return
    room, events = change.room, change.events.copy()
    for seat, who in enumerate(room.match.seats):
        player = room.people.players.get(who)
        if player and player.bot and (sign := reaction(player.bot, seat, events)):
            change.events.append(Said(who, player.name, player.avatar, reaction=sign))
