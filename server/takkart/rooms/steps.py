"""The three things that change a room once it has people: a command, a socket, and time.

Each says whether there is anything to save.
"""

import hashlib
from collections.abc import Mapping

from takkart.refusal import Refusal
from takkart.rooms import clock, members, play, presence
from takkart.rooms.bot_seats import BotSeats
from takkart.rooms.change import Change
from takkart.rooms.commands import Command, Leave

IDS_KEPT = 64
_DIGEST_BYTES = 8


def obey(change: Change, phone_id: str, command: Command) -> bool:
    room = change.room
    phone, sender = room.phones[phone_id], room.players[phone_id]
    digest = hashlib.blake2b(command.id.encode(), digest_size=_DIGEST_BYTES).digest()
    if digest in phone.answered:
        return False
    if sender.wants and not isinstance(command, Leave):
        raise Refusal("not_seated", "the host has not let you in yet")
    if command.host_only and room.host != phone_id:
        raise Refusal("not_host")
    command.run(change, sender)
    phone.answered = (phone.answered + digest)[-IDS_KEPT * _DIGEST_BYTES :]
    members.take_back_seats(change, phone_id)
    return True


def greet(change: Change, token: bytes, sockets: Mapping[bytes, int], alone: bool) -> int:
    """Take a new socket in beside this process's others, and give its number."""
    room = change.room
    phone_id = presence.owner_of(room, token)
    if alone and not sockets:
        # Whoever the room still takes to be online went down with the last process.
        room.paused_at = room.paused_at or room.asked_at or change.now
    clock.resume(change)
    number = presence.connect(change, phone_id)
    presence.take_roll(change, {**sockets, token: number}, alone)
    return number


def tick(change: Change, sockets: Mapping[bytes, int], alone: bool, bots: BotSeats) -> bool:
    room, now = change.room, change.now
    is_due = room.due is not None and now >= room.due
    if sockets:
        clock.resume(change)
    came_or_went = presence.take_roll(change, sockets, alone)
    if sockets:
        clock.run_clocks(change)
        bots_due = None if change.moves else bots.due(room)
        if bots_due is not None and now >= bots_due and (chosen := bots.next_move(room)):
            play.make_move(change, *chosen)
    change.quiet = not (is_due or came_or_went or change.moves)
    return presence.renew_leases(change) or not change.quiet
