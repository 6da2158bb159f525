"""The members of a kept table who are not there. They are saved beside the room, not in it.

A phone is in the room while it is connected or in the match. Whatever changes another one fetches
it first, and the consequences of the change put it away again.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from takkart.refusal import Refusal
from takkart.rooms.state.model import Away, Room
from takkart.rooms.state.players import NO_TOKEN, Phone, Player, arrival_of
from takkart.rooms.state.text import comparison_key

MAX_MEMBERS = 50
"""Members of a kept table. More is `room_full`."""


def members(room: Room) -> list[Player]:
    """Every person of the table, there or not, in order of arrival."""
    present = [
        player for player in room.people.players.values() if player.phone and not player.wants
    ]
    return sorted([*present, *room.away_people()], key=lambda player: arrival_of(player.id))


def phones(room: Room) -> dict[str, Phone]:
    """Those with which a member can come back, there or not."""
    present = {
        who: phone
        for who, phone in room.people.phones.items()
        if not room.people.players[who].wants
    }
    every = present | {away.id: away.phone for away in room.away()}
    return {who: phone for who, phone in every.items() if phone.token_hash != NO_TOKEN}


def is_member(room: Room, token_hash: bytes) -> bool:
    return any(phone.token_hash == token_hash for phone in phones(room).values())


def require_space(room: Room) -> None:
    """For one more member."""
    if room.kind.has_roster:
        require_no_more_than_fit(len(members(room)) + 1)


def require_no_more_than_fit(count: int) -> None:
    if count > MAX_MEMBERS:
        raise Refusal("room_full", f"a kept table has {MAX_MEMBERS} members at most")


# Finding somebody. In a room that is not kept, nobody is away.


def with_token(room: Room, token_hash: bytes) -> Away | None:
    return next((away for away in room.away() if away.phone.token_hash == token_hash), None)


def find(room: Room, player_id: str) -> Player | None:
    """The person with this id, there or not."""
    away = with_person(room, player_id)
    people = away.people if away else room.people.players.values()
    return next((p for p in people if p.id == player_id and p.phone), None)


def named(room: Room, name: str) -> Player | None:
    """The member whose name looks like this one."""
    key = comparison_key(name)
    found = (person.id for person in members(room) if comparison_key(person.name) == key)
    return find(room, next(found, ""))


def with_person(room: Room, player_id: str) -> Away | None:
    return next((a for a in room.away() if any(p.id == player_id for p in a.people)), None)


# Moving between the room and the roster


def fetch(room: Room, away: Away | None) -> None:
    if away is None:
        return
    _set_away(room, [other for other in room.away() if other is not away])
    room.people.phones[away.id] = away.phone
    # In order of arrival, so that somebody who reconnects has the same seat and partner.
    # Somebody who was removed in this round takes over from the bot in their seat.
    people = sorted([*room.people.players.values(), *away.people], key=lambda p: arrival_of(p.id))
    room.people.players = {player.id: player for player in people}


@contextmanager
def fetched(room: Room, away: Away | None) -> Iterator[None]:
    """Goes around code that may refuse, since a refusal must leave the room as it was."""
    fetch(room, away)
    try:
        yield
    except Refusal:
        if away:
            _put_away(room, [away.id])
        raise


def put_away_absent(room: Room) -> None:
    """They have given up their places already, and so count as spectators."""
    people = room.people
    if room.kind.has_roster and (offline := [w for w, p in people.phones.items() if not p.process]):
        players = people.players.values()
        needed = {p.phone for p in players if p.wants or not p.watch or room.match.has_in_round(p)}
        if absent := [phone_id for phone_id in offline if phone_id not in needed]:
            _put_away(room, absent)


def add_with_no_phone(room: Room, person: Player, now: float) -> None:
    """They keep their record, and a member can let them in again."""
    person.phone, person.watch, person.absent, person.stand_in = person.id, True, True, False
    person.transfer = None
    phone = Phone(NO_TOKEN, now, seen=room.people.arrivals)
    _set_away(room, [*room.away(), Away(person.id, phone, [person])])


def _put_away(room: Room, phone_ids: list[str]) -> None:
    people = room.people
    leaving = [Away(who, people.phones.pop(who), people.on_phone(who)) for who in phone_ids]
    for person in (person for away in leaving for person in away.people):
        del people.players[person.id]
        person.avatar, person.own_avatar = person.own_avatar or person.avatar, ""
        person.unseen_events = []
    _set_away(room, [*room.away(), *leaving])


def _set_away(room: Room, away: list[Away]) -> None:
    room.roster.away = sorted(away, key=lambda entry: arrival_of(entry.id))
    save(room)


def save(room: Room) -> None:
    """After any change to the roster or to somebody on it."""
    room.set_part("roster", room.roster)
