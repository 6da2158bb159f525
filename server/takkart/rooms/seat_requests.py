"""Requests for the seat of a player who is away, as from somebody who has lost their browser."""

import hashlib
from collections import Counter

from takkart.engine.moves import not_none
from takkart.protocol.bodies import NewPlayer
from takkart.protocol.errors import ExitReason
from takkart.protocol.values import WORDS
from takkart.refusal import Refusal
from takkart.rooms import members, roster
from takkart.rooms.absence import LONG_AWAY_SECONDS, take_back_seats
from takkart.rooms.change import Change
from takkart.rooms.model import Player, Room, SeatRequest, arrival_of
from takkart.rooms.text import read_name

REQUEST_SECONDS = 180
MAX_FOR_A_SEAT = 3
MAX_IN_A_ROOM = 12


def reclaimable(room: Room) -> list[Player]:
    """Those who brought the phones that are away, and that have a player or had one."""
    people = [*room.players.values(), *(p for p in room.away_people() if p.id not in room.players)]
    playing = {person.phone for person in people if person.absent or not person.watch}
    holders = (person for person in people if person.id in playing)
    return [player for player in holders if not room.phone_of(player.id).process]


def ask(change: Change, token_hash: bytes, newcomer: NewPlayer, address: str) -> Player:
    room, name = change.room, read_name(newcomer.name)
    # Two bytes tell a few addresses apart, and are too few to name one.
    origin = hashlib.blake2b(f"{room.code} {address}".encode(), digest_size=2).digest()
    with roster.fetched(room, roster.with_person(room, not_none(newcomer.reclaim))):
        wanted = room.player(not_none(newcomer.reclaim))
        holder = room.players.get(wanted.phone or "")
        # The phone of somebody who only watches is asked for by the name of a player on it.
        if holder and holder.watch and not (room.kept and holder.absent):
            wanted = holder
        if wanted not in reclaimable(room):
            raise Refusal("seat_not_away")
        _make_space(change, wanted.id, origin)

    taken = {word_of(room, other) for other in _askers(room)}
    word = change.context.rng.choice([word for word in WORDS if word not in taken])
    player = members.add_player(room, name, newcomer.avatar, watch=True)
    player.wants = wanted.id
    phone = members.give_phone(change, player, token_hash)
    phone.request = SeatRequest(word, change.now + REQUEST_SECONDS, origin)
    return player


def _make_space(change: Change, wanted: str, origin: bytes) -> None:
    """A request gives way only if its asker has gone, or if its address has more than its share."""
    room = change.room
    rivals = [player for player in _askers(room) if player.wants == wanted]
    if len(rivals) < MAX_FOR_A_SEAT:
        rivals = _askers(room)
        if len(rivals) < MAX_IN_A_ROOM:
            return
    origins = {p.id: request.origin for p in rivals if (request := room.phones[p.id].request)}
    shares = Counter(origins.values())
    for rival in reversed(rivals):
        phone = room.phones[rival.id]
        has_gone = not phone.process and change.now >= phone.away_since + LONG_AWAY_SECONDS
        if has_gone or shares[origins.get(rival.id, b"")] > shares[origin] + 1:
            end(room, rival, "request_expired")
            return
    raise Refusal("rate_limited", "too many people are asking for a seat")


def asker(room: Room, player_id: str) -> Player:
    if any(exit.player == player_id and exit.reason == "seat_not_away" for exit in room.exits):
        raise Refusal("seat_not_away")
    player = room.player(player_id)
    if player.wants is None:
        raise Refusal("player_not_found", "this player has asked for no seat")
    return player


def grant(change: Change, player: Player) -> None:
    """The asker's token becomes the seat's, and the old one stops working."""
    room, wanted = change.room, not_none(player.wants)
    members.note_exit(room, wanted, "seat_moved")
    phone = room.phones.pop(player.id)
    del room.players[player.id]
    phone.request, phone.arrival, phone.seen = None, room.phones[wanted].arrival, room.arrivals
    room.phones[wanted] = phone
    take_back_seats(change, room.people_on(wanted))
    for other in _askers(room):
        if other.wants == wanted:
            end(room, other, "request_declined")


def end(room: Room, player: Player, reason: ExitReason | None) -> None:
    if reason:
        members.note_exit(room, player.id, reason)
    del room.players[player.id], room.phones[player.id]


def end_outdated(change: Change) -> None:
    room = change.room
    for player in _askers(room):
        wanted, request = room.players.get(player.wants or ""), room.phones[player.id].request
        if wanted and wanted.phone and room.is_online(wanted):
            end(room, player, "seat_not_away")
        elif wanted not in reclaimable(room):
            end(room, player, "seat_gone")
        elif request is None:  # The first release saved neither a word nor a time.
            word = WORDS[arrival_of(player.id) % len(WORDS)]
            room.phones[player.id].request = SeatRequest(word, change.now + REQUEST_SECONDS, b"")
        elif change.now >= request.expires:
            end(room, player, "request_expired")


def expiries(room: Room) -> list[float]:
    return [phone.request.expires for phone in room.phones.values() if phone.request]


def word_of(room: Room, player: Player) -> str | None:
    request = room.phones[player.id].request
    return request.word if request else None


def _askers(room: Room) -> list[Player]:
    return [player for player in room.players.values() if player.wants]
