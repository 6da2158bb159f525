"""Giving a person's place to another phone, and the one rule for who may do that."""

from msgspec.structs import replace

from takkart.protocol.events import Joined
from takkart.rooms.people import members
from takkart.rooms.people.hosts import possible_hosts
from takkart.rooms.play import shared_phone
from takkart.rooms.state import roster
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import Room
from takkart.rooms.state.players import NO_TOKEN, Phone, Player, arrival_of


def givers(room: Room, person: Player | None) -> list[str]:
    """The connected phones that may give this person's place back, or let a newcomer in.

    They are the person's own phone, the owner, and whoever was already a player when the person
    was last here. A room that is not kept leaves it to its host, or else to the next in line.
    """
    people = room.people
    own = person.phone if person else None
    phone = room.phone_of(own) if own else None
    last_here = phone.seen if phone and not phone.process else people.arrivals
    others = [
        who
        for who in (possible_hosts(room) if room.kind.waits_for_host else people.phones)
        if who != own and people.phones[who].process
        if who == people.owner or 0 < people.phones[who].player_since <= last_here
    ]
    if room.kind.waits_for_host:
        others = [who for who in others if who in (people.owner, people.host)] or others[:1]
    return [own, *others] if own and phone and phone.process else others


def move(change: Change, person: Player, new: Phone) -> None:
    """Whoever brought a phone takes all its people along, and its token stops working.

    Anybody else on it goes alone.
    """
    room, people = change.room, change.room.people
    roster.fetch(room, roster.with_person(room, person.id))
    old = people.phones[person.phone or ""]
    phone = replace(new, seen=people.arrivals, heard_from=old.heard_from, request=None)
    if old.token_hash == NO_TOKEN:
        phone.heard_from = room.play.history.said
        members.count_as_player(room, phone)
        change.events.append(Joined(person.id, person.name))
    elif person.phone == person.id:
        members.note_exit(room, person.id, "seat_moved")
        phone.player_since, phone.was_shared = old.player_since, old.was_shared
        # Or to move again and again would be a way round the limits.
        phone.chat_full_at, phone.changes_full_at = old.chat_full_at, old.changes_full_at
    else:
        _leave_shared_phone(change, person)
        phone.player_since = max(old.player_since, arrival_of(person.id))
    people.phones[person.id] = phone
    for moved in people.on_phone(person.id):
        moved.transfer = None


def _leave_shared_phone(change: Change, person: Player) -> None:
    room = change.room
    shared_phone.note_departure(room, person)
    person.phone = person.id
    change.events += person.unseen_events
    person.unseen_events = []
    if room.match.has_in_round(person):
        room.clocks.asked_at = change.now  # One phone may have had no clock, and two have one.
