"""Who may do what, and who the host is."""

from enum import Enum, auto

from takkart.protocol.events import BecameHost
from takkart.refusal import Refusal
from takkart.rooms.change import Change
from takkart.rooms.members import is_long_away
from takkart.rooms.model import Player, Room


class Role(Enum):
    """What a request needs of its sender."""

    ANYONE = auto()
    """Has a token, though the host may not have let them in yet."""
    MEMBER = auto()
    HOST = auto()


def require(role: Role, room: Room, sender: Player) -> None:
    if role is not Role.ANYONE and sender.wants:
        raise Refusal("not_seated", "the host has not let you in yet")
    if role is Role.HOST and sender.id != room.host:
        raise Refusal("not_host")


def require_may_add_player(room: Room, sender: Player) -> None:
    if room.locked and sender.id != room.host:
        raise Refusal("room_locked")


def require_may_remove(room: Room, sender: Player, player: Player) -> None:
    if sender.id not in (room.host, player.phone):
        raise Refusal("not_host")


def require_may_rename(sender: Player, player: Player) -> None:
    if player.phone != sender.id:
        raise Refusal("player_not_found", "this player is not on your phone")


def next_host(room: Room) -> Player | None:
    """Who should replace a host who has left, is away or is temporary, if anybody should."""
    host = room.players[room.host] if room.host in room.phones else None
    host_is_online = host and room.is_online(host)
    if host_is_online and not room.host_is_temporary:
        return None
    candidates = [room.players[who] for who in room.phones if not room.players[who].wants]
    if host:
        candidates = [p for p in candidates if room.is_online(p)]
    if host_is_online:
        candidates = [p for p in candidates if not p.watch]
    return min(candidates, key=lambda p: (not room.is_online(p), p.watch), default=None)


def replace_absent_host(change: Change) -> None:
    room = change.room
    if room.host not in room.phones:
        room.host = None
    successor = next_host(room)
    if successor and (
        not room.host or room.host_is_temporary or is_long_away(change, room.player(room.host))
    ):
        room.host, room.host_is_temporary = successor.id, successor.watch
        change.events.append(BecameHost(successor.id, successor.name))
