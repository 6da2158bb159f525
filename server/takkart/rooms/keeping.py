"""A kept table: its title and key, counting its matches, and leaving or deleting it."""

import hmac
from random import Random

from msgspec.structs import replace

from takkart.protocol.events import Joined, Left, MatchOver
from takkart.refusal import Refusal
from takkart.rooms import absence, hosts, members, roster, rounds
from takkart.rooms.change import Change
from takkart.rooms.model import KEPT_FORMAT, Kept, Player, Room, Roster, arrival_of
from takkart.rooms.standings import Match, Standings, add_match, set_standings, standings_of
from takkart.rooms.text import read_name, read_title

KEY_BYTES = 16
MIN_PEOPLE = 2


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
    roster.require_space(room, newcomers=0)
    room.format, room.kept = KEPT_FORMAT, Kept(title)
    room.roster = Roster(_new_key(change.context.rng))
    room.set_part("roster", room.roster)
    set_standings(room, Standings())
    for person in roster.members(room):
        person.last_round = room.round if person.id in room.totals else room.earlier_rounds
    # People keep a table while they look at the results of their first match.
    _count_match(change)


def delete(change: Change) -> None:
    room = change.room
    kept_of(room)
    rounds.back_to_lobby(room)
    room.players, room.phones, room.exits, room.kept = {}, {}, [], None
    room.parts.clear()
    room.is_deleted = change.erases = True


# The key


def replace_key(change: Change) -> None:
    room = change.room
    kept_of(room).revision += 1
    room.roster.key = _new_key(change.context.rng)
    room.set_part("roster", room.roster)


def _new_key(rng: Random) -> str:
    # Messengers leave a - or _ at the end of a link out of it.
    return rng.randbytes(KEY_BYTES).hex()


def is_key(room: Room, typed: str | None) -> bool:
    given = (typed or "").strip().lower().encode(errors="replace")
    return room.kept is not None and hmac.compare_digest(given, room.roster.key.encode())


# Counting


def count_finished_match(change: Change) -> None:
    """It is saved with the move that ended it, so no crash can lose it or count it twice."""
    if change.room.kept and any(isinstance(event, MatchOver) for event in change.events):
        _count_match(change)


def _count_match(change: Change) -> None:
    room = change.room
    people = [p.id for p in roster.members(room) if p.last_round > room.earlier_rounds]
    if not room.champions or len(people) < MIN_PEOPLE:
        return
    match = Match(
        game=room.game_id,
        ended=int(change.now),
        last_round=room.round,
        rounds=room.round - room.earlier_rounds,
        scores={who: room.totals.get(who, 0) for who in people},
        winners=[who for who in room.champions if who in people],
        others=sum(who not in people for who in room.seats),
    )
    add_match(room, match)
    kept_of(room).revision += 1


# Going and coming back


def go_home(change: Change, sender: Player) -> None:
    """They stay members, and their token stays good. A bot finishes their round."""
    room, phone = change.room, change.room.phones[sender.id]
    phone.has_left, phone.process, phone.away_since = True, None, change.now
    phone.socket_number += 1  # This ends their socket.
    for person in room.people_on(sender.id):
        change.events.append(Left(person.id, person.name))
        if room.is_in_round(person):
            absence.stand_in(change, person)


def readmit(change: Change, sender: Player, typed_name: str | None) -> bool:
    """A member with no phone who is added to one by name comes with their record."""
    room = change.room
    away = roster.with_no_phone(room, read_name(typed_name))
    if away is None:
        return False
    members.make_space(change, watch=False)
    roster.fetch(room, away)
    del room.phones[away.id]
    person = room.players[away.id]
    person.phone = sender.id
    change.events.append(Joined(person.id, person.name))
    return True


def remove(change: Change, player: Player, event: members.Departure, forget: bool) -> None:
    """Their token stops working. Their record stays in the standings, unless it is forgotten."""
    room, standings = change.room, standings_of(change.room)
    people = [replace(person) for person in room.people_on(player.id) or [player] if person.phone]
    members.remove(change, player, event)
    for person in people:
        if forget:
            standings.forget(person.id)
            _erase_name(change, person)
        elif standings.has_played(person.id):
            roster.add_with_no_phone(room, person, change.now)
    set_standings(room, standings)
    kept_of(room).revision += 1
    if not roster.members(room):
        delete(change)
    elif any(person.id == room.owner for person in people):
        _choose_next_owner(change)


def _erase_name(change: Change, person: Player) -> None:
    """It is also in the history, at their last seat, and in the records of their rounds."""
    room, kept = change.room, kept_of(change.room)
    change.erases = True
    kept.oldest_round = max(kept.oldest_round, person.last_round + 1)
    if person.id in room.seats:
        room.names[room.seats.index(person.id)] = person.avatar.title()
    if person.id in room.players:
        room.players[person.id].name = person.avatar.title()


def _choose_next_owner(change: Change) -> None:
    """To the player who has been a member longest, by preference one who is there."""
    room = change.room

    def rank(person: Player) -> tuple[int, ...]:
        is_away = not room.phone_of(person.id).process
        return person.watch and not person.absent, is_away, arrival_of(person.id)

    holders = [person for person in roster.members(room) if person.phone == person.id]
    candidates = [person for person in holders if room.phone_of(person.id).token_hash]
    if candidates:
        owner = min(candidates, key=rank)
        hosts.set_owner(change, owner, is_temporary=owner.watch and not owner.absent)
    else:
        room.owner = None


def notice_deserted_match(change: Change) -> None:
    room = change.room
    if room.kept:
        when = absence.deserted_at(room)
        room.kept.is_deserted = when is not None and change.now >= when
