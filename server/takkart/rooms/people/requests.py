"""Asking for a place: one's own, after losing a browser, or a new one at a kept table."""

from collections import Counter

from takkart.engine.moves import not_none
from takkart.protocol.bodies import NewPlayer
from takkart.protocol.errors import ExitReason
from takkart.protocol.values import AVATARS, WORDS
from takkart.refusal import Refusal
from takkart.rooms.people import members, places
from takkart.rooms.people.absence import LONG_AWAY_SECONDS, take_back_seats
from takkart.rooms.state import roster
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import Room
from takkart.rooms.state.players import Player, SeatRequest
from takkart.rooms.state.text import read_name

REQUEST_SECONDS = 180
"""Seconds that a request for a place waits for an answer."""
OWN_PHONE_SECONDS = 15
"""Seconds for which only the person's own phone is shown the request, if it is connected."""
MAX_FOR_A_SEAT = 3
"""Requests for one place. One more is refused, unless an earlier asker has been away for 30 s, or
another address has two more of them than the newcomer's.
"""
MAX_IN_A_ROOM = 12
"""Requests for all places, with the same exceptions."""


def ask(
    change: Change, token_hash: bytes, newcomer: NewPlayer, wanted: Player | None, origin: bytes
) -> Player:
    """Nothing in the asker depends on who else is there, since the asker is shown it."""
    room, avatar = change.room, newcomer.avatar or AVATARS[0]
    people = room.people
    name = read_name(newcomer.name) or avatar.title()
    _make_space(change, wanted.id if wanted else None, origin)

    taken = {request_of(room, other).word for other in people.askers()}
    word = change.context.rng.choice([word for word in WORDS if word not in taken])
    request = SeatRequest(word, change.now + REQUEST_SECONDS, origin, bool(newcomer.watch))
    if wanted and _is_at_own_phone(room, wanted):
        request.was_away, request.own_phone_until = False, change.now + OWN_PHONE_SECONDS
    people.arrivals += 1
    asker = Player(f"p{people.arrivals}", name, avatar, watch=True)
    people.players[asker.id], asker.wants = asker, (wanted or asker).id
    members.give_phone(change, asker, token_hash).request = request
    return asker


def _make_space(change: Change, wanted: str | None, origin: bytes) -> None:
    """A request gives way only if its asker has gone, or if its address has more than its share."""
    room, people = change.room, change.room.people
    rivals = [player for player in people.askers() if player.wants == wanted]
    if len(rivals) < MAX_FOR_A_SEAT:
        rivals = people.askers()
        if len(rivals) < MAX_IN_A_ROOM:
            return
    origins = {rival.id: request_of(room, rival).origin for rival in rivals}
    shares = Counter(origins.values())
    for rival in reversed(rivals):
        phone = people.phones[rival.id]
        has_gone = not phone.process and change.now >= phone.away_since + LONG_AWAY_SECONDS
        if has_gone or shares[origins[rival.id]] > shares[origin] + 1:
            end(room, rival, "request_expired")
            return
    raise Refusal("rate_limited", "too many people are asking for a seat")


def request_of(room: Room, asker: Player) -> SeatRequest:
    return not_none(room.people.phones[asker.id].request)


def wanted_by(room: Room, asker: Player) -> Player | None:
    """None for somebody who asks to be a new member."""
    return None if asker.wants == asker.id else roster.find(room, not_none(asker.wants))


def _is_at_own_phone(room: Room, person: Player) -> bool:
    return person.phone == person.id and room.people.is_online(person)


# Answering


def answerers(room: Room, asker: Player) -> list[str]:
    """The phones that are shown this request, and may grant or refuse it."""
    wanted = wanted_by(room, asker)
    if wanted and request_of(room, asker).own_phone_until and _is_at_own_phone(room, wanted):
        return [wanted.id]
    return places.givers(room, wanted)


def namesake(room: Room, asker: Player, giver: str) -> Player | None:
    """The member whose name a newcomer has typed, if this phone may give that place at once."""
    person = roster.named(room, asker.name) if asker.wants == asker.id else None
    if person is None or (_is_at_own_phone(room, person) and giver != person.id):
        return None
    return person if giver in places.givers(room, person) else None


def require_may_answer(room: Room, sender: Player, asker: Player) -> None:
    if sender.id not in answerers(room, asker):
        raise Refusal("not_host", "this request is for somebody else to answer")


def grant(change: Change, sender: Player, asker: Player, place: str | None) -> None:
    """`place` is that of the newcomer's namesake."""
    room, wanted = change.room, wanted_by(change.room, asker)
    people = room.people
    require_may_answer(room, sender, asker)
    if place not in (None, asker.wants):
        wanted = namesake(room, asker, sender.id)
        if wanted is None or wanted.id != place:
            raise Refusal("player_not_found", "place must be the asker's namesake")
    if wanted is None:
        members.let_in(change, asker, request_of(room, asker).watch)
        return
    phone = people.phones[asker.id]
    end(room, asker, None)
    places.move(change, wanted, phone)
    take_back_seats(change, people.on_phone(wanted.id))
    for other in people.askers():
        if other.wants == wanted.id:
            end(room, other, "request_declined")


def end(room: Room, asker: Player, reason: ExitReason | None) -> None:
    if reason:
        members.note_exit(room, asker.id, reason)
    del room.people.players[asker.id], room.people.phones[asker.id]


def end_outdated(change: Change) -> None:
    room = change.room
    for asker in room.people.askers():
        wanted, request = wanted_by(room, asker), request_of(room, asker)
        if wanted is None and asker.wants != asker.id:
            end(room, asker, "seat_gone")
        elif wanted and request.was_away and _is_at_own_phone(room, wanted):
            end(room, asker, "seat_not_away")
        elif change.now >= request.expires:
            end(room, asker, "request_expired")
        elif change.now >= request.own_phone_until:
            request.own_phone_until = 0


def deadlines(room: Room) -> list[float]:
    requests = (request_of(room, asker) for asker in room.people.askers())
    return [request.own_phone_until or request.expires for request in requests]
