"""A kept table: its title and key, and leaving or deleting it."""

import hmac
from random import Random

from msgspec.structs import replace

from takkart.protocol.events import Joined, Left
from takkart.refusal import Refusal
from takkart.rooms.kept import erasing
from takkart.rooms.kept.standings import set_standings, standings_of
from takkart.rooms.people import absence, hosts, members, places
from takkart.rooms.play import rounds
from takkart.rooms.state import roster
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import Kept, Room, Roster
from takkart.rooms.state.players import Player
from takkart.rooms.state.text import read_name, read_title

KEY_BYTES = 16


def kept_of(room: Room) -> Kept:
    if room.kept is None:
        raise Refusal("not_kept")
    return room.kept


def keep(change: Change, typed_title: str) -> None:
    room, title = change.room, read_title(typed_title)
    if room.kept:
        room.kept.title = title
        return
    if not change.context.kept_tables:
        raise Refusal("keeping_off", "the owner of this server has turned kept tables off")
    roster.require_no_more_than_fit(len(roster.members(room)))
    room.set_kept(Kept(title))
    room.roster = Roster(_new_key(change.context.rng))
    roster.save(room)
    standings = standings_of(room)
    for who in {who for match in standings.matches for who in match.scores}:
        if roster.find(room, who) is None:
            standings.forget(who)
    set_standings(room, standings)
    erasing.erase_former_people(change)  # Nobody could erase them later.


def delete(change: Change) -> None:
    room = change.room
    kept_of(room)
    rounds.back_to_lobby(room)
    room.people.players, room.people.phones, room.people.exits = {}, {}, []
    room.set_kept(None)
    room.digests, room.is_deleted = {}, True
    room.parts.clear()


# The key


def replace_key(change: Change) -> None:
    room = change.room
    kept_of(room).revision += 1
    room.roster.key = _new_key(change.context.rng)
    roster.save(room)


def _new_key(rng: Random) -> str:
    # Messengers leave a - or _ at the end of a link out of it.
    return rng.randbytes(KEY_BYTES).hex()


def is_key(room: Room, typed: str | None) -> bool:
    given = (typed or "").strip().lower().encode(errors="replace")
    return room.kept is not None and hmac.compare_digest(given, room.roster.key.encode())


# Going and coming back


def go_home(change: Change, sender: Player) -> None:
    """They stay members, and their token stays good. A bot finishes their round."""
    room, phone = change.room, change.room.people.phones[sender.id]
    phone.process, phone.away_since, phone.seen = None, change.now, room.people.arrivals
    phone.socket_number += 1  # This ends their socket.
    change.events += (Left(person.id, person.name) for person in room.people.on_phone(sender.id))
    absence.leave_out(change, sender.id)


def readmit(change: Change, sender: Player, typed_name: str | None) -> bool:
    """A member with no phone who is added to one by name comes with their record."""
    room = change.room
    person = roster.named(room, read_name(typed_name))
    if person is None or person.phone in roster.phones(room):
        return False
    if sender.id not in places.givers(room, person):
        return False
    members.make_space(change, watch=False)
    roster.fetch(room, roster.with_person(room, person.id))
    del room.people.phones[person.id]
    person.phone = sender.id
    change.events.append(Joined(person.id, person.name))
    return True


def remove(change: Change, player: Player, event: members.Departure, forget: bool) -> None:
    """Their token stops working. Whoever has no record in the standings to keep is erased.

    `forget` erases the others on the phone too only if they all leave together.
    """
    room, standings = change.room, standings_of(change.room)
    people = [replace(person) for person in room.people.on_phone(player.id) or [player]]
    members.remove(change, player, event)
    for person in people:
        if forget and (person.id == player.id or event is Left):
            standings.forget(person.id)
        if standings.has_played(person.id):
            roster.add_with_no_phone(room, person, change.now)
    if not all(standings.has_played(person.id) for person in people):
        erasing.erase_former_people(change)
    set_standings(room, standings)
    kept_of(room).revision += 1
    if not roster.phones(room):
        delete(change)
    elif player.id == room.people.owner:
        hosts.pass_room_on(change)
