"""Whose room it is, and who acts as its host for now. `roles.py` says what each may do."""

from takkart.protocol.events import BecameHost, BecameOwner
from takkart.refusal import Refusal
from takkart.rooms.absence import LONG_AWAY_SECONDS, away_until, is_long_away
from takkart.rooms.change import Change
from takkart.rooms.model import Player, Room


def choose_owner_and_host(change: Change) -> None:
    room = change.room
    if not _has_owner(room) or room.owner_is_temporary:
        _choose_owner(change)
    if room.host == room.owner and is_owner_there(room):
        return
    host = _choose_host(change)
    if host != room.host:
        room.host = host
        if host:
            change.events.append(BecameHost(host, room.players[host].name))
        if room.phase == "lobby":
            room.asked_at = change.now


def _has_owner(room: Room) -> bool:
    """The owner of a kept table stays its owner while they are not in the room."""
    return room.owner in room.phones or (room.kept is not None and room.owner is not None)


def is_owner_there(room: Room) -> bool:
    return room.owner in room.phones and _is_there(room, room.owner)


def hand_over(change: Change, player: Player) -> None:
    room = change.room
    if player.id not in room.phones or player.wants:
        raise Refusal("player_not_found", "only a member with their own phone can own the room")
    # The owner trusts them, so it no longer matters who was away when they came.
    phone = room.phones[player.id]
    phone.arrival = min(phone.arrival, room.phones[room.owner or ""].arrival)
    set_owner(change, player, is_temporary=False)


def came_while_away(room: Room, arrival: int, phone_id: str) -> bool:
    """Whether a phone is away, and has not been there since this arrival."""
    phone = room.phone_of(phone_id)
    return not phone.process and arrival > phone.seen


def possible_hosts(room: Room) -> list[str]:
    """The phones that may act as host, the owner first and the rest in order of arrival."""
    phones = room.table_phones() or room.player_phones()
    if room.kept and room.kept.is_deserted:
        phones |= {p.phone for p in room.players.values() if p.phone and (p.absent or not p.watch)}
    if room.owner in room.phones and not (room.owner_is_temporary and room.has_match and phones):
        phones.add(room.owner)
    return sorted(phones, key=lambda who: (who != room.owner, room.phones[who].arrival, who))


def role_passes_at(room: Room) -> float | None:
    """When a host who is away will be replaced, if somebody is there to do it."""
    phone = room.phones.get(room.host or "")
    if phone is None or phone.process or not any(_is_there(room, p) for p in possible_hosts(room)):
        return None
    return away_until(phone, LONG_AWAY_SECONDS)


def _choose_host(change: Change) -> str | None:
    """The first of the possible hosts who is there. A host may be away for a little while."""
    room = change.room
    candidates = possible_hosts(room)
    for who in candidates:
        if who == room.host and not _is_stood_in_for(room, who):
            if not is_long_away(change, room.players[who]):
                return who
        elif _is_there(room, who):
            return who
    return room.host if room.host in candidates else next(iter(candidates), None)


def _is_there(room: Room, phone_id: str) -> bool:
    return bool(room.phones[phone_id].process) and not _is_stood_in_for(room, phone_id)


def _is_stood_in_for(room: Room, phone_id: str) -> bool:
    """Whether bots play all of this phone's seats."""
    holder = room.players[phone_id]
    if not (holder.stand_in or holder.watch or holder.eliminated):
        return False
    seated = [p for p in room.people_on(phone_id) if p.id in room.seats or p.stand_in]
    return bool(seated) and all(player.stand_in for player in seated)


def _choose_owner(change: Change) -> None:
    """A room whose owner has left passes to a player, and to a spectator only until one comes."""
    room = change.room
    table, players = room.table_phones(), room.player_phones()
    members = [who for who in room.phones if not room.players[who].wants]
    if _has_owner(room):
        members = [who for who in table or players if room.phones[who].process]
        if not members:
            return

    def claim(who: str) -> tuple[int, ...]:
        phone, is_absent = room.phones[who], room.players[who].absent
        is_new = any(came_while_away(room, phone.arrival, other) for other in table)
        is_away = not phone.process
        return who not in table, who not in players, not is_absent, is_new, is_away, phone.arrival

    if members:
        owner = room.players[min(members, key=claim)]
        set_owner(change, owner, is_temporary=owner.id not in players and not owner.absent)
    else:
        room.owner = None


def set_owner(change: Change, player: Player, is_temporary: bool) -> None:
    room = change.room
    if room.owner not in (None, player.id):
        change.events.append(BecameOwner(player.id, player.name))
    room.owner, room.owner_is_temporary = player.id, is_temporary
