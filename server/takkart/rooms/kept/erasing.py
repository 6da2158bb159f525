"""A kept table holds no name or message of anybody who is not on it. All else stays."""

from collections.abc import Mapping

import msgspec

from takkart.protocol.values import AVATARS
from takkart.rooms.play import history
from takkart.rooms.play.rounds import JournalHead
from takkart.rooms.state import roster
from takkart.rooms.state.change import Change
from takkart.rooms.state.model import Room
from takkart.rooms.state.players import Player


def erase_former_people(change: Change) -> None:
    """From the room itself. Whoever saves the change must first call `erase_beside_room`."""
    room, match, known = change.room, change.room.match, _everybody(change.room)
    change.erases = True
    for seat, who in enumerate(match.seats):
        if who not in known:
            match.names[seat] = match.avatars[seat].title()
            if who in room.people.players:  # A bot finishes their round.
                room.people.players[who].name = match.names[seat]


def erase_beside_room(
    change: Change, parts: Mapping[str, bytes], journals: Mapping[int, bytes]
) -> None:
    """`journals` are by round, and 0 is the round in play."""
    known = _everybody(change.room)
    history.erase(change, parts, known.keys())
    for number, journal in journals.items():
        first_line, _, moves = journal.decode(errors="replace").partition("\n")
        try:
            head = msgspec.json.decode(first_line, type=JournalHead)
        except msgspec.DecodeError:  # Nobody can read it, but it may have their name.
            change.journals[number] = ""
            continue
        names = head.players or []
        head.players = [_name_at(head, seat, name, known) for seat, name in enumerate(names)]
        if head.players != names:
            change.journals[number] = f"{msgspec.json.encode(head).decode()}\n{moves}"


def _everybody(room: Room) -> dict[str, Player]:
    """The members and the bots."""
    bots = (player for player in room.people.players.values() if player.bot and not player.left)
    return {player.id: player for player in (*roster.members(room), *bots)}


def _name_at(head: JournalHead, seat: int, name: str, known: Mapping[str, Player]) -> str:
    """Somebody who is erased has the name of their animal."""
    if head.people is None:  # Then only the name tells who it was.
        is_known = any(player.name == name for player in known.values())
        return name if is_known or name.lower() in AVATARS else AVATARS[seat].title()
    who, avatar = head.people.get(seat, (None, ""))
    return name if who is None or who in known else avatar.title()
