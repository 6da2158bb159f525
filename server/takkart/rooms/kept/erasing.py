"""Erasing a person: their name and what they said go, and all that is the others' stays."""

from collections.abc import Mapping

import msgspec

from takkart.rooms.play import history
from takkart.rooms.play.rounds import JournalHead
from takkart.rooms.state.change import Change
from takkart.rooms.state.players import Player


def erase(change: Change, person: Player) -> None:
    """From the room itself. Whoever saves the change must first call `erase_beside_room`."""
    room, change.erased[person.id] = change.room, person
    match = room.match
    if person.id in match.seats:
        match.names[match.seats.index(person.id)] = _no_name(person)
    if person.id in room.people.players:  # A bot finishes their round.
        room.people.players[person.id].name = _no_name(person)


def erase_beside_room(
    change: Change, parts: Mapping[str, bytes], journals: Mapping[int, bytes]
) -> None:
    """`journals` are by round, and 0 is the round in play."""
    history.erase(change, parts)
    for number, journal in journals.items():
        first_line, _, moves = journal.decode(errors="replace").partition("\n")
        try:
            head = msgspec.json.decode(first_line, type=JournalHead)
        except msgspec.DecodeError:  # Nobody can read it, but it may have their name.
            change.journals[number] = ""
            continue
        names = head.players or []
        head.players = [_name_at(change, head, seat, name) for seat, name in enumerate(names)]
        if head.players != names:
            change.journals[number] = f"{msgspec.json.encode(head).decode()}\n{moves}"


def _name_at(change: Change, head: JournalHead, seat: int, name: str) -> str:
    for person in change.erased.values():
        if head.seats[seat] == person.id if head.seats else name == person.name:
            return _no_name(person)
    return name


def _no_name(person: Player) -> str:
    return person.avatar.title()
